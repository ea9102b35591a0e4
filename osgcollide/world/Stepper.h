#pragma once

#include "osgcollide/world/ContactTable.h"
#include "osgcollide/world/EncounterStage.h"
#include "osgcollide/world/ImpactStage.h"
#include "osgcollide/world/ManifoldStage.h"
#include "osgcollide/world/ObjectTable.h"
#include "osgcollide/world/PairTest.h"

namespace osgcollide {

/// Carries a world's contacts from one step to the next.
///
/// A step syncs the objects with the scene graph, asks the scene for the overlapping pairs in which something has
/// changed, tests those candidates in parallel, and merges their events in a fixed order. A pair in which nothing has
/// changed keeps its contacts untested. A contact whose changed pair is no longer a candidate ends without a test.
/// All lists are kept, so a steady step allocates nothing.
class Stepper {
public:
    void step(ObjectTable& objects, double time, const WorldOptions& options);

    /// For an object that is about to be removed: its contacts end in the next step.
    void endContactsOf(std::uint32_t object);
    /// Drops all contacts with no End events, and has their pairs tested in the next step.
    void forgetContacts(ObjectTable& objects);

    const std::vector<ContactEvent>& events() const { return _events; }
    const std::vector<ImpactEvent>& impacts() const { return _impacts.impacts(); }
    const std::vector<Manifold>& manifolds() const { return _manifolds.manifolds(); }
    const std::vector<ObjectPair>& touchingPairs() const { return _contacts.sorted(); }
    EncounterStage& encounters() { return _encounters; }
    const EncounterStage& encounters() const { return _encounters; }
    const FrameStatistics& statistics() const { return _statistics; }

private:
    /// A pair of objects that gets a precise test in this step.
    struct Candidate {
        core::IdPair objects;
        std::uint32_t entry;       ///< In the ContactTable, or kNoIndex if they were apart.
        core::BodyWitness witness; ///< If they were apart.
    };

    void chooseCandidates(ObjectTable& objects, const StepSpan& span);
    void testCandidates(const ObjectTable& objects, const StepSpan& span);
    void endUntestedContacts(const core::Scene& scene);
    void findImpacts(const ObjectTable& objects, const StepSpan& span, double tolerance);
    void endContacts(std::uint32_t entry);
    void record(const ObjectTable& objects, const Candidate& candidate, std::vector<ContactEvent>& events);

    ContactTable _contacts;
    std::optional<double> _lastTime;
    std::uint64_t _stepNumber = 0;
    std::vector<core::IdPair> _overlapping;
    std::vector<Candidate> _candidates;
    std::vector<std::vector<ContactEvent>> _eventsOfCandidates;
    std::vector<ContactEvent> _cutShort; ///< Begin events of contacts that end without a test.
    std::vector<ContactEvent> _events;
    std::vector<PartsKey> _ended;
    ImpactStage _impacts;
    EncounterStage _encounters;
    ManifoldStage _manifolds;
    FrameStatistics _statistics;
};

} // namespace osgcollide
