#include "osgcollide/procedures/Attempt.h"

#include "nodevisitors/Convert.h"

namespace osgcollide::procedures {

using Kind = StepFault::Kind;

void showPresent(const Replay& replay, Lesson::Status& status) {
    status.present.assign(replay.product().breakdown().components().size(), false);
    for (const auto& entry : replay.present()) status.present[entry.first] = true;
}

Attempt::Attempt(Shop& shop, Lesson::Status& status)
    : _shop(shop), _procedure(shop.procedure()), _status(status), _replay(shop.start()),
      _steps(_procedure.steps.size()) {
    for (std::size_t step = 0; step < _steps.size(); ++step)
        _prerequisites.push_back(prerequisitesOf(_procedure, step));
    settle();
}

/// The work is at the bench of the first step that is not done.
void Attempt::settle() {
    _hand.reset();
    _isHolding = _status.mayLetGo = false;
    _status.inHand.clear();
    _status.struck.reset();
    _replay = _shop.start();
    _status.done.assign(_steps.size(), false);
    for (const std::size_t step : _done) {
        _replay.pass(_procedure.steps[step]);
        _status.done[step] = true;
    }
    _status.next.clear();
    for (std::size_t step = 0; step < _steps.size(); ++step) {
        bool isReady = !_status.done[step] &&
                       (_status.next.empty() || _procedure.steps[step].from == _procedure.steps[_status.next[0]].from);
        for (std::size_t earlier = 0; earlier < step && isReady; ++earlier)
            isReady = _status.done[earlier] || !_prerequisites[step][earlier];
        if (isReady) _status.next.push_back(step);
    }
    if (!_status.next.empty()) _replay.turnTo(_procedure.steps[_status.next[0]].from);
    _status.isOver = _status.isOver || _status.next.empty();
    _shop.arrange(_replay.present());
    showPresent(_replay, _status);
}

/// The same fault counts once in a step, however often it is made.
void Attempt::blame(std::optional<std::size_t> step, StepFault fault) {
    _status.message = fault.text;
    std::vector<StepFault>& faults = step ? _steps[*step].faults : _faults;
    if (std::ranges::find(faults, fault.text, &StepFault::text) == faults.end()) faults.push_back(std::move(fault));
}

std::optional<StepFault> Attempt::objectionTo(std::size_t step) const {
    const ProcedureStep& own = _procedure.steps[step];
    if (const std::optional<ComponentId> fastener = fastenerOn(_replay, own.parts))
        return StepFault{Kind::Order, name(own.component) + " is held by " + name(*fastener), fastener};
    if (std::ranges::find(_status.next, step) == _status.next.end()) {
        const auto isNeeded = [&](std::size_t other) { return other < step && _prerequisites[step][other]; };
        const auto needed = std::ranges::find_if(_status.next, isNeeded);
        const std::size_t first = needed == _status.next.end() ? _status.next.front() : *needed;
        return StepFault{Kind::Order,
                         "It is too soon for " + name(own.component) + ". First: " + promptOf(_procedure, first),
                         _procedure.steps[first].component};
    }
    if (!own.tool || own.tool == _status.tool) return std::nullopt;
    return StepFault{Kind::Tool, name(own.component) + " needs the " + _procedure.tools[*own.tool].name +
                                     (_status.tool ? ", and not the " + _procedure.tools[*_status.tool].name : "")};
}

void Attempt::take(ComponentId part, const Vec3& grip) {
    _status.message.clear();
    const auto moves = [&](std::size_t step) { return std::ranges::binary_search(_procedure.steps[step].parts, part); };
    if (!_hand || !moves(_stepInHand)) {
        settle();
        std::size_t step = 0;
        while (step < _steps.size() && (_status.done[step] || !moves(step))) ++step;
        if (step == _steps.size()) return blame({}, {Kind::Order, name(part) + " is to stay where it is", part});
        if (std::optional<StepFault> objection = objectionTo(step)) return blame(step, std::move(*objection));

        Replay begun = _replay;
        const std::vector<Stroke> way = begun.begin(_procedure.steps[step]);
        _shop.arrange(begun.present());
        showPresent(begun, _status);
        _hand.emplace(_shop, _procedure.steps[step], way);
        _stepInHand = step;
        _status.inHand = _procedure.steps[step].parts;
    }
    _hand->take(grip);
    _isHolding = true;
}

void Attempt::drag(const Deed& deed) {
    if (!_isHolding || !_hand) return;
    const std::optional<MovingPair> struck =
        _hand->drag(graph::toCore(deed.point), graph::toCore(deed.direction).normalized());
    _status.struck = struck ? std::optional(struck->other) : std::nullopt;
    if (struck) blame(_stepInHand, {Kind::Strike, name(struck->by) + " strikes " + name(struck->other), struck->other});
    _status.mayLetGo = _hand->mayLetGo();
}

void Attempt::letGo() {
    _status.struck.reset();
    if (!std::exchange(_isHolding, false) || !_status.mayLetGo) return;
    const double seconds = _status.seconds - std::exchange(_stepBegan, _status.seconds);
    _steps[_stepInHand].seconds = seconds;
    if (const std::optional<double> limit = _procedure.steps[_stepInHand].timeLimit; limit && seconds > *limit)
        blame(_stepInHand,
              {Kind::Time, "The step took longer than its " + std::to_string(std::lround(*limit)) + " seconds"});
    _done.push_back(_stepInHand);
    settle();
}

void Attempt::apply(const Deed& deed) {
    if (_status.isOver) return;
    _status.seconds = std::max(_status.seconds, deed.time);
    if (_procedure.timeLimit && _status.seconds > *_procedure.timeLimit && _status.mode == Lesson::Mode::Examined) {
        _status.seconds = *_procedure.timeLimit;
        blame({}, {Kind::Time, "The time ran out"});
        _status.isOver = true;
        return settle();
    }
    switch (deed.kind) {
    case Deed::Kind::Tool:
        _status.tool = deed.tool;
        _status.message.clear();
        break;
    case Deed::Kind::Take:
        _isHolding = false;
        return take(deed.part, graph::toCore(deed.point));
    case Deed::Kind::Drag:
        return drag(deed);
    case Deed::Kind::LetGo:
        return letGo();
    case Deed::Kind::Undo:
        if (!_hand && !_done.empty()) _done.pop_back();
        _status.message.clear();
        return settle();
    case Deed::Kind::Finish:
        _status.isOver = true;
        return settle();
    case Deed::Kind::Start:
    case Deed::Kind::Wait:
        break;
    }
}

void Attempt::redo(const std::vector<Deed>& deeds) {
    const auto start =
        std::find_if(deeds.rbegin(), deeds.rend(), [](const Deed& deed) { return deed.kind == Deed::Kind::Start; });
    _status.mode = start != deeds.rend() && start->guided ? Lesson::Mode::Guided : Lesson::Mode::Examined;
    for (auto deed = start.base(); deed != deeds.end(); ++deed) apply(*deed);
}

ProcedureVerdict Attempt::verdict() const {
    constexpr double kPenalty = 10;
    constexpr double kPenaltyOfTime = 5;
    ProcedureVerdict verdict{
        _procedure, false, _steps, _faults, {}, _status.seconds, _status.mode == Lesson::Mode::Guided};
    double score =
        100.0 * static_cast<double>(_done.size()) / static_cast<double>(std::max<std::size_t>(_steps.size(), 1));
    const auto charge = [&](const std::vector<StepFault>& faults) {
        for (const StepFault& fault : faults) score -= fault.kind == Kind::Time ? kPenaltyOfTime : kPenalty;
    };
    charge(_faults);
    for (std::size_t step = 0; step < _steps.size(); ++step) {
        charge(_steps[step].faults);
        if (_status.done[step]) continue;
        verdict.steps[step].seconds.reset();
        verdict.steps[step].faults.push_back({Kind::Undone, "The step was not done"});
    }
    verdict.score = std::max(0.0, std::floor(score));
    verdict.passed = !_done.empty() && _done.size() == _steps.size() && score >= _procedure.passMark;
    return verdict;
}

} // namespace osgcollide::procedures
