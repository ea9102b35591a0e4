#pragma once

#include "core/mesh/MeshPair.h"

namespace osgcollide::core {

/// Whether two triangles share a point besides the corners that they share and the edge between two such. Two with the
/// same three corners do, unless they have no area. Exact.
bool meetBeyondSharedCorners(const Triangle& a, const Triangle& b);

/// The pairs of the mesh's own triangles that meet, sorted, the lower id first. Those that share a corner count only
/// with `neighbours`, and only if they meet somewhere else as well.
std::vector<TriangleIdPair> selfIntersections(const TriangleMesh& mesh, bool neighbours);

} // namespace osgcollide::core
