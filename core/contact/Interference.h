#pragma once

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

/// Where a motion makes two parts interfere, in the world.
struct Interference {
    double time;      ///< When they pass their allowance.
    double touchTime; ///< When the surfaces came into touch at that place, which is no later.
    Vec3 point;
    Vec3 normal; ///< From A toward B; zero if they interfere from the start.
};

} // namespace osgcollide::core
