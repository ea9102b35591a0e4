#include "osgcollide/world/Stepper.h"

#include "core/support/Workers.h"

#include <atomic>
#include <chrono>

namespace osgcollide {
namespace {

/// How many pairs are worth a thread.
constexpr std::size_t kPairGrain = 16;
/// How many times a thread comes back for more pairs, if all cost the same.
constexpr std::size_t kTurnsForEachThread = 32;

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

void Stepper::chooseCandidates(ObjectTable& objects, const StepSpan& span) {
    // An object that is not continuous itself can still run into one that is, so all that move are swept.
    const bool sweeps = objects.anyContinuous() && span.timePassed();
    objects.scene().findChangedPairs(sweeps ? std::optional(span.sweepTolerance) : std::nullopt, _overlapping);
    _candidates.clear();
    for (const core::IdPair& pair : _overlapping) {
        if (objects[pair.a].isTestedAgainst(objects[pair.b])) _candidates.push_back({pair, core::kNoIndex, {}});
    }
}

/// A pair that begins to touch costs a hundred times as much as one that stays in touch, so the threads take a few
/// pairs at a time from one queue.
void Stepper::testCandidates(const ObjectTable& objects, const StepSpan& span) {
    if (_eventsOfCandidates.size() < _candidates.size()) _eventsOfCandidates.resize(_candidates.size());
    const auto test = [&](Candidate& candidate, std::vector<ContactEvent>& events) {
        candidate.entry = _contacts.find(candidate.objects.a, candidate.objects.b);
        if (candidate.entry == core::kNoIndex)
            return testPair(objects, candidate.objects, span, {}, candidate.witness, events);
        PairContacts& contacts = _contacts[candidate.entry];
        contacts.lastTested = _stepNumber;
        testPair(objects, candidate.objects, span, contacts.begun, contacts.witness, events);
    };
    const core::Workers& workers = core::Workers::current();
    const std::size_t threads = std::clamp<std::size_t>(_candidates.size() / kPairGrain, 1, workers.count());
    const std::size_t length = 1 + _candidates.size() / (threads * kTurnsForEachThread);
    std::atomic<std::size_t> next = 0;
    workers.forEach(threads, 1, [&](std::size_t /*thread*/) {
        for (std::size_t begin = 0; (begin = next.fetch_add(length, std::memory_order_relaxed)) < _candidates.size();) {
            for (std::size_t index = begin; index < std::min(begin + length, _candidates.size()); ++index)
                test(_candidates[index], _eventsOfCandidates[index]);
        }
    });
}

void Stepper::endContacts(std::uint32_t entry) {
    std::vector<ContactEvent>& begun = _contacts[entry].begun;
    std::move(begun.begin(), begun.end(), std::back_inserter(_cutShort));
    _contacts.erase(entry);
}

void Stepper::endContactsOf(std::uint32_t object) {
    while (!_contacts.entriesOf(object).empty()) endContacts(_contacts.entriesOf(object).back());
}

void Stepper::forgetContacts(ObjectTable& objects) {
    for (const ObjectPair& pair : _contacts.sorted()) {
        if (_contacts.entriesOf(pair.a.index).empty()) continue;
        endContactsOf(pair.a.index);
        objects.noteChange(objects.at(pair.a));
    }
    _cutShort.clear();
}

/// It goes through the pairs in contact or through the objects that have changed, whichever is quicker.
void Stepper::endUntestedContacts(const core::Scene& scene) {
    if (4 * _contacts.sorted().size() < scene.changed().size()) {
        for (const auto& [a, b] : _contacts.sorted()) {
            const std::uint32_t entry = _contacts.find(a.index, b.index);
            if (entry == core::kNoIndex || _contacts[entry].lastTested == _stepNumber) continue;
            if (scene[a.index].changed || scene[b.index].changed) endContacts(entry);
        }
        return;
    }
    for (const std::uint32_t index : scene.changed()) {
        for (std::size_t position = _contacts.entriesOf(index).size(); position-- > 0;) {
            const std::uint32_t entry = _contacts.entriesOf(index)[position];
            if (_contacts[entry].lastTested != _stepNumber) endContacts(entry);
        }
    }
}

void Stepper::record(const ObjectTable& objects, const Candidate& candidate, std::vector<ContactEvent>& events) {
    if (events.empty()) return;
    const std::uint32_t index =
        candidate.entry != core::kNoIndex
            ? candidate.entry
            : _contacts.insert({objects[candidate.objects.a].id, objects[candidate.objects.b].id});
    PairContacts& contacts = _contacts[index];
    if (candidate.entry == core::kNoIndex) contacts.witness = candidate.witness;
    contacts.lastTested = _stepNumber;
    // No contact begins again in the step in which it ends.
    _ended.clear();
    for (ContactEvent& event : events) {
        if (event.type == ContactEvent::Type::Begin) {
            contacts.begun.push_back(event);
        } else {
            _ended.push_back(partsKeyOf(event));
        }
        _events.push_back(std::move(event));
    }
    if (!_ended.empty()) {
        std::sort(_ended.begin(), _ended.end());
        std::erase_if(contacts.begun, [&](const ContactEvent& begin) {
            return std::binary_search(_ended.begin(), _ended.end(), partsKeyOf(begin));
        });
    }
    events.clear();
    if (contacts.begun.empty()) _contacts.erase(index);
}

/// After the candidates have been tested, and before their events are recorded.
void Stepper::findImpacts(const ObjectTable& objects, const StepSpan& span, double tolerance) {
    _impacts.begin();
    for (std::size_t index = 0; index < _candidates.size() && span.timePassed(); ++index) {
        const Candidate& candidate = _candidates[index];
        _impacts.offer(objects, candidate.objects,
                       candidate.entry != core::kNoIndex || !_eventsOfCandidates[index].empty());
    }
    _impacts.find(objects, span, tolerance);
}

void Stepper::step(ObjectTable& objects, double time, const WorldOptions& options) {
    Stopwatch stopwatch;
    const StepSpan span{std::exchange(_lastTime, time).value_or(time), time, options.sweep.tolerance,
                        options.describeEvents, &_contacts.nearPairs()};
    ++_stepNumber;
    _statistics.refittedDrawables = objects.syncWithGraph();
    if (objects.anyContinuous() || options.impacts || options.nearMiss) objects.teleportWrapped();
    _statistics.graphSeconds = stopwatch.lap();

    chooseCandidates(objects, span);
    _statistics.broadPhaseSeconds = stopwatch.lap();

    testCandidates(objects, span);
    endUntestedContacts(objects.scene());
    if (options.impacts || options.nearMiss) findImpacts(objects, span, options.contactTolerance);
    _events.clear();
    for (ContactEvent& begin : _cutShort) _events.push_back(endOf(std::move(begin), time));
    _cutShort.clear();
    for (std::size_t index = 0; index < _candidates.size(); ++index)
        record(objects, _candidates[index], _eventsOfCandidates[index]);
    std::stable_sort(_events.begin(), _events.end(), [](const ContactEvent& left, const ContactEvent& right) {
        return std::tie(left.time, left.a.object, left.b.object) < std::tie(right.time, right.a.object, right.b.object);
    });
    _contacts.publish();
    if (options.nearMiss) _encounters.step(objects, time, _events, _impacts.impacts(), options);
    _manifolds.find(objects);

    _statistics.objects = objects.size();
    _statistics.changedObjects = objects.scene().changed().size();
    _statistics.candidatePairs = _candidates.size();
    _statistics.touchingPairs = _contacts.sorted().size();
    objects.settle();
    _statistics.narrowPhaseSeconds = stopwatch.lap();
    _statistics.totalSeconds =
        _statistics.graphSeconds + _statistics.broadPhaseSeconds + _statistics.narrowPhaseSeconds;
}

} // namespace osgcollide
