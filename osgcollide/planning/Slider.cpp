#include "osgcollide/planning/Slider.h"

#include "core/geometry/TriangleDistance.h"

namespace osgcollide::planning {
namespace {

/// The room that a step leaves, which takes up what the linear constraints miss.
constexpr double kMarginOfStep = 0.02;
constexpr std::size_t kMostKnown = 24;

} // namespace

std::pair<TwistConstraint, double> Slider::constraintOf(const FacePair& faces, const Affine& offset,
                                                        const Vec3& middle) const {
    const core::PointPair points = core::closestPointsApart(offset(faces.moving), faces.still);
    const Vec3 apart = points.onA - points.onB;
    const Vec3 normal = apart.normalized();
    const double room = apart.norm() - faces.gap;
    // Inside the margin it asks for half the shortfall, since the opposite wall may be as near.
    const double shortfall = std::min(kMarginOfStep * _setting.step, faces.mostMargin) - room;
    return {{twistOf(normal, (points.onA - middle).cross(normal) / _setting.space.radius()),
             shortfall > 0 ? shortfall / 2 : shortfall},
            room};
}

/// Keeps the nearest of the known faces, and makes the constraints of those and of the room.
void Slider::recall(const Affine& offset) {
    _constraints.clear();
    std::vector<double> rooms;
    std::size_t kept = 0;
    const auto keepIf = [&](std::size_t index, const TwistConstraint& constraint, double room, double most) {
        if (room > most) return;
        _known[kept] = _known[index];
        _constraints[kept] = constraint;
        rooms[kept++] = room;
    };
    _constraints.resize(_known.size());
    rooms.resize(_known.size());
    for (std::size_t index = 0; index < _known.size(); ++index) {
        const auto [constraint, room] = constraintOf(_known[index], offset, _pose.position);
        keepIf(index, constraint, room, _setting.step / 2);
    }
    if (kept > kMostKnown) {
        std::vector<double> ranked(rooms.begin(), rooms.begin() + static_cast<std::ptrdiff_t>(kept));
        std::ranges::sort(ranked);
        for (std::size_t index = 0, count = std::exchange(kept, 0); index < count; ++index)
            keepIf(index, _constraints[index], rooms[index], ranked[kMostKnown * 2 / 3]);
    }
    _known.resize(kept);
    _constraints.resize(kept);

    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {1.0, -1.0}) {
            const double room = side * (_pose.position - (side > 0 ? _setting.room.min() : _setting.room.max()))[axis];
            if (room < 2 * _setting.step) _constraints.push_back({side * Twist::Unit(axis), -0.9 * room});
        }
    }
}

bool Slider::slide(Twist wanted) {
    constexpr int kMostTries = 10;
    constexpr int kMostShortenings = 4;
    constexpr double kLeastProgress = 0.003;
    const Affine offset = _setting.space.offsetOf(_pose);
    recall(offset);
    for (int tries = 0, halvings = 0; tries < kMostTries && halvings < kMostShortenings; ++tries) {
        Twist twist = projected(wanted, _constraints);
        twist *= std::min(1.0, 1.5 * wanted.norm() / twist.norm());
        const Pose next = _setting.space.after(_pose, twist);
        if (!(twist.dot(wanted) > kLeastProgress * wanted.squaredNorm()) || !_setting.room.contains(next.position))
            break;

        ++_effort;
        _crossing.clear();
        _setting.field.findCrossings(_setting.space.offsetOf(next), _crossing);
        if (_crossing.empty()) {
            _pose = next;
            return true;
        }
        const std::size_t before = _known.size();
        for (const FacePair& faces : _crossing) {
            if (std::ranges::find(_known, faces.key, &FacePair::key) != _known.end()) continue;
            _known.push_back(faces);
            _constraints.push_back(constraintOf(faces, offset, _pose.position).first);
        }
        if (_known.size() > before) continue;
        wanted /= 2;
        ++halvings;
    }
    return false;
}

} // namespace osgcollide::planning
