#include "osgcollide/planning/Extraction.h"

#include "osgcollide/planning/Disassembly.h"
#include "osgcollide/planning/PathRows.h"

namespace osgcollide::planning {
namespace {

std::vector<std::pair<MoverId, bool>> summaryOf(const Stage& stage) {
    std::vector<std::pair<MoverId, bool>> summary;
    for (const Placed& placed : stage) summary.emplace_back(placed.id, placed.opened.has_value());
    return summary;
}

} // namespace

Extraction::Extraction(const Bench& bench) : _bench(bench), _target(bench.problem.target().value()) {}

void Extraction::run() {
    spreadPulls();
    if (!_hasFreedTarget) disassemble();
    if (_cost > 1 && _hasFreedTarget) trySearch(_target, _bench.start, 3);
    while (_cost > 2 && tryToSkipAStep()) {
    }
}

std::size_t Extraction::costOf(const Sequence& sequence) const {
    std::size_t cost = 0;
    for (const std::size_t way : sequence) cost += _ways[way].way.movers.size();
    return cost;
}

/// The sequences of the way's blockers, joined. A way whose movers have gone by then is left out.
std::optional<Extraction::Sequence> Extraction::sequenceFor(std::size_t way,
                                                            const std::map<MoverId, Sequence>& cheapest) const {
    const auto isFreed = [&](MoverId blocker) { return cheapest.contains(blocker); };
    if (_ways[way].isUseless || !std::ranges::all_of(_ways[way].blockers, isFreed)) return std::nullopt;
    Sequence sequence;
    std::set<MoverId> moved;
    const auto countMoved = [&](const std::vector<MoverId>& movers) {
        return std::ranges::count_if(movers, [&](MoverId mover) { return moved.contains(mover); });
    };
    for (const MoverId blocker : _ways[way].blockers) {
        if (moved.contains(blocker)) continue;
        for (const std::size_t earlier : cheapest.at(blocker)) {
            const std::vector<MoverId>& movers = _ways[earlier].way.movers;
            if (countMoved(movers) == std::ssize(movers)) continue;
            if (countMoved(movers) > 0) return std::nullopt;
            moved.insert(movers.begin(), movers.end());
            sequence.push_back(earlier);
        }
    }
    if (countMoved(_ways[way].way.movers) > 0 || moved.contains(_target)) return std::nullopt;
    sequence.push_back(way);
    return sequence;
}

std::optional<Extraction::Sequence> Extraction::cheapestSequence() const {
    std::map<MoverId, Sequence> cheapest;
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t way = 0; way < _ways.size(); ++way) {
            const std::optional<Sequence> sequence = sequenceFor(way, cheapest);
            if (!sequence) continue;
            for (const MoverId mover : _ways[way].way.movers) {
                Sequence& known = cheapest[mover];
                if (!known.empty() && costOf(known) <= costOf(*sequence)) continue;
                known = *sequence;
                changed = true;
            }
        }
    }
    return cheapest.contains(_target) ? std::optional(cheapest[_target]) : std::nullopt;
}

/// A way that is blocked learns of its blockers.
bool Extraction::check(KnownWay& known, const Stage& stage) {
    const std::vector<std::pair<MoverId, bool>> among = summaryOf(stage);
    if (std::ranges::includes(known.checkedAmong, among) &&
        std::ranges::none_of(among, &std::pair<MoverId, bool>::second))
        return true;
    _bench.heartbeat();
    PathRows rows = checkedRowsOf({_bench.problem, known.way.movers}, known.way.moves, stage);
    for (const MoverId blocker : rows.blockers) {
        known.isUseless = known.isUseless || find(stage, blocker)->opened || !canBeCleared(blocker) ||
                          std::ranges::binary_search(known.blockers, blocker);
        known.blockers.insert(std::ranges::upper_bound(known.blockers, blocker), blocker);
        if (known.way.direction && known.way.movers.size() == 1)
            _bench.graph.noteBlock(*find(stage, blocker), known.way.movers.front(), *known.way.direction);
    }
    if (!rows.blockers.empty()) return false;
    known.offsets = std::move(rows.offsets);
    known.checkedAmong = among;
    return true;
}

void Extraction::adoptCheapest() {
    while (const std::optional<Sequence> sequence = cheapestSequence()) {
        if (costOf(*sequence) > _cost || (costOf(*sequence) == _cost && !_sequence.empty())) return;
        Stage stage = _bench.start;
        std::vector<Step> steps;
        for (const std::size_t way : *sequence) {
            if (!check(_ways[way], stage)) break;
            steps.push_back({_ways[way].way, _ways[way].offsets});
            carryOut(steps.back(), stage);
        }
        if (steps.size() < sequence->size()) continue;
        _sequence = *sequence;
        _steps = std::move(steps);
        _cost = costOf(_sequence);
        _hasFreedTarget = true;
    }
}

/// To take out the only other mover, if that is free, would be to take out the target.
bool Extraction::canBeCleared(MoverId blocker) const {
    const Mover& mover = _bench.problem[blocker];
    return !_bench.problem.options().alone && blocker != _target && !mover.is(Mobility::Kind::Fixed) &&
           (_bench.start.size() > 2 || !mover.is(Mobility::Kind::Free));
}

