#include "core/queries/SweptDistance.h"
#include "osgcollide/planning/Problem.h"
#include "osgcollide/procedures/Shop.h"
#include "osgcollide/procedures/ToolAccess.h"
#include "osgcollide/product/Joint.h"

namespace osgcollide {
namespace {

using namespace procedures;
using Kind = StepFault::Kind;

/// Checks one step in one state of the product.
class StepCheck {
public:
    StepCheck(Shop& shop, Replay replay, const ProcedureStep& step)
        : _shop(shop), _replay(std::move(replay)), _step(step), _strokes(_replay.begin(step)) {
        shop.arrange(_replay.present());
    }

    StepVerdict run() && {
        if (const std::optional<ComponentId> fastener = fastenerOn(_replay, _step.parts))
            _verdict.faults.push_back(
                {Kind::Order, name(_step.component) + " is held by " + name(*fastener), fastener});
        if (_step.moves.empty()) {
            _verdict.faults.push_back({Kind::Motion, "No way was found for " + name(_step.component)});
        } else {
            checkWay();
            checkJoints();
        }
        if (_step.tool) checkTool(_shop.procedure().tools.at(*_step.tool));
        return std::move(_verdict);
    }

private:
    std::string name(ComponentId component) const { return nameOf(_shop.product().breakdown(), component); }

    void checkWay() {
        const MotionValidator validator = _shop.validatorFor(_step.parts);
        std::set<ComponentId> struck;
        for (const Stroke& stroke : _strokes) {
            const std::vector<MovingPair> pairs = validator.pairsAlong(stroke, 0);
            std::vector<std::optional<core::Interference>> found(pairs.size());
            _shop.product().workers().forEach(pairs.size(), 1, [&](std::size_t index) {
                found[index] = validator.firstInterference(pairs[index], stroke);
            });
            for (std::size_t index = 0; index < pairs.size(); ++index) {
                if (found[index] && struck.insert(pairs[index].other).second)
                    _verdict.faults.push_back({Kind::Strike,
                                               name(pairs[index].by) + " strikes " + name(pairs[index].other),
                                               pairs[index].other});
            }
        }
        if (_shop.procedure().clearance > 0 && struck.empty()) checkClearance(validator);
        _verdict.interferences = validator.interferences();
        const bool mustBeFree = _step.action == ProcedureStep::Action::Remove && struck.empty();
        if (const std::optional<MovingPair> seat = mustBeFree ? validator.seatAt(_strokes.back().end) : std::nullopt)
            _verdict.faults.push_back(
                {Kind::Motion, "At the end of its way, " + name(seat->by) + " is still seated on " + name(seat->other),
                 seat->other});
    }

    /// By the planner's rule, but for the rounding of a way that keeps exactly to it.
    void checkClearance(const MotionValidator& validator) {
        const PlanOptions options{.tolerance = validator.tolerance(), .clearance = _shop.procedure().clearance};
        const planning::Problem problem(_shop.product(), options);
        std::set<ComponentId> grazed;
        for (const Stroke& stroke : _strokes) {
            for (const MovingPair& pair : validator.pairsAlong(stroke, options.clearance)) {
                const std::optional<double> gap = problem.gapOf(pair);
                const auto [moving, still] = validator.bodiesAlong(pair, stroke);
                if (gap && core::firstWithin(moving, still, 0.999 * *gap, {0, 1}) && grazed.insert(pair.other).second)
                    _verdict.faults.push_back({Kind::Strike,
                                               name(pair.by) + " comes within the clearance of " + name(pair.other),
                                               pair.other});
            }
        }
    }

    void checkJoints() {
        std::set<ComponentId> holders;
        const Breakdown& parts = _shop.product().breakdown();
        for (const ComponentId part : _step.parts) holders.insert(jointHolderOf(parts, part));
        for (const ComponentId holder : holders) {
            // A joint inside what moves is carried along.
            const bool isFixed = parts[holder].attributes.motion.value_or(Mobility()).kind == Mobility::Kind::Fixed;
            if (!isFixed && holder != jointHolderOf(parts, _step.component)) continue;
            const auto objection = Joint(_shop.product(), holder).objectionTo(_strokes, _shop.procedure().tolerance);
            if (!objection) continue;
            _verdict.faults.push_back({Kind::Motion, name(holder) + ' ' + *objection});
            break;
        }
    }

    void checkTool(const HandTool& tool) {
        const ToolAccess& access =
            _verdict.access.emplace(toolAccessOf(*_shop.procedure().product, _step.component, _shop.absent(), tool));
        if (access.usable) return;
        StepFault fault{Kind::Tool, "The " + tool.name};
        if (access.swing == 0) {
            fault.text += " does not fit on " + name(_step.component);
        } else if (!access.reaches) {
            fault.text += " cannot get to " + name(_step.component);
        } else {
            fault.text += " swings by " + std::to_string(std::lround(access.swing)) + " degrees on " +
                          name(_step.component) + ", and needs " +
                          std::to_string(std::lround(access.tool.leastSwing.value_or(0)));
        }
        for (const ComponentId blocker : access.blockers) {
            fault.text += (fault.other ? ", " : "; in its way: ") + name(blocker);
            fault.other = fault.other.value_or(blocker);
        }
        _verdict.faults.push_back(fault);
    }

    Shop& _shop;
    Replay _replay;
    const ProcedureStep& _step;
    std::vector<Stroke> _strokes;
    StepVerdict _verdict;
};

} // namespace

ProcedureVerdict verifyProcedure(const Procedure& procedure, const AnalysisMonitor& monitor) {
    Shop shop(procedure);
    if (procedure.steps.empty()) throw Error("the procedure has no steps, so there is nothing to verify");
    const core::Workers::Use use(shop.product().workers());
    ProcedureVerdict verdict{procedure, true, {}};
    Replay carried = shop.start();
    for (std::size_t index = 0; index < procedure.steps.size(); ++index) {
        if (monitor.onProgress && !monitor.onProgress({"verifying step", index, procedure.steps.size()}))
            throw AnalysisCancelled("the verification was cancelled");
        const ProcedureStep& step = procedure.steps[index];
        StepVerdict& own = verdict.steps.emplace_back(StepCheck(shop, carried, step).run());
        const std::vector<bool> needed = prerequisitesOf(procedure, index);
        if (own.faults.empty() && !std::ranges::all_of(needed, std::identity())) {
            Replay soonest = shop.start();
            for (std::size_t earlier = 0; earlier < index; ++earlier) {
                if (needed[earlier]) soonest.pass(procedure.steps[earlier]);
            }
            for (const StepFault& fault : StepCheck(shop, soonest, step).run().faults)
                own.faults.push_back(
                    {Kind::Order, fault.text + " if this step is done as soon as the order allows", fault.other});
        }
        verdict.passed = verdict.passed && own.faults.empty();
        carried.pass(step);
    }
    return verdict;
}

std::string promptOf(const Procedure& procedure, std::size_t step) {
    if (!procedure.product || step >= procedure.steps.size())
        throw Error("the procedure has no step " + std::to_string(step));
    const ProcedureStep& one = procedure.steps[step];
    const Breakdown& parts = procedure.product->breakdown();
    const auto others =
        std::ranges::count_if(one.parts, [&](ComponentId part) { return !parts.isIn(part, one.component); });
    if (!one.prompt.empty()) return one.prompt;
    return std::array{"Take out ", "Open ", "Refit ", "Close "}.at(static_cast<std::size_t>(one.action)) +
           nameOf(parts, one.component) + (others > 0 ? " with " + std::to_string(others) + " more" : "");
}

} // namespace osgcollide
