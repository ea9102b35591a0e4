// The surrogate safety measures of two bodies, on their true shapes.
#pragma once

#include "core/traffic/Obstacles.h"
#include "core/traffic/Trail.h"

namespace osgcollide::core {

/// A body's route and another's, and the times at which they are to be measured.
struct Conflict {
    const Route& body;
    const Route& other;
    const Obstacles& obstacles;
    Vec3 supportedAt; ///< Where the body's centre was when the obstacles' supports were found.
    Interval window;
    double sweepTolerance;
};

/// The least time to collision (TTC) at the routes' points in the window, if that is less than `limit`. From each, both
/// bodies go on without turning, at the velocities that their centres had on the way there. A piece that
/// moves within its body has a velocity of its own.
std::optional<double> leastTimeToCollision(const Conflict& conflict, double limit);

/// The post-encroachment time (PET), if it is less than `limit`: the least time from one body's being somewhere to the
/// other's touching that place, which must happen in the window. It is too long by at most kEncroachmentPrecision.
std::optional<double> postEncroachmentTime(const Conflict& conflict, double limit);

inline constexpr double kEncroachmentPrecision = 0.01;

} // namespace osgcollide::core
