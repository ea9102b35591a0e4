#pragma once

#include "core/mesh/TriangleMesh.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// Visits the triangles that the point is on, with a `facing` of 0, and those that the ray from it along +x crosses,
/// with 1 if it leaves by their front and -1 if by their back. The point is in vertex coordinates. It is exact, and the
/// ray is shifted by an infinitesimal so that it meets no edge: crossings can be counted.
Walk walkCrossings(const TriangleMesh& mesh, const Vec3& point, FunctionRef<Walk(LeafOrderIndex, int facing)> visit);

/// Directions that are spread evenly over the sphere, and none of which is in a plane of the axes. Those that are next
/// to each other in the list are far apart.
std::span<const Vec3> probeDirections();

/// An open surface surrounds a point if no more than this many of the probe directions lead out, which is a third. A
/// flat sheet leaves at least half of them free, and a box without its lid leaves a sixth to a point at its middle.
inline constexpr int kMostWaysOut = 16;

} // namespace osgcollide::core
