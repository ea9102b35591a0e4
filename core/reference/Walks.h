#pragma once

// The walks of core/kernels, with the same contracts, on reference trees. Only queries/Dispatch.h calls them.

#include "core/geometry/LocalRay.h"
#include "core/kernels/OverlapWalk.h"
#include "core/kernels/SweepWalk.h"
#include "core/kernels/TreeWalk.h"

namespace osgcollide::core::reference {

/// For the pairs whose ids are below `limit`. `counts` may be null.
Walk walkOverlaps(const MeshPair& pair, const TriangleIdPair& limit, FunctionRef<Walk(const LeafOrderPair&)> visit,
                  TestCounts* counts);
Walk walkNearPairs(const MeshPair& pair, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit);
Walk walkSweptPairs(const StraightSweep& sweep, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit);

Walk walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
             FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit);
Walk walkNearPoint(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                   FunctionRef<Walk(LeafOrderIndex)> visit);
Walk walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(LeafOrderIndex)> visit);

} // namespace osgcollide::core::reference
