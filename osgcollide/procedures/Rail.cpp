#include "osgcollide/procedures/Rail.h"

namespace osgcollide::procedures {

/// On a hinge, the hand goes round with the grip. On a screw or a winding way it goes with the middle, and lets the
/// parts turn in it.
Rail::Rail(std::vector<Stroke> strokes, const Vec3& middle, const Vec3& grip) : _strokes(std::move(strokes)) {
    constexpr double kTurnPerMark = 0.1; // radians
    const bool swings = _strokes.size() == 1 && _strokes[0].offset.velocity.isZero(0);
    const auto pointAt = [&](const Affine& offset) {
        return swings ? offset(grip) : Vec3(offset(middle) + grip - middle);
    };
    _marks.push_back({0, 0, pointAt(at(0))});
    for (std::size_t index = 0; index < _strokes.size(); ++index) {
        const int count = 1 + static_cast<int>(std::min(_strokes[index].offset.spin.norm() / kTurnPerMark, 100.0));
        for (int mark = 1; mark <= count; ++mark) {
            const double place = static_cast<double>(index) + 1.0 * mark / count;
            const Vec3 point = pointAt(at(place));
            _marks.push_back({place, _marks.back().travel + (point - _marks.back().point).norm(), point});
        }
    }
}

Affine Rail::at(double place) const {
    const double whole = std::clamp(std::floor(place), 0.0, end() - 1);
    return _strokes[static_cast<std::size_t>(whole)].at(std::clamp(place - whole, 0.0, 1.0));
}

double Rail::interpolated(double Mark::*given, double value, double Mark::*wanted) const {
    const auto next = std::ranges::upper_bound(_marks, value, {}, given);
    if (next == _marks.begin() || next == _marks.end())
        return (next == _marks.end() ? _marks.back() : _marks.front()).*wanted;
    const Mark& last = next[-1];
    return std::lerp(last.*wanted, (*next).*wanted, (value - last.*given) / ((*next).*given - last.*given));
}

double Rail::travelAt(double place) const {
    return interpolated(&Mark::place, place, &Mark::travel);
}

double Rail::placeAfter(double travel) const {
    return interpolated(&Mark::travel, travel, &Mark::place);
}

Rail::Nearest Rail::nearestTo(const Vec3& origin, const Vec3& direction, double from) const {
    constexpr double kCostOfTravel = 0.05;
    // A rail that is seen end on would shoot off at a twitch of the pointer.
    constexpr double kLeastSeenShare = 0.05;
    const auto across = [&](const Vec3& vector) { return Vec3(vector - vector.dot(direction) * direction); };
    const double travelled = travelAt(from);
    Nearest best{from, core::kInfinity};
    double leastCost = core::kInfinity;
    for (std::size_t index = 1; index < _marks.size(); ++index) {
        const Mark& start = _marks[index - 1];
        const Vec3 along = _marks[index].point - start.point;
        const double seen = std::max(across(along).squaredNorm(), kLeastSeenShare * along.squaredNorm());
        const double share = seen > 0 ? std::clamp(across(origin - start.point).dot(along) / seen, 0.0, 1.0) : 1;
        const double miss = across(start.point + share * along - origin).norm();
        const double cost = miss + kCostOfTravel * std::abs(start.travel + share * along.norm() - travelled);
        if (cost > leastCost) continue;
        leastCost = cost;
        best = {std::lerp(start.place, _marks[index].place, share), miss};
    }
    return best;
}

} // namespace osgcollide::procedures
