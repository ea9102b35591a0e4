#include "osgcollide/planning/BlockingGraph.h"

#include "osgcollide/planning/Axes.h"

namespace osgcollide::planning {
namespace {

/// Directions that differ by less, in radians, are one.
constexpr double kSameDirection = 1e-5;
constexpr std::size_t kMostLines = 30;
constexpr std::size_t kAxesOfNeighbour = 2;

} // namespace

BlockingGraph::BlockingGraph(const Problem& problem, const Box& bounds) : _problem(problem), _bounds(bounds) {
    _judges.reserve(problem.movers().size());
    for (MoverId mover = 0; mover < problem.movers().size(); ++mover) _judges.emplace_back(problem, std::vector{mover});
    for (int axis = 0; axis < 3; ++axis) idOf(Vec3::Unit(axis));
}

DirectionId BlockingGraph::idOf(const Vec3& direction) {
    const auto cellOf = [](const Vec3& unit) {
        const Vec3 cell = (unit / kSameDirection).array().round();
        return std::array{static_cast<std::int64_t>(cell.x()), static_cast<std::int64_t>(cell.y()),
                          static_cast<std::int64_t>(cell.z())};
    };
    const auto [known, isNew] = _ids.try_emplace(cellOf(direction), static_cast<DirectionId>(_directions.size()));
    if (isNew) {
        _ids.emplace(cellOf(-direction), known->second + 1);
        _directions.insert(_directions.end(), {direction, -direction});
    }
    return known->second;
}

/// The axes of a mover's parts take turns, so that its first few speak for all of it.
const std::vector<Vec3>& BlockingGraph::axesOf(MoverId mover) {
    const auto [known, isNew] = _axes.try_emplace(mover);
    if (!isNew) return known->second;
    const ContactSurvey& survey = _problem.product().survey();
    std::vector<std::tuple<std::size_t, double, Vec3>> ranked;
    for (const ComponentId part : _problem[mover].parts) {
        const core::ContactShape& shape = survey.shapeOf(part);
        const auto [own, isNewShape] = _shapeAxes.try_emplace(&shape);
        if (isNewShape) own->second = slidingAxesOf(shape);
        for (std::size_t rank = 0; rank < own->second.size(); ++rank)
            ranked.emplace_back(rank, -shape.diagonal(),
                                survey.shapeHome(part).direction(own->second[rank]).normalized());
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& one) { return std::pair(std::get<0>(one), std::get<1>(one)); });
    for (const auto& one : ranked) known->second.push_back(std::get<2>(one));
    return known->second;
}

bool BlockingGraph::areNeighbours(const Box& a, const Box& b) const {
    return core::overlap(core::grown(a, _problem.options().tolerance + _problem.options().clearance), b);
}

std::vector<Vec3> BlockingGraph::linesFor(MoverId mover) {
    std::vector<Vec3> lines;
    const auto offer = [&](const Vec3& line) {
        const auto isSame = [&](const Vec3& known) { return known.cross(line).norm() < 2 * kSameDirection; };
        if (std::ranges::none_of(lines, isSame)) lines.push_back(line);
    };
    for (const Vec3& axis : axesOf(mover)) {
        if (lines.size() < kMostLines / 2) offer(axis);
    }
    for (const int axis : {2, 1, 0}) offer(Vec3::Unit(axis));
    for (MoverId other = 0; other < _problem.movers().size() && lines.size() < kMostLines; ++other) {
        if (!areNeighbours(_problem[mover].bounds, _problem[other].bounds)) continue;
        const std::vector<Vec3>& axes = axesOf(other);
        std::for_each_n(axes.begin(), std::min(axes.size(), kAxesOfNeighbour), offer);
    }
    return lines;
}

const std::vector<DirectionId>& BlockingGraph::directionsOf(MoverId mover) {
    const auto [known, isNew] = _directionsOf.try_emplace(mover);
    std::vector<DirectionId>& directions = known->second;
    if (!isNew) return directions;
    const Mover& own = _problem[mover];
    const auto travel = [&](DirectionId direction) { return exitTravel(own.bounds, _directions[direction], _bounds); };
    if (own.is(Mobility::Kind::Slide)) {
        const DirectionId forward = idOf(graph::toCore(own.mobility.axis));
        if (travel(forward) <= own.mobility.max) directions.push_back(forward);
        if (travel(forward ^ 1U) <= -own.mobility.min) directions.push_back(forward ^ 1U);
    } else if (own.is(Mobility::Kind::Free)) {
        for (const Vec3& line : linesFor(mover)) {
            DirectionId outward = idOf(line);
            if (travel(outward ^ 1U) < travel(outward)) outward ^= 1U;
            directions.insert(directions.end(), {outward, outward ^ 1U});
        }
    }
    return directions;
}

/// That one stops another also says that the other stops it on the opposite way, unless it has been opened.
std::uint64_t BlockingGraph::keyOf(const Placed& other, MoverId mover, DirectionId direction) const {
    const std::uint64_t count = _problem.movers().size();
    const bool swapped = !other.opened && other.id < mover;
    const std::uint64_t pair = swapped ? other.id * count + mover : mover * count + other.id;
    return ((direction ^ (swapped ? 1U : 0U)) * count * count + pair) * 2 + (other.opened ? 1 : 0);
}

bool BlockingGraph::blocks(const Placed& other, MoverId mover, DirectionId direction) {
    if (other.id == mover) return false;
    const Box& own = _problem[mover].bounds;
    const Vec3 by = exitTravel(own, _directions[direction], _bounds) * _directions[direction];
    if (!areNeighbours(own.merged(own.translated(by)), other.bounds)) return false;
    const auto [known, isNew] = _blocks.try_emplace(keyOf(other, mover, direction));
    if (isNew) known->second = _judges[mover].interferesSomewhere(Stroke::shift({}, by), other);
    return known->second;
}

void BlockingGraph::noteBlock(const Placed& other, MoverId mover, DirectionId direction) {
    _blocks[keyOf(other, mover, direction)] = true;
}

std::optional<MoverId> BlockingGraph::anyBlockerOf(MoverId mover, DirectionId direction, const Stage& stage) {
    for (const bool near : {true, false}) {
        for (const Placed& other : stage) {
            if (areNeighbours(_problem[mover].bounds, other.bounds) == near && blocks(other, mover, direction))
                return other.id;
        }
    }
    return std::nullopt;
}

std::vector<MoverId> BlockingGraph::blockersOf(MoverId mover, DirectionId direction, const Stage& stage) {
    std::vector<MoverId> blockers;
    for (const Placed& other : stage) {
        if (blocks(other, mover, direction)) blockers.push_back(other.id);
    }
    return blockers;
}

} // namespace osgcollide::planning
