#include "osgcollide/world/Stepper.h"
#include "core/support/Workers.h"

#include <chrono>

namespace osgcollide {
namespace {

/// How many pairs are worth a thread.
constexpr std::size_t kPairGrain = 16;

class Stopwatch {
public:
    /// Seconds since the last lap.
    double lap() {
        const auto start = std::exchange(_start, std::chrono::steady_clock::now());
        return std::chrono::duration<double>(_start - start).count();
    }

private:
    std::chrono::steady_clock::time_point _start = std::chrono::steady_clock::now();
};

} // namespace

/// An object that is not continuous itself can still run into one that is, so every mover's way is covered.
void Stepper::coverSweeps(ObjectTable& objects, const StepSpan& span) {
    if (!objects.anyContinuous() || !span.timePassed()) return;
    for (const std::uint32_t index : objects.changed()) {
        const Object& object = objects[index];
        if (!object.present || object.hasJumped()) continue;
        const core::Box way = core::grown(object.moving(true).sweptBounds().merged(object.bounds), span.sweepTolerance);
        objects.broadPhase().set(index, way, object.options.attribute, object.options.isStatic);
    }
}

void Stepper::chooseTrials(ObjectTable& objects) {
    objects.broadPhase().findPairs(_candidates);
    _trials.clear();
    for (const core::IdPair& pair : _candidates) {
        if (!objects[pair.a].isTestedAgainst(objects[pair.b])) continue;
        Trial& trial = _trials.emplace_back(Trial{pair, _touches.find(pair.a, pair.b), {}});
        if (trial.touch == core::kNoIndex) continue;
        _touches[trial.touch].lastTested = _stepNumber;
        trial.witness = _touches[trial.touch].witness;
    }
}

void Stepper::endTouch(std::uint32_t touch) {
    std::vector<ContactEvent>& begun = _touches[touch].begun;
    std::move(begun.begin(), begun.end(), std::back_inserter(_cutShort));
    _touches.erase(touch);
}

void Stepper::endTouchesOf(std::uint32_t object) {
    while (!_touches.touchesOf(object).empty()) endTouch(_touches.touchesOf(object).back());
}

void Stepper::forgetContacts(ObjectTable& objects) {
    for (const ObjectPair& pair : _touches.sorted()) {
        if (_touches.touchesOf(pair.a.index).empty()) continue;
        endTouchesOf(pair.a.index);
        objects.noteChange(objects.at(pair.a));
    }
    _cutShort.clear();
}

void Stepper::endUntestedTouches(const ObjectTable& objects) {
    for (const std::uint32_t index : objects.changed()) {
        for (std::size_t place = _touches.touchesOf(index).size(); place-- > 0;) {
            const std::uint32_t touch = _touches.touchesOf(index)[place];
            if (_touches[touch].lastTested != _stepNumber) endTouch(touch);
        }
    }
}

void Stepper::record(const ObjectTable& objects, const Trial& trial, std::vector<ContactEvent>& events) {
    if (trial.touch == core::kNoIndex && events.empty()) return;
    const std::uint32_t index = trial.touch != core::kNoIndex
                                    ? trial.touch
                                    : _touches.insert({objects[trial.objects.a].id, objects[trial.objects.b].id});
    Touch& touch = _touches[index];
    touch.witness = trial.witness;
    touch.lastTested = _stepNumber;
    for (ContactEvent& event : events) {
        if (event.type == ContactEvent::Type::Begin) {
            touch.begun.push_back(event);
        } else {
            std::erase_if(touch.begun, [&](const ContactEvent& begin) { return sameParts(begin, event); });
        }
        _events.push_back(std::move(event));
    }
    events.clear();
    if (touch.begun.empty()) _touches.erase(index);
}

void Stepper::step(ObjectTable& objects, double time, double sweepTolerance) {
    Stopwatch watch;
    const StepSpan span{std::exchange(_lastTime, time).value_or(time), time, sweepTolerance};
    ++_stepNumber;
    _statistics.refittedDrawables = objects.watch();
    _statistics.graphSeconds = watch.lap();

    coverSweeps(objects, span);
    chooseTrials(objects);
    endUntestedTouches(objects);
    _statistics.broadPhaseSeconds = watch.lap();

    if (_eventsOfTrials.size() < _trials.size()) _eventsOfTrials.resize(_trials.size());
    core::Workers::current().forEach(_trials.size(), kPairGrain, [&](std::size_t index) {
        Trial& trial = _trials[index];
        const std::span<const ContactEvent> begun =
            trial.touch == core::kNoIndex ? std::span<const ContactEvent>() : _touches[trial.touch].begun;
        testPair(objects[trial.objects.a], objects[trial.objects.b], span, begun, trial.witness,
                 _eventsOfTrials[index]);
    });
    _events.clear();
    for (ContactEvent& begin : _cutShort) _events.push_back(endOf(std::move(begin), time));
    _cutShort.clear();
    for (std::size_t index = 0; index < _trials.size(); ++index)
        record(objects, _trials[index], _eventsOfTrials[index]);
    std::stable_sort(_events.begin(), _events.end(), [](const ContactEvent& left, const ContactEvent& right) {
        return std::tie(left.time, left.a.object, left.b.object) < std::tie(right.time, right.a.object, right.b.object);
    });
    _touches.publish();

    _statistics.objects = objects.size();
    _statistics.changedObjects = objects.changed().size();
    _statistics.candidatePairs = _trials.size();
    _statistics.touchingPairs = _touches.sorted().size();
    objects.settle();
    _statistics.narrowPhaseSeconds = watch.lap();
    _statistics.totalSeconds =
        _statistics.graphSeconds + _statistics.broadPhaseSeconds + _statistics.narrowPhaseSeconds;
}

} // namespace osgcollide
