#include "osgcollide/planning/ChainSearch.h"

#include "nodevisitors/Convert.h"
#include "osgcollide/planning/PoseSpace.h"

namespace osgcollide::planning {
namespace {

constexpr std::size_t kMostDirections = 12;
constexpr std::size_t kMostNodes = 1000;
constexpr std::size_t kMostAlignments = 4;
constexpr int kMostLinks = 6;
/// A sweep costs about as much as so many poses.
constexpr std::size_t kEffortOfSweep = 20;

/// Calls `visit` with the normal and the corners of each of a mover's faces, as assembled.
void forEachFace(const Problem& problem, MoverId mover,
                 core::FunctionRef<void(const Vec3& normal, const core::Triangle&)> visit) {
    const ContactSurvey& survey = problem.product().survey();
    for (const ComponentId part : problem[mover].parts) {
        const Affine pose = problem.product()[part].offset * survey.shapeHome(part);
        for (const core::Sheet& sheet : survey.shapeOf(part).sheets()) {
            for (std::uint32_t face = 0; face < sheet.faces.size(); ++face)
                visit(pose.direction(sheet.normals[face]), pose(sheet.triangle(face)));
        }
    }
}

} // namespace

ChainSearch::ChainSearch(const Task& task)
    : _task(task), _shortest(std::max(4 * task.judge.allowance(), task.judge.size() / 200)) {
    if (!task.goal || task.goal->isShift()) _nodes.push_back({Vec3::Zero(), 0, task.directions.size(), 0});
}

FoundMoves ChainSearch::advance(std::size_t effort, Heartbeat heartbeat) {
    for (const std::size_t end = _effort + effort; _effort < end && !isExhausted();) {
        heartbeat();
        if (FoundMoves moves = expand(_next++)) return moves;
    }
    return std::nullopt;
}

bool ChainSearch::isFreeAt(const Vec3& at) {
    ++_effort;
    return _task.judge.isFree(Affine::shift(at), _task.stage);
}

bool ChainSearch::isSweptFree(const Vec3& from, const Vec3& by) {
    _effort += kEffortOfSweep;
    return _task.judge.isFree(Stroke::shift(Affine::shift(from), by), _task.stage);
}

/// By poses alone, so it may pass through something thin.
double ChainSearch::freeTravel(const Vec3& from, const Vec3& direction, double most) {
    double free = 0;
    double blocked = std::min(_shortest, most);
    while (isFreeAt(from + blocked * direction)) {
        if (blocked == most) return most;
        free = blocked;
        blocked = std::min(free + std::clamp(3 * free, _shortest, std::max(_task.judge.size(), free) / 6), most);
    }
    while (free > 0 && blocked - free > _shortest / 8) {
        const double middle = (free + blocked) / 2;
        (isFreeAt(from + middle * direction) ? free : blocked) = middle;
    }
    return free;
}

FoundMoves ChainSearch::expand(std::size_t index) {
    const Node node = _nodes[index];
    if (index > 0 && !isSweptFree(_nodes[node.parent].at, node.at - _nodes[node.parent].at)) return std::nullopt;
    if (_task.goal) {
        const Vec3 by = _task.goal->translation - node.at;
        if (freeTravel(node.at, by.normalized(), by.norm()) == by.norm() && isSweptFree(node.at, by))
            return movesTo(index, by);
    }

    const Box box = _task.judge.bounds().translated(node.at);
    for (std::size_t direction = 0; direction < std::min(_task.directions.size(), kMostDirections); ++direction) {
        if (direction / 2 == node.direction / 2) continue;
        const Vec3& along = _task.directions[direction];
        const double exit = exitTravel(box, along, _task.bounds);
        const double travel = freeTravel(node.at, along, exit);
        if (!_task.goal && travel == exit && isSweptFree(node.at, exit * along)) return movesTo(index, exit * along);
        if (travel < _shortest || node.links + 1 >= kMostLinks || _nodes.size() >= kMostNodes) continue;
        for (const double stop : stopsOn(node.at, direction, travel)) {
            const Vec3 at = node.at + stop * along;
            const auto isThere = [&](const Node& known) { return (known.at - at).norm() < _shortest / 4; };
            if (std::ranges::none_of(_nodes, isThere)) _nodes.push_back({at, index, direction, node.links + 1});
        }
    }
    return std::nullopt;
}

std::vector<double> ChainSearch::stopsOn(const Vec3& from, std::size_t direction, double travel) {
    const Vec3& along = _task.directions[direction];
    const Box box = _task.judge.bounds().translated(from);
    const Box swept = core::grown(box.merged(box.translated(travel * along)), _shortest);
    const double start = from.dot(along);
    Alignments alignments;
    for (const Placed& other : _task.stage) {
        if (_task.judge.moves(other.id) || other.opened || !core::overlap(swept, other.bounds)) continue;
        for (const auto& [at, area] : alignmentsOf(other.id, direction)) {
            if (at - start >= _shortest && at - start <= travel) alignments.emplace_back(at - start, area);
        }
    }
    std::ranges::stable_sort(alignments, std::greater(), &Alignments::value_type::second);
    alignments.resize(std::min(alignments.size(), kMostAlignments));

    // The middle between two faces that are about the mover's width apart leaves it room on both sides.
    std::vector<double> stops;
    if (const double level = _task.goal ? _task.goal->translation.dot(along) - start : 0; level > 0 && level <= travel)
        stops.push_back(level);
    std::ranges::sort(alignments);
    for (std::size_t index = 1; index < alignments.size(); ++index) {
        if (alignments[index].first - alignments[index - 1].first < _task.judge.size() / 2)
            stops.push_back((alignments[index].first + alignments[index - 1].first) / 2);
    }
    for (const auto& alignment : alignments) stops.push_back(alignment.first);
    if (stops.empty() || travel - stops.back() > _shortest) stops.push_back(travel - _shortest / 2);
    return stops;
}

const ChainSearch::Alignments& ChainSearch::alignmentsOf(MoverId other, std::size_t direction) {
    const auto [known, isNew] = _alignments.try_emplace({other, direction});
    if (!isNew) return known->second;
    const Vec3& along = _task.directions[direction];
    const Problem& problem = _task.judge.problem();
    core::Interval own{core::kInfinity, -core::kInfinity};
    for (const Vec3& vertex : verticesOf(_task.judge)) {
        const double level = (vertex + _task.judge.bounds().center()).dot(along);
        own = {std::min(own.min, level), std::max(own.max, level)};
    }

    // Which side of a face is free space is not known, so both ends of the mover are lined up with it.
    constexpr double kSquareCosine = 0.99999;
    std::map<double, std::pair<double, double>> planes;
    forEachFace(problem, other, [&](const Vec3& normal, const core::Triangle& triangle) {
        if (std::abs(normal.dot(along)) < kSquareCosine) return;
        const double level = triangle[0].dot(along);
        planes.try_emplace(std::round(8 * level / _shortest), level, 0).first->second.second +=
            core::areaNormal(triangle).norm();
    });
    const double clearance = problem.options().clearance * 1.01;
    for (const auto& [cell, plane] : planes) {
        known->second.emplace_back(plane.first - own.max - clearance, plane.second);
        known->second.emplace_back(plane.first - own.min + clearance, plane.second);
    }
    return known->second;
}

std::vector<Move> ChainSearch::movesTo(std::size_t index, const Vec3& last) const {
    std::vector<Move> moves{{graph::toOsg(last)}};
    for (; index > 0; index = _nodes[index].parent)
        moves.push_back({graph::toOsg(Vec3(_nodes[index].at - _nodes[_nodes[index].parent].at))});
    std::ranges::reverse(moves);
    return moves;
}

} // namespace osgcollide::planning
