#include "osgcollide/planning/Planner.h"

#include "osgcollide/planning/Disassembly.h"
#include "osgcollide/planning/Extraction.h"
#include "osgcollide/planning/Findings.h"

#include <chrono>
#include <numeric>

namespace osgcollide::planning {
namespace {

struct OutOfTime : std::exception {};

/// Calls `work`, and says whether that ended in time.
bool endsInTime(core::FunctionRef<void()> work) {
    try {
        work();
        return true;
    } catch (const OutOfTime&) {
        return false;
    }
}

/// Takes all that can go from one bench. The smallest movers are tried first, so the largest is the one that stays.
class Teardown {
public:
    explicit Teardown(Bench bench) : _bench(std::move(bench)), _disassembly(_bench, bySize(_bench)) {}

    const Disassembly& disassembly() const { return _disassembly; }
    const std::vector<Step>& steps() const { return _steps; }
    bool isOf(const std::vector<MoverId>& group) const {
        return std::ranges::equal(group, _bench.start, {}, {}, &Placed::id);
    }
    bool isOver() const { return _disassembly.hasGivenUp() || left().empty(); }

    /// The movers that should go and have not.
    std::vector<MoverId> left() const {
        std::vector<MoverId> movers;
        for (const Placed& placed : _disassembly.stage()) {
            const bool canGo =
                _bench.problem[placed.id].is(Mobility::Kind::Free) || !_bench.directionsOf(placed.id).empty();
            if (canGo && !placed.opened && _disassembly.stage().size() > 1) movers.push_back(placed.id);
        }
        return movers;
    }

    /// Null if it finds none in so many rounds.
    const Step* next(int rounds) {
        std::optional<Step> step = isOver() ? std::nullopt : _disassembly.next(rounds);
        return step ? &_steps.emplace_back(std::move(*step)) : nullptr;
    }

private:
    static std::vector<MoverId> bySize(const Bench& bench) {
        std::vector<MoverId> order;
        for (const Placed& placed : bench.start) order.push_back(placed.id);
        std::ranges::stable_sort(order, {}, [&](MoverId mover) { return bench.problem[mover].size(); });
        return order;
    }

    Bench _bench;
    Disassembly _disassembly;
    std::vector<Step> _steps;
};

class Planner {
public:
    explicit Planner(const Bench& whole) : _whole(whole), _problem(whole.problem) {}

    PlanResult run() && {
        if (_problem.target()) {
            checkGoal(*_problem.target());
            extract(_whole, std::nullopt);
        } else {
            takeApart();
        }
        _result.found = _result.stuck.empty();
        std::ranges::sort(_result.stuck);
        describeSteps(_whole, _steps, _result);
        return std::move(_result);
    }

private:
    void checkGoal(MoverId target) const {
        const std::optional<Affine> goal = _problem.goalOf(target);
        if (!goal) return;
        const Judge judge(_problem, {target});
        for (const Placed& other : _whole.start) {
            if (other.id == target || !judge.interferes(*goal, other)) continue;
            throw Error(std::string("at the goal pose, '") + _problem.options().part + "' interferes with '" +
                        _problem.product().breakdown()[_problem[other.id].component].name + "'");
        }
    }

    void noteBlockers(std::span<const MoverId> blockers) {
        for (const MoverId blocker : blockers) {
            const ComponentId component = _problem[blocker].component;
            if (std::ranges::find(_result.blockers, component) == _result.blockers.end())
                _result.blockers.push_back(component);
        }
    }

    void extract(const Bench& bench, std::optional<std::size_t> from) {
        const MoverId target = _problem.target().value();
        const bool canGo = _problem[target].is(Mobility::Kind::Free) || !bench.directionsOf(target).empty() ||
                           !bench.declaredWaysOf(target).empty();
        Extraction extraction(bench);
        if (canGo && !endsInTime([&] { extraction.run(); })) _result.timedOut = true;
        if (!canGo) {
            _result.remarks.push_back(std::string("'") + _problem.options().part +
                                      "' is declared as a slide or a hinge, which does not take it out");
        }

        std::vector<Step> steps = extraction.steps();
        if (!extraction.hasFreedTarget()) {
            Impasse impasse = impasseOf(bench, target, steps);
            steps = std::move(impasse.steps);
            noteBlockers(impasse.blockers);
        }
        for (const Step& step : steps) _steps.push_back({step.way, step.offsets, from});
        if (!extraction.hasFreedTarget()) {
            _result.stuck = {_problem[target].component};
        } else if (_steps.back().way.movers.size() > 1) {
            extract(bench.of(_steps.back().way.movers), _steps.size() - 1);
        }
    }

    /// The product and the groups that have come out of it share the time, in ever longer rounds. The steps of each
    /// stay together.
    void takeApart() {
        std::deque<Teardown> teardowns;
        teardowns.emplace_back(_whole);
        const auto work = [&] {
            for (int rounds = 1; !std::ranges::all_of(teardowns, &Teardown::isOver); ++rounds) {
                for (std::size_t index = 0; index < teardowns.size(); ++index) {
                    while (const Step* step = teardowns[index].next(rounds)) {
                        if (step->way.movers.size() > 1) teardowns.emplace_back(_whole.of(step->way.movers));
                    }
                }
            }
        };
        _result.timedOut = !endsInTime(work);

        for (const Teardown& teardown : teardowns) {
            const auto freesIt = [&](const Step& step) { return teardown.isOf(step.way.movers); };
            const auto from = static_cast<std::size_t>(std::ranges::find_if(_steps, freesIt) - _steps.begin());
            for (const Step& step : teardown.steps())
                _steps.push_back(
                    {step.way, step.offsets, &teardown == &teardowns.front() ? std::nullopt : std::optional(from)});
            for (const MoverId mover : teardown.left()) {
                _result.stuck.push_back(_problem[mover].component);
                noteBlockers(teardown.disassembly().knownBlockersOf(mover));
            }
        }
    }

    const Bench& _whole;
    const Problem& _problem;
    std::vector<Step> _steps;
    PlanResult _result;
};

} // namespace

PlanResult plan(const Access::ProductState& product, const PlanOptions& options,
                core::FunctionRef<void(double seconds)> onProgress) {
    constexpr double kSecondsBetweenReports = 0.05;
    const auto start = std::chrono::steady_clock::now();
    double nextReport = 0;
    const auto heartbeat = [&] {
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (seconds > options.timeLimit) throw OutOfTime();
        if (seconds < nextReport) return;
        nextReport = seconds + kSecondsBetweenReports;
        onProgress(seconds);
    };

    const core::Workers::Use use(product.workers());
    const Problem problem(product, options);
    std::vector<MoverId> all(problem.movers().size());
    std::iota(all.begin(), all.end(), 0);
    Stage stage = stageOf(problem, all);
    const Box bounds = boundsOf(problem, stage);
    BlockingGraph graph(problem, bounds);
    const Bench whole{problem, graph, heartbeat, std::move(stage), bounds};
    return Planner(whole).run();
}

} // namespace osgcollide::planning
