#pragma once

// Each of these gives the same bits for either order of the bodies, with the sides swapped and the normal reversed. Of
// touches at the same time, the lowest features are taken, by the larger body's first.

#include "core/body/MovingBody.h"
#include "core/queries/BodyQueries.h"

#include <optional>

namespace osgcollide::core {

/// The first touch of two moving bodies, in the world.
struct BodyImpact {
    double time;
    FeaturePair features;
    Vec3 point;
    Vec3 centre;         ///< Of all that touches at that time.
    Vec3 normal;         ///< From A to B.
    double closingSpeed; ///< Along the normal, in lengths for the whole motion.
};

/// Visits the pieces that may come within `tolerance` of each other by the time `limit`, roughly earliest first. The
/// visitor may lower `limit`.
void walkSweptPieces(const MovingBody& a, const MovingBody& b, double tolerance, const double& limit,
                     FunctionRef<void(const PiecePair&)> visit);

std::optional<BodyImpact> firstImpact(const MovingBody& a, const MovingBody& b, double tolerance);

/// The two halves of firstImpact, for finding the first among many. timeOfImpact gives the impact if it is no later
/// than `limit`, with a rough normal. withContactNormal then works out its normal, centre and closing speed.
std::optional<BodyImpact> timeOfImpact(const MovingBody& a, const MovingBody& b, double tolerance, double limit);
BodyImpact withContactNormal(const MovingBody& a, const MovingBody& b, BodyImpact impact, bool ofPartsOnly = false);

/// The first touch of each two parts that `wanted` accepts, in the order of the parts.
std::vector<BodyImpact> partImpacts(const MovingBody& a, const MovingBody& b, double tolerance,
                                    FunctionRef<bool(const Parts&)> wanted);

/// The first impact of any of these pairs of parts, which are in rising order.
std::optional<BodyImpact> firstImpactAmong(const MovingBody& a, const MovingBody& b, double tolerance,
                                           std::span<const Parts> among);

/// For bodies that have run into each other: the first impact of the parts in `meeting`, which are in rising order and
/// meet as `atEnd` has the bodies at time 1. Its point and features are those at time 1, and the larger body has
/// carried its centre on to then. It is nothing if those parts touched at the start, or if no impact was found on the
/// way.
std::optional<BodyImpact> arrivalImpact(const MovingBody& a, const MovingBody& b, double tolerance,
                                        std::span<const Parts> meeting, const BodyPair& atEnd,
                                        const BodyWitness& witness);

/// How fast the two features' points at `point` approach each other along `normal`; zero if they recede.
double closingSpeed(const MovingBody& a, const MovingBody& b, const FeaturePair& features, double time,
                    const Vec3& point, const Vec3& normal);

} // namespace osgcollide::core
