#pragma once

#include "osgcollide/world/ObjectTable.h"
#include "osgcollide/world/PairTest.h"
#include "osgcollide/world/TouchTable.h"

namespace osgcollide {

/// Carries a world's contacts from one step to the next. Its lists are kept, so a steady step allocates nothing.
class Stepper {
public:
    void step(ObjectTable& objects, double time, double sweepTolerance);

    /// For an object that is about to be removed: its contacts end in the next step.
    void endTouchesOf(std::uint32_t object);
    /// Drops all contacts with no End events, and has their pairs tested in the next step.
    void forgetContacts(ObjectTable& objects);

    const std::vector<ContactEvent>& events() const { return _events; }
    const std::vector<ObjectPair>& touchingPairs() const { return _touches.sorted(); }
    const FrameStatistics& statistics() const { return _statistics; }

private:
    struct Trial {
        core::IdPair objects;
        std::uint32_t touch; ///< kNoIndex if they did not touch.
        core::BodyWitness witness;
    };

    static void coverSweeps(ObjectTable& objects, const StepSpan& span);
    void chooseTrials(ObjectTable& objects);
    void endUntestedTouches(const ObjectTable& objects);
    void endTouch(std::uint32_t touch);
    void record(const ObjectTable& objects, const Trial& trial, std::vector<ContactEvent>& events);

    TouchTable _touches;
    std::optional<double> _lastTime;
    std::uint64_t _stepNumber = 0;
    std::vector<core::IdPair> _candidates;
    std::vector<Trial> _trials;
    std::vector<std::vector<ContactEvent>> _eventsOfTrials;
    std::vector<ContactEvent> _cutShort; ///< Begin events of contacts that end without a test.
    std::vector<ContactEvent> _events;
    FrameStatistics _statistics;
};

} // namespace osgcollide
