// What is said about a plan once its search has ended.

#pragma once

#include "osgcollide/planning/Way.h"

namespace osgcollide::planning {

/// Puts the steps into the result, with what must precede each, the overlaps that it excuses, and remarks.
void describeSteps(const Bench& whole, std::span<const Step> steps, PlanResult& result);

/// All that blocks the mover's least blocked straight pull, followed by what stops each of its other pulls first. A
/// pull that nothing fixed blocks is preferred.
std::vector<MoverId> blockersInTheWayOf(const Bench& bench, MoverId mover, const Stage& stage);

} // namespace osgcollide::planning