void Extraction::addDirectWays(MoverId mover) {
    for (const DirectionId direction : _bench.directionsOf(mover)) {
        _bench.heartbeat();
        const auto stopsForGood = [&](const Placed& other) {
            return !canBeCleared(other.id) && _bench.graph.blocks(other, mover, direction);
        };
        if (std::ranges::any_of(_bench.start, stopsForGood)) continue;
        _ways.push_back({_bench.pullOf({mover}, direction), _bench.graph.blockersOf(mover, direction, _bench.start)});
        if (_ways.back().blockers.empty() && check(_ways.back(), _bench.start)) return;
    }
    for (Way& way : _bench.declaredWaysOf(mover)) {
        const Judge judge(_bench.problem, {mover});
        std::vector<MoverId> blockers = judge.blockersOf(judge.strokesOf(way.moves), _bench.start);
        _ways.push_back({std::move(way), std::move(blockers)});
    }
}

/// The step has been checked in that stage, so only what had gone from there can block it.
void Extraction::addStep(const Step& step, const Stage& stage) {
    Stage gone = _bench.start;
    std::erase_if(gone,
                  [&](const Placed& placed) { return find(stage, placed.id) && !find(stage, placed.id)->opened; });
    const Judge judge(_bench.problem, step.way.movers);
    const std::vector<Stroke> strokes = judge.strokesOf(step.way.moves);
    KnownWay known{step.way, {}, step.offsets, summaryOf(stage)};
    for (const Placed& other : gone) {
        if (std::ranges::any_of(strokes,
                                [&](const Stroke& stroke) { return judge.interferesSomewhere(stroke, other); }))
            known.blockers.push_back(other.id);
    }
    _ways.push_back(std::move(known));
}

/// Best first, by how many movers a plan must at least move if it moves that one.
void Extraction::spreadPulls() {
    constexpr std::size_t kMostMovers = 100;
    std::set<std::pair<std::size_t, MoverId>> queue{{1, _target}};
    std::set<MoverId> done;
    while (!queue.empty() && queue.begin()->first < _cost && done.size() < kMostMovers) {
        const auto [least, mover] = queue.extract(queue.begin()).value();
        if (!done.insert(mover).second) continue;
        addDirectWays(mover);
        adoptCheapest();
        for (const KnownWay& known : _ways) {
            if (known.isUseless || known.way.movers.front() != mover) continue;
            for (const MoverId blocker : known.blockers) {
                if (canBeCleared(blocker)) queue.emplace(std::max(least, known.blockers.size()) + 1, blocker);
            }
        }
    }
}

/// The movers nearest to the target are tried first.
void Extraction::disassemble() {
    const Box& target = _bench.problem[_target].bounds;
    std::vector<MoverId> order;
    for (const Placed& placed : _bench.start) {
        if (placed.id == _target || canBeCleared(placed.id)) order.push_back(placed.id);
    }
    std::ranges::stable_sort(order, {}, [&](MoverId mover) {
        const Mover& own = _bench.problem[mover];
        return std::tuple(mover != _target, target.exteriorDistance(own.bounds), own.size());
    });

    Disassembly disassembly(_bench, order);
    std::size_t cost = 0;
    while (!_hasFreedTarget) {
        const Stage before = disassembly.stage();
        const std::optional<Step> step = disassembly.next();
        if (!step) return;
        _steps.push_back(*step);
        cost += step->way.movers.size();
        _hasFreedTarget = std::ranges::binary_search(step->way.movers, _target);
        addStep(*step, before);
    }
    _cost = cost;
    adoptCheapest();
}

/// Whether it has made the plan cheaper.
bool Extraction::trySearch(MoverId mover, const Stage& stage, int rounds) {
    if (!_bench.problem[mover].is(Mobility::Kind::Free)) return false;
    const std::size_t before = _cost;
    for (Escape escape(_bench, {mover}, stage); escape.round() < rounds && !escape.isExhausted();) {
        const std::optional<Step> step = escape.advance();
        if (!step) continue;
        addStep(*step, stage);
        adoptCheapest();
        break;
    }
    return _cost < before;
}

/// Leaves out a step that only one other needs, and searches for a way for that one.
bool Extraction::tryToSkipAStep() {
    constexpr int kMostSearches = 6;
    int searches = 0;
    for (std::size_t skipped = _sequence.size(); skipped-- > 0 && searches < kMostSearches;) {
        std::vector<std::size_t> needing;
        for (std::size_t later = skipped + 1; later < _sequence.size(); ++later) {
            const std::vector<MoverId>& blockers = _ways[_sequence[later]].blockers;
            if (std::ranges::find_first_of(blockers, _steps[skipped].way.movers) != blockers.end())
                needing.push_back(later);
        }
        if (needing.size() != 1 || _steps[needing[0]].way.movers.size() != 1) continue;
        Stage stage = _bench.start;
        for (std::size_t earlier = 0; earlier < needing[0]; ++earlier) {
            if (earlier != skipped) carryOut(_steps[earlier], stage);
        }
        ++searches;
        if (trySearch(_steps[needing[0]].way.movers.front(), stage, 2)) return true;
    }
    return false;
}

} // namespace osgcollide::planning
