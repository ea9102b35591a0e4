#pragma once

// One tree against a point or a convex region, in vertex coordinates.

#include "core/mesh/TriangleMesh.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core::wide {

/// Visits every triangle within `limit` of the point, and some others, roughly nearest first. Lengths are weighted
/// along each axis. The visitor may lower `limit` as it goes.
Walk walkNearPoint(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                   FunctionRef<Walk(LeafOrderIndex index)> visit);

/// Visits every triangle that reaches into all the half-spaces, and some others, in no fixed order.
Walk walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region,
                FunctionRef<Walk(LeafOrderIndex index)> visit);

} // namespace osgcollide::core::wide
