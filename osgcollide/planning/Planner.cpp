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

class Planner {
public:
    explicit Planner(const Bench& whole) : _whole(whole), _problem(whole.problem) {}

    PlanResult run() && {
        if (_problem.target()) {
            checkGoal(*_problem.target());
            extract(_whole, std::nullopt);
        } else {
            takeApart(_whole, std::nullopt);
            // The groups come last, so that all work on the product itself is together.
            for (std::size_t index = 0; index < _steps.size(); ++index) {
                if (_steps[index].way.movers.size() > 1) takeApart(_whole.of(_steps[index].way.movers), index);
            }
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

        Stage stage = bench.start;
        for (const Step& step : extraction.steps()) {
            _steps.push_back({step.way, step.offsets, from});
            carryOut(step, stage);
        }
        if (!extraction.hasFreedTarget()) {
            _result.stuck = {_problem[target].component};
            noteBlockers(blockersInTheWayOf(bench, target, stage));
        } else if (_steps.back().way.movers.size() > 1) {
            extract(bench.of(_steps.back().way.movers), _steps.size() - 1);
        }
    }

    /// The smallest movers are tried first, so the largest is the one that stays.
    void takeApart(const Bench& bench, std::optional<std::size_t> from) {
        std::vector<MoverId> order;
        for (const Placed& placed : bench.start) order.push_back(placed.id);
        std::ranges::stable_sort(order, {}, [&](MoverId mover) { return _problem[mover].size(); });
        Disassembly disassembly(bench, order);
        const auto shouldGo = [&](const Placed& placed) {
            const Mover& mover = _problem[placed.id];
            return disassembly.stage().size() > 1 && !placed.opened &&
                   (mover.is(Mobility::Kind::Free) || !bench.directionsOf(placed.id).empty());
        };
        const auto takeAll = [&] {
            while (std::ranges::any_of(disassembly.stage(), shouldGo)) {
                const std::optional<Step> step = disassembly.next();
                if (!step) return;
                _steps.push_back({step->way, step->offsets, from});
            }
        };
        if (!endsInTime(takeAll)) _result.timedOut = true;
        for (const Placed& placed : disassembly.stage()) {
            if (!shouldGo(placed)) continue;
            _result.stuck.push_back(_problem[placed.id].component);
            noteBlockers(disassembly.knownBlockersOf(placed.id));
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
