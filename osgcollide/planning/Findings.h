// What is said about a plan once its search has ended.

#pragma once

#include "osgcollide/planning/Way.h"

namespace osgcollide::planning {

/// Puts the steps into the result, with what must precede each, the overlaps that it excuses, and remarks.
void describeSteps(const Bench& whole, std::span<const Step> steps, PlanResult& result);

/// How far a search has got with a mover that it has not freed.
struct Impasse {
    /// Of the steps that were found, those that bear on the mover: they clear its neighbours or its least blocked pull.
    std::vector<Step> steps;
    /// All that still blocks that pull, followed by what stops each of its other pulls first.
    std::vector<MoverId> blockers;
};
Impasse impasseOf(const Bench& bench, MoverId mover, std::span<const Step> steps);

} // namespace osgcollide::planning
