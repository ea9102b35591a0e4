// The walks of core/kernels, with the same contracts, for meshes of any layout.
#pragma once

#include "core/kernels/OverlapWalk.h"
#include "core/kernels/SweepWalk.h"
#include "core/kernels/TreeWalk.h"

namespace osgcollide::core::generic {

/// For the pairs whose numbers are below `limit`. `counts` may be null.
Walk walkOverlaps(const MeshPair& pair, const NumberPair& limit, FunctionRef<Walk(const PlacePair&)> visit,
                  TestCounts* counts);
Walk walkNearPairs(const MeshPair& pair, const double& limit, FunctionRef<Walk(const PlacePair&)> visit);
Walk walkSweptPairs(const StraightSweep& sweep, const double& limit, FunctionRef<Walk(const PlacePair&)> visit);

Walk walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
             FunctionRef<Walk(std::uint32_t, const RayCrossing&)> visit);
Walk walkNearPoint(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                   FunctionRef<Walk(std::uint32_t)> visit);
Walk walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(std::uint32_t)> visit);

} // namespace osgcollide::core::generic
