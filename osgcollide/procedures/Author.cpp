#include "osgcollide/procedures/Author.h"

#include "nodevisitors/Convert.h"

#include <numeric>

namespace osgcollide::procedures {

Author::Author(Shop& shop, Procedure& procedure, Lesson::Status& status)
    : _shop(shop), _procedure(procedure), _status(status), _replay(shop.start()) {
    settle();
}

void Author::settle() {
    _hand.reset();
    _status = {Lesson::Mode::Authoring};
    _status.done.assign(_procedure.steps.size(), true);
    _replay = _shop.start();
    for (const ProcedureStep& step : _procedure.steps) _replay.pass(step);
    _replay.turnTo(std::nullopt);
    _shop.arrange(_replay.present());
    showPresent(_replay, _status);
}

bool Author::refuse(const std::string& message) {
    _status.message = message;
    return false;
}

std::vector<std::size_t> Author::lastSteps() const {
    std::vector<std::size_t> last(_procedure.steps.size());
    std::iota(last.begin(), last.end(), 0);
    for (const ProcedureStep& step : _procedure.steps) {
        for (const std::size_t earlier : step.after) std::erase(last, earlier);
    }
    return last;
}

bool Author::take(ComponentId part, const Vec3& grip) {
    const Breakdown& parts = _shop.product().breakdown();
    if (!_hand || !std::ranges::binary_search(_hand->step().parts, part)) {
        settle();
        ProcedureStep step;
        step.component = jointHolderOf(parts, part);
        const Mobility::Kind kind = parts[part].attributes.motion.value_or(Mobility()).kind;
        if (kind == Mobility::Kind::Fixed) return refuse(nameOf(parts, part) + " is declared as fixed");
        if (!_status.present[part] || _replay.isOpen(part)) return refuse(nameOf(parts, part) + " is not in its seat");
        if (kind == Mobility::Kind::Hinge) step.action = ProcedureStep::Action::Open;
        step.parts = _shop.product().partsOf(step.component, true);
        std::erase_if(step.parts, [&](ComponentId one) { return !_status.present[one] || _replay.isOpen(one); });
        _status.inHand = step.parts;
        _hand.emplace(_shop, std::move(step), std::vector<Stroke>());
    }
    _hand->take(grip);
    return true;
}

void Author::drag(const Ray& pointer) {
    if (!_hand) return;
    const std::optional<MovingPair> struck =
        _hand->drag(graph::toCore(pointer.origin), graph::toCore(pointer.direction).normalized());
    _status.struck = struck ? std::optional(struck->other) : std::nullopt;
}

void Author::undo() {
    if (!_hand && !_procedure.steps.empty()) _procedure.steps.pop_back();
    settle();
}

/// A part on a slide that is still seated has only been opened.
bool Author::keepStep() {
    ProcedureStep step = _hand ? _hand->step() : ProcedureStep();
    if (_hand) step.moves = _hand->moves();
    if (!_hand || step.moves.empty()) return refuse("First drag a part out of its seat");
    if (step.action == ProcedureStep::Action::Remove && _hand->touchesSeat()) {
        if (_shop.product().breakdown()[step.component].attributes.motion.value_or(Mobility()).kind !=
            Mobility::Kind::Slide)
            return refuse("The part is not yet clear of its seat");
        step.action = ProcedureStep::Action::Open;
    }
    step.after = lastSteps();
    _procedure.steps.push_back(std::move(step));
    settle();
    return true;
}

bool Author::planSteps(ComponentId component, const AnalysisMonitor& monitor) {
    settle();
    const Breakdown& parts = _shop.product().breakdown();
    const auto limit = static_cast<std::size_t>(PlanOptions().timeLimit);
    PlanResult plan;
    try {
        plan = _shop.plan(component, false, [&](double seconds) {
            if (monitor.onProgress &&
                !monitor.onProgress({"searching, second", static_cast<std::size_t>(seconds), limit}))
                throw AnalysisCancelled("The search was cancelled");
        });
    } catch (const Error& error) {
        return refuse(error.what());
    }
    const std::vector<std::size_t> last = lastSteps();
    const std::size_t known = _procedure.steps.size();
    for (ProcedureStep& step : plan.procedure.steps) {
        for (std::size_t& earlier : step.after) earlier += known;
        if (step.after.empty()) step.after = last;
        if (step.from) *step.from += known;
        _procedure.steps.push_back(std::move(step));
    }
    settle();
    if (plan.found) return true;
    std::string message = "No way was found for " + nameOf(parts, plan.stuck.front());
    for (const ComponentId& blocker : plan.blockers)
        message += (&blocker == plan.blockers.data() ? "; in the way: " : ", ") + nameOf(parts, blocker);
    return refuse(message);
}

/// The order is mirrored: a part goes back after all that had to wait for it to come out.
bool Author::addRefitting() {
    const std::size_t count = _procedure.steps.size();
    if (count == 0 || std::ranges::any_of(_procedure.steps, &ProcedureStep::returns))
        return refuse("That needs steps which take parts out, and none which put them back");
    const std::vector<std::size_t> last = lastSteps();
    for (std::size_t index = count; index-- > 0;) {
        const ProcedureStep out = _procedure.steps[index];
        const bool wasOpened = out.action == ProcedureStep::Action::Open;
        ProcedureStep back{
            out.component, out.parts, wasOpened ? ProcedureStep::Action::Close : ProcedureStep::Action::Refit,
            out.from,      {},        out.moves,
            out.tool};
        for (std::size_t later = count; later-- > index + 1;) {
            if (std::ranges::count(_procedure.steps[later].after, index) > 0)
                back.after.push_back(2 * count - 1 - later);
        }
        if (back.after.empty()) back.after = last;
        _procedure.steps.push_back(std::move(back));
    }
    settle();
    return true;
}

} // namespace osgcollide::procedures
