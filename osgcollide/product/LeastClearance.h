#pragma once

#include "osgcollide/product/MotionValidator.h"

namespace osgcollide {

struct ClosestPass {
    MovingPair pair;
    double distance;
    double travel; ///< Of the moving parts' middle, from the start of the first stroke.
    core::Vec3 point;
};

/// Where the strokes bring the moving parts nearest to a part that they are not seated on, if there is any such part.
std::optional<ClosestPass> closestPass(const MotionValidator& validator, std::span<const Stroke> strokes);

} // namespace osgcollide
