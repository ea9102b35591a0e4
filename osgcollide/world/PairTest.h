#pragma once

#include "core/queries/BodyQueries.h"
#include "osgcollide/world/ObjectTable.h"

namespace osgcollide {

/// The time that a step covers, and how its pairs are tested.
struct StepSpan {
    double start;
    double end;
    double sweepTolerance;
    bool describesEvents;

    bool timePassed() const { return end > start; }
};

/// Appends the events of two objects for one step, in their order. `begun` holds their contacts from before. It
/// changes nothing but `witness` and `events`, so pairs can be tested on any thread.
void testPair(const ObjectTable& objects, const core::IdPair& pair, const StepSpan& span,
              std::span<const ContactEvent> begun, core::BodyWitness& witness, std::vector<ContactEvent>& events);

ContactEvent endOf(ContactEvent begin, double time);

/// Tells apart the contacts of two objects.
using PartsKey = std::pair<const void*, const void*>;
PartsKey partsKeyOf(const ContactEvent& event);

} // namespace osgcollide
