// The distance between two bodies along rigid motions. Both answers are swept: no moment is left out.

#pragma once

#include "core/body/MovingBody.h"

#include <optional>

namespace osgcollide::core {

struct Approach {
    double time;
    double distance;
    Vec3 pointOnB;
};

/// The first time in `span` at which the bodies are within `distance` of each other; never late.
std::optional<Approach> firstWithin(const MovingBody& a, const MovingBody& b, double distance, const Interval& span);

/// The share by which closestApproach may be above the least distance.
inline constexpr double kApproachPrecision = 1e-3;

/// Where the bodies come nearest, if that is nearer than `below`.
std::optional<Approach> closestApproach(const MovingBody& a, const MovingBody& b, double below);

/// No point of A moves faster than this, as B sees it.
double speedBound(const MovingBody& a, const MovingBody& b);

} // namespace osgcollide::core
