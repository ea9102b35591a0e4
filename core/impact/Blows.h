#pragma once

#include "core/impact/Collider.h"
#include "core/queries/Impacts.h"

namespace osgcollide::core {

/// A blow at this time or later may be met again at the start of the next step. Only an earlier one can be such a
/// repeat, so no step depends on more than the one before it.
inline constexpr double kLateInStep = 0.25;

/// What else decides whether a touch of two bodies is a blow.
struct BlowContext {
    double tolerance; ///< The ceiling of the allowance.
    /// The other bodies that may carry A, or B. It is asked only for a touch that seems to be a blow.
    FunctionRef<std::vector<Collider>(bool ofA)> neighbours;
    /// The normals, from A to B, of the pair's blows late in the step before.
    std::span<const Vec3> normalsBefore = {};
};

/// Every blow between two bodies in one step, in the order of time: each touch in a new place or direction that has a
/// closing speed. It depends on the two motions and the context alone, and not on the order of the bodies.
std::vector<BodyImpact> blowsBetween(const Collider& a, const Collider& b, const BlowContext& context);

/// The first thing that stops A, which may already touch B. What A leaves or slides along does not, but anything that
/// it is driven into does, however gently, and so does ground.
std::optional<BodyImpact> firstObstruction(const Collider& a, const Collider& b, const BlowContext& context);

} // namespace osgcollide::core
