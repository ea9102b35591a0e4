#pragma once

#include "osgcollide/planning/Problem.h"

namespace osgcollide::planning {

/// Fills in all of the result but the procedure's source and product. `onProgress` is given the seconds that have
/// passed, a few times in each, and may throw to cancel.
PlanResult plan(const Access::ProductState& product, const PlanOptions& options,
                core::FunctionRef<void(double seconds)> onProgress);

} // namespace osgcollide::planning
