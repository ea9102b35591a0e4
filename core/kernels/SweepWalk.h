#pragma once

#include "core/kernels/UnitMap.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// A span of two meshes' motion, with time running from 0 to 1. In either mesh's vertex coordinates, the points of the
/// other that can reach it stay within `chordDeviation` of the straight line from their start to their end.
struct StraightSweep {
    std::array<const TriangleMesh*, 2> meshes; ///< By Role.
    std::array<Affine, 2> guestToHost;         ///< At the start and at the end.
    std::array<double, 2> chordDeviation;      ///< By Role.
};

namespace wide {

/// Visits every pair of triangles that may meet by the time `limit`, roughly earliest first. The visitor may lower
/// `limit` as it goes.
Walk walkSweptPairs(const StraightSweep& sweep, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit);

} // namespace wide
} // namespace osgcollide::core
