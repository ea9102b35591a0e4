#pragma once

#include "core/body/BodyPair.h"
#include "core/body/MovingBody.h"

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

/// Visits the pieces that may come within `tolerance` of each other by the time `limit`, earliest first. The visitor
/// may lower `limit`.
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

/// How fast the two features' points at `point` approach each other along `normal`; zero if they recede.
double closingSpeed(const MovingBody& a, const MovingBody& b, const FeaturePair& features, double time,
                    const Vec3& point, const Vec3& normal);

} // namespace osgcollide::core
