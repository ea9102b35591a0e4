#pragma once

#include "core/queries/OverlapSummary.h"

#include <optional>

namespace osgcollide::core {

/// How far the sampled triangles of A reach along the direction, and those of B against it. The sum is their overlap.
std::array<double, 2> sampledHeights(const OverlapSummary& overlaps, const Vec3& direction);

/// How far B must move along the unit `direction` for a plane across it to part the bodies wherever they are near each
/// other, if that is at most `limit`. Any longer move up to `limit` is clear.
///
/// It takes time linear in the triangles at the plane. An intersection test takes quadratic time to find that two fans
/// are a hair apart, since no box parts their hubs.
std::optional<double> depthToSeparatingPlane(const BodyPair& pair, const OverlapSummary& overlaps,
                                             const Vec3& direction, double limit);

} // namespace osgcollide::core
