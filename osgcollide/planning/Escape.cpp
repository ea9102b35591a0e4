#include "osgcollide/planning/Escape.h"

#include "osgcollide/planning/PathRows.h"
#include "osgcollide/planning/ScrewSearch.h"

namespace osgcollide::planning {
namespace {

Task taskOf(const Bench& bench, const std::vector<MoverId>& movers, const Stage& stage) {
    const MoverId mover = bench.problem.largestOf(movers);
    Task task{{bench.problem, movers}, stage, bench.bounds, bench.problem.goalOf(mover), {}};
    for (const DirectionId direction : bench.graph.directionsOf(mover))
        task.directions.push_back(bench.graph[direction]);
    return task;
}

} // namespace

Escape::Escape(const Bench& bench, const std::vector<MoverId>& movers, const Stage& stage)
    : _heartbeat(bench.heartbeat), _task(taskOf(bench, movers, stage)), _chains(_task) {}

std::optional<Step> Escape::checked(FoundMoves moves) const {
    if (!moves) return std::nullopt;
    PathRows rows = checkedRowsOf(_task.judge, *moves, _task.stage);
    if (!rows.blockers.empty()) return std::nullopt;
    return Step{{_task.judge.movers(), std::move(*moves)}, std::move(rows.offsets)};
}

std::optional<Step> Escape::advance() {
    // Efforts count the poses that are tried.
    constexpr std::size_t kFirstEffort = 1500;
    constexpr int kLongestRound = 10;
    const auto effort = static_cast<std::size_t>(kFirstEffort * std::pow(3, std::min(_round, kLongestRound)));
    if (_round++ == 0) {
        if (std::optional<Step> step = checked(_chains.advance(effort, _heartbeat))) return step;
        return checked(findScrew(_task, _heartbeat));
    }
    if (std::optional<Step> step = checked(_chains.advance(effort / 10, _heartbeat))) return step;
    if (!_sliding) _sliding.emplace(_task, _task.judge.problem().options().seed);
    return checked(_sliding->advance(effort, _heartbeat));
}

} // namespace osgcollide::planning
