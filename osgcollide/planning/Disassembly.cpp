#include "osgcollide/planning/Disassembly.h"

#include "core/support/DisjointSets.h"
#include "osgcollide/planning/PathRows.h"

namespace osgcollide::planning {

Disassembly::Disassembly(const Bench& bench, std::vector<MoverId> order)
    : _bench(bench), _order(std::move(order)), _stage(bench.start) {
    std::erase_if(_order, [&](MoverId mover) { return bench.problem[mover].is(Mobility::Kind::Fixed); });
}

std::optional<Step> Disassembly::next(int rounds) {
    std::optional<Step> step = find(rounds);
    if (step) take(*step);
    return step;
}

std::optional<Step> Disassembly::find(int rounds) {
    for (const MoverId mover : _order) {
        if (!_waiting.insert(mover).second) continue;
        if (std::optional<Step> step = tryPulls(mover)) return step;
    }
    if (std::optional<Step> step = tryOpenings(true)) return step;
    if (std::optional<Step> step = tryGroups()) return step;
    // A hatch may stop no straight pull, and yet be the only way out.
    constexpr int kRoundsBeforeOpening = 2;
    if (std::optional<Step> step = trySearches(std::min(rounds, kRoundsBeforeOpening))) return step;
    if (rounds <= kRoundsBeforeOpening && !_hasGivenUp) return std::nullopt;
    if (std::optional<Step> step = tryOpenings(false)) return step;
    return trySearches(rounds);
}

std::optional<Step> Disassembly::tryWay(Way way) {
    PathRows rows = checkedRowsOf({_bench.problem, way.movers}, way.moves, _stage);
    if (rows.blockers.empty()) return Step{std::move(way), std::move(rows.offsets)};
    for (const MoverId blocker : rows.blockers) {
        const Placed& other = *planning::find(_stage, blocker);
        for (const MoverId mover : way.movers) {
            _waiters[blocker].insert(mover);
            if (!way.direction) continue;
            const Judge alone(_bench.problem, {mover});
            if (way.movers.size() == 1 || alone.firstBlock(alone.strokesOf(way.moves).front(), other))
                _bench.graph.noteBlock(other, mover, *way.direction);
        }
    }
    return std::nullopt;
}

std::optional<Step> Disassembly::tryPulls(MoverId mover) {
    for (const DirectionId direction : _bench.directionsOf(mover)) {
        _bench.heartbeat();
        if (const std::optional<MoverId> blocker = _bench.graph.anyBlockerOf(mover, direction, _stage)) {
            _waiters[*blocker].insert(mover);
        } else if (std::optional<Step> step = tryWay(_bench.pullOf({mover}, direction))) {
            return step;
        }
    }
    for (const Way& way : _bench.declaredWaysOf(mover)) {
        if (std::optional<Step> step = way.opens ? std::nullopt : tryWay(way)) return step;
    }
    return std::nullopt;
}

std::optional<Step> Disassembly::tryOpenings(bool onlyBlockers) {
    for (const MoverId mover : _order) {
        if (onlyBlockers && !_waiters.contains(mover)) continue;
        for (const Way& way : _bench.declaredWaysOf(mover)) {
            _bench.heartbeat();
            if (std::optional<Step> step = way.opens ? tryWay(way) : std::nullopt) return step;
        }
    }
    return std::nullopt;
}

/// The mover with all that it would push along. It is empty if that is more than `most`, or not free to go.
std::vector<MoverId> Disassembly::closureOf(MoverId mover, DirectionId direction, std::size_t most) const {
    std::vector<MoverId> group{mover};
    for (std::size_t next = 0; next < group.size(); ++next) {
        for (const Placed& other : _stage) {
            if (std::ranges::find(group, other.id) != group.end() ||
                !_bench.graph.blocks(other, group[next], direction))
                continue;
            if (group.size() >= most || !_bench.problem[other.id].is(Mobility::Kind::Free) ||
                _bench.problem.goalOf(other.id) || std::ranges::find(_order, other.id) == _order.end())
                return {};
            group.push_back(other.id);
        }
    }
    return group;
}

/// The smallest group that a straight pull frees.
std::optional<Step> Disassembly::tryGroups() {
    const auto isFree = [&](const Placed& placed) { return _bench.problem[placed.id].is(Mobility::Kind::Free); };
    // If all are free, then the rest could as well be pulled the other way.
    const std::size_t largest = std::ranges::all_of(_stage, isFree) ? _stage.size() / 2 : _stage.size() - 1;
    std::set<std::pair<MoverId, DirectionId>> failed;
    while (largest > 1 && _order.size() > 1) {
        std::vector<MoverId> best;
        DirectionId along = 0;
        for (const MoverId mover : _order) {
            if (!_bench.problem[mover].is(Mobility::Kind::Free) || best.size() == 2) continue;
            for (const DirectionId direction : _bench.directionsOf(mover)) {
                _bench.heartbeat();
                std::vector<MoverId> group = closureOf(mover, direction, best.empty() ? largest : best.size() - 1);
                if (group.size() < 2 || failed.contains({mover, direction})) continue;
                best = std::move(group);
                along = direction;
            }
        }
        if (best.empty()) break;
        // A block that the sweep finds makes the group larger. Were it to find none for any member, it would not.
        if (std::optional<Step> step = tryWay(_bench.pullOf(best, along))) return step;
        if (closureOf(best.front(), along, largest) == best) failed.emplace(best.front(), along);
    }
    return std::nullopt;
}

/// What may have to be threaded out whole: the rest of each assembly, and each cluster of free movers.
std::set<Disassembly::Group> Disassembly::unitsLeft() const {
    const Problem& problem = _bench.problem;
    const Breakdown& parts = problem.product().breakdown();
    Group free = _order;
    std::erase_if(free,
                  [&](MoverId mover) { return !problem[mover].is(Mobility::Kind::Free) || problem.goalOf(mover); });
    std::ranges::sort(free);

    std::map<ComponentId, Group> assemblies;
    core::DisjointSets joined(free.size());
    for (std::uint32_t index = 0; index < free.size(); ++index) {
        const Mover& mover = problem[free[index]];
        for (ComponentId above = parts[mover.component].assembly; above != 0; above = parts[above].assembly)
            assemblies[above].push_back(free[index]);
        const Box around = core::grown(mover.bounds, problem.options().tolerance);
        for (std::uint32_t other = 0; other < index; ++other) {
            if (core::overlap(around, problem[free[other]].bounds)) joined.join(index, other);
        }
    }
    std::map<std::uint32_t, Group> clusters;
    for (std::uint32_t index = 0; index < free.size(); ++index) clusters[joined.find(index)].push_back(free[index]);

    std::set<Group> units;
    for (const auto* groups : {&assemblies, &clusters}) {
        for (const auto& entry : *groups) {
            if (entry.second.size() > 1 && entry.second.size() < _stage.size()) units.insert(entry.second);
        }
    }
    return units;
}

/// The candidate that has had the fewest rounds is next. Units come first, since one is easier to take apart outside.
std::optional<Step> Disassembly::trySearches(int rounds) {
    const std::set<Group> units = unitsLeft();
    std::vector<Group> candidates(units.begin(), units.end());
    for (const MoverId mover : _order) {
        if (_bench.problem[mover].is(Mobility::Kind::Free)) candidates.push_back({mover});
    }
    if (_stage.size() == 2 && candidates.size() == 2) candidates.pop_back();
    const auto roundOf = [&](const Group& group) { return _escapes[group] ? _escapes[group]->round() : 0; };
    while (!candidates.empty()) {
        const Group group = *std::ranges::min_element(candidates, {}, roundOf);
        if (roundOf(group) >= rounds) return std::nullopt;
        std::unique_ptr<Escape>& escape = _escapes[group];
        if (!escape) {
            escape = std::make_unique<Escape>(_bench, group, _stage);
            _outdated.erase(group);
        }
        if (std::optional<Step> step = escape->isExhausted() ? std::nullopt : escape->advance()) return step;
        // A search that is to go on for long had better know what has gone since it began.
        constexpr int kLongRound = 3;
        if (_outdated.contains(group) && (escape->isExhausted() || escape->round() >= kLongRound)) {
            escape.reset();
        } else if (escape->isExhausted()) {
            std::erase(candidates, group);
        }
    }
    _hasGivenUp = true;
    return std::nullopt;
}

/// A search may go on among movers that have gone, since its way is then a way without them too. It starts again if a
/// neighbour has gone, or if anything has been opened.
void Disassembly::take(const Step& step) {
    carryOut(step, _stage);
    _hasGivenUp = false;
    for (const MoverId moved : step.way.movers) {
        std::erase(_order, moved);
        for (const MoverId waiter : _waiters[moved]) _waiting.erase(waiter);
        _waiters.erase(moved);
        const Box around = core::grown(_bench.problem[moved].bounds, _bench.problem[moved].size() / 10);
        std::erase_if(_escapes, [&](const auto& entry) {
            return step.way.opens ||
                   core::overlap(around, boundsOf(_bench.problem, stageOf(_bench.problem, entry.first)));
        });
    }
    for (const auto& entry : _escapes) _outdated.insert(entry.first);
}

std::vector<MoverId> Disassembly::knownBlockersOf(MoverId mover) const {
    std::vector<MoverId> blockers;
    for (const auto& [blocker, waiters] : _waiters) {
        if (waiters.contains(mover)) blockers.push_back(blocker);
    }
    return blockers;
}

} // namespace osgcollide::planning
