#include "core/scene/Scene.h"

#include "core/geometry/Rounding.h"
#include "core/support/SortByKey.h"
#include "core/support/Workers.h"

#include <cstring>
#include <utility>

namespace osgcollide::core {
namespace {

constexpr std::size_t kBodiesInRange = 512;

/// The numbers of a pose, wherever they lie. A pose that is read where its owner has it is never packed and unpacked,
/// which would take longer than all the arithmetic of a move.
struct PoseView {
    const double* linear;
    std::size_t columnStride;
    const double* translation;

    double at(std::size_t row, std::size_t column) const { return linear[column * columnStride + row]; }

    bool equals(const Affine& pose) const {
        for (std::size_t row = 0; row < 3; ++row) {
            if (translation[row] != pose.translation.data()[row]) return false;
        }
        for (std::size_t index = 0; index < 9; ++index) {
            if (at(index % 3, index / 3) != pose.linear.data()[index]) return false;
        }
        return true;
    }

    void copyTo(Affine& pose) const {
        for (std::size_t column = 0; column < 3; ++column)
            std::memcpy(pose.linear.data() + 3 * column, linear + column * columnStride, 3 * sizeof(double));
        std::memcpy(pose.translation.data(), translation, 3 * sizeof(double));
    }

    /// As Affine's map of a box, with its allowance, which is added before the product here and not after it. That
    /// changes the half extents by a few u, and the allowance has 24 u to spare. The box must not be empty.
    EIGEN_ALWAYS_INLINE void map(const Box& box, Box& image) const {
        std::array<double, 3> centre{};
        std::array<double, 3> half{};
        for (int axis = 0; axis < 3; ++axis) {
            centre[axis] = 0.5 * (box.min()[axis] + box.max()[axis]);
            half[axis] = 0.5 * (box.max()[axis] - box.min()[axis]);
            half[axis] += kAffineMapRounding * (std::abs(centre[axis]) + half[axis]);
        }
        const auto imageOf = [&](const auto& rows) {
            auto middle = (rows(linear) * centre[0] + rows(linear + columnStride) * centre[1] +
                           rows(linear + 2 * columnStride) * centre[2] + rows(translation))
                              .eval();
            auto reach =
                (rows(linear).abs() * half[0] + rows(linear + columnStride).abs() * half[1] +
                 rows(linear + 2 * columnStride).abs() * half[2] + rows(translation).abs() * kAffineMapRounding)
                    .eval();
            return std::pair((middle - reach).eval(), (middle + reach).eval());
        };
        const auto [lowXy, highXy] = imageOf([](const double* column) { return Eigen::Array2d::Map(column); });
        const auto [lowZ, highZ] =
            imageOf([](const double* column) { return Eigen::Array<double, 1, 1>::Map(column + 2); });
        image.min() << lowXy, lowZ;
        image.max() << highXy, highZ;
    }
};

} // namespace

/// Before the pose is overwritten.
void Scene::beginChange(BodyId id) {
    PlacedBody& placed = _bodies[id];
    if (std::exchange(placed.changed, true)) return;
    placed.settledPose = placed.pose;
    _changed.push_back(id);
}

void Scene::update(BodyId id) {
    PlacedBody& placed = _bodies[id];
    placed.jumped = placed.jumped || !placed.present;
    placed.present = placed.shown && !placed.body->pieces().empty();
    const PoseView pose{placed.pose.linear.data(), 3, placed.pose.translation.data()};
    placed.bounds.setEmpty();
    if (placed.present) pose.map(placed.body->bounds(), placed.bounds);
    _broadPhase.set(id, placed.bounds, placed.isStatic);
    ++_revision;
}

void Scene::set(BodyId id, const Placement& placement) {
    if (id >= _bodies.size()) _bodies.resize(id + 1);
    beginChange(id);
    static_cast<Placement&>(_bodies[id]) = placement;
    update(id);
}

void Scene::move(BodyId id, const Affine& pose) {
    beginChange(id);
    _bodies[id].pose = pose;
    update(id);
}

EIGEN_ALWAYS_INLINE Scene::Outcome Scene::slide(BodyId id, const double* matrix) {
    PlacedBody& placed = _bodies[id];
    const PoseView pose{matrix, 4, matrix + 12};
    if (pose.equals(placed.pose)) return {};
    Outcome outcome{true, !std::exchange(placed.changed, true), placed.isStatic};
    if (outcome.isFirstChange) placed.settledPose = placed.pose;
    if (placed.present) {
        pose.map(placed.body->bounds(), placed.bounds);
        outcome.slide = _broadPhase.slide(id, placed.bounds);
    }
    pose.copyTo(placed.pose);
    return outcome;
}

void Scene::moveAll(std::span<const BodyId> ids, FunctionRef<const double*(std::size_t)> poseOf) {
    _outcomes.resize(ids.size());
    Workers::current().forRanges(ids.size(), kBodiesInRange, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const double* matrix = poseOf(index);
            _outcomes[index] = matrix ? slide(ids[index], matrix) : Outcome();
        }
        for (std::size_t index = begin; index < end; ++index) {
            BroadPhase::Slide& slide = _outcomes[index].slide;
            if (slide == BroadPhase::Slide::Outgrown)
                slide = _broadPhase.refatten(ids[index], _bodies[ids[index]].bounds);
        }
    });
    bool anyMoved = false;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const Outcome outcome = _outcomes[index];
        if (!outcome.moved) continue;
        anyMoved = true;
        if (outcome.isFirstChange) _changed.push_back(ids[index]);
        if (outcome.slide == BroadPhase::Slide::Refused) {
            update(ids[index]);
        } else {
            _broadPhase.finishSlide(ids[index], outcome.slide, outcome.isStatic);
        }
    }
    _revision += anyMoved ? 1 : 0;
}

