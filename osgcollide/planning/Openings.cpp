#include "osgcollide/planning/Openings.h"

namespace osgcollide::planning {
namespace {

/// The middle, and a point in each far end. The ends are found by farthest-point sampling.
std::vector<Vec3> handlesOf(const std::vector<Vec3>& points, double reach) {
    constexpr std::size_t kMostEnds = 8;
    constexpr double kLeastGapOfReach = 0.6;
    std::vector<Vec3> handles{Vec3::Zero()};
    std::vector<double> gaps(points.size(), core::kInfinity);
    while (handles.size() <= kMostEnds) {
        for (std::size_t index = 0; index < points.size(); ++index)
            gaps[index] = std::min(gaps[index], (points[index] - handles.back()).norm());
        const auto farthest = std::ranges::max_element(gaps);
        if (farthest == gaps.end() || *farthest < kLeastGapOfReach * reach) break;
        Box end;
        for (const Vec3& point : points) {
            if ((point - points[farthest - gaps.begin()]).norm() < reach / 3) end.extend(point);
        }
        handles.emplace_back(end.center());
    }
    return handles;
}

} // namespace

Openings::Openings(const Task& task, const PoseSpace& space)
    : _rays(task), _reach(space.reach()), _handles(handlesOf(verticesOf(task.judge), _reach)) {}

/// The wall that the nearest stopped ray meets is taken for the rim of the opening.
std::optional<Tow> Openings::towFrom(const Pose& pose, Dice& dice) const {
    constexpr std::size_t kRays = 64;
    constexpr double kShareByMiddle = 0.3;
    constexpr double kReachesPastRim = 2.5;
    const Vec3& handle = _handles[dice.uniform() < kShareByMiddle ? 0 : dice.bits() % _handles.size()];
    const Vec3 from = pose.position + pose.turn * handle;
    std::vector<Vec3> free;
    std::vector<std::pair<Vec3, double>> stopped;
    while (free.size() + stopped.size() < kRays && free.size() <= 3 + stopped.size() / 2) {
        const Vec3 direction = dice.unitVector();
        if (const std::optional<StageRays::Hit> hit = _rays.cast({from, direction}, core::kInfinity)) {
            stopped.emplace_back(direction, hit->distance);
        } else {
            free.push_back(direction);
        }
    }
    if (free.empty() || stopped.size() < 2) return std::nullopt;
    const auto nearness = [&](const std::pair<Vec3, double>& ray) { return ray.first.dot(free.front()); };
    const double rim = std::ranges::max(stopped, {}, nearness).second;
    return Tow{handle, from + (rim + kReachesPastRim * _reach) * free.front()};
}

} // namespace osgcollide::planning
