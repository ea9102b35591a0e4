#pragma once

#include "core/queries/BodyQueries.h"
#include "osgcollide/world/ObjectTable.h"

namespace osgcollide {

class NearPairTable;

/// The time that a step covers, and how its pairs are tested.
struct StepSpan {
    double start;
    double end;
    double sweepTolerance;
    bool describesEvents;
    NearPairTable* nearPairs = nullptr; ///< If given, it spares the tests of pairs that are proved to stay apart.

    bool timePassed() const { return end > start; }
};

/// Appends the events of two objects for one step, in their order. `begun` holds their contacts from before. It
/// changes nothing but `witness`, `events` and their own entry in the NearPairTable, so pairs can be tested on any
/// thread.
void testPair(const ObjectTable& objects, const core::IdPair& pair, const StepSpan& span,
              std::span<const ContactEvent> begun, core::BodyWitness& witness, std::vector<ContactEvent>& events);

ContactEvent endOf(ContactEvent begin, double time);

/// Tells apart the contacts of two objects.
using PartsKey = std::pair<const void*, const void*>;
PartsKey partsKeyOf(const ContactEvent& event);

} // namespace osgcollide