void Scene::teleport(BodyId id) {
    beginChange(id);
    _bodies[id].jumped = true;
    update(id);
}

void Scene::remove(BodyId id) {
    _broadPhase.set(id, Box());
    const bool isListed = _bodies[id].changed;
    _bodies[id] = {};
    _bodies[id].changed = isListed;
    ++_revision;
}

void Scene::findChangedPairs(std::optional<double> sweepMargin, std::vector<IdPair>& pairs) {
    _sweeps.clear();
    if (sweepMargin) {
        for (const BodyId id : _changed) {
            const PlacedBody& placed = _bodies[id];
            if (placed.present && !placed.hasJumped())
                _sweeps.push_back({id, grown(placed.moving().sweptBounds().merged(placed.bounds), *sweepMargin)});
        }
    }
    _broadPhase.findPairs(pairs, _sweeps);
}

void Scene::settle() {
    Workers::current().forRanges(_changed.size(), 4 * kBodiesInRange, [&](std::size_t begin, std::size_t end) {
        for (const BodyId id : std::span(_changed).subspan(begin, end - begin)) {
            PlacedBody& placed = _bodies[id];
            placed.settledLocals = {};
            placed.changed = placed.jumped = false;
        }
    });
    _changed.clear();
}

/// For all pairs at once, one sweep is cheaper than a search of the octree for each body.
std::vector<IdPair> Scene::pairsWithin(double margin) const {
    SweepAndPrune sweep;
    std::vector<Box> boxes(_bodies.size());
    for (BodyId id = 0; id < _bodies.size(); ++id) {
        if (!_bodies[id].present) continue;
        sweep.add(id);
        boxes[id] = grown(_bodies[id].bounds, margin / 2);
    }
    std::vector<IdPair> pairs;
    sweep.findPairs(boxes, pairs);
    for (IdPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
    std::vector<IdPair> scratch;
    sortByKey(pairs, scratch, [](const IdPair& pair) { return std::uint64_t{pair.a} << 32U | pair.b; });
    return pairs;
}

} // namespace osgcollide::core
