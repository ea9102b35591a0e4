#pragma once

#include "core/manifold/NearTriangles.h"

namespace osgcollide::core {

/// The normals of the faces of contact, each given by the triangles at which that face is nearest. `sorted` has the
/// nearest triangles first, and points within `rounding` of each other count as one.
///
/// Of two near triangles, the direction of the closest points is a normal only where the distance between the whole
/// surfaces has a local minimum. At an inner edge it has none, since the next triangle comes nearer. That test needs no
/// adjacency, so it holds across T-junctions and between pieces. `isHidden` may turn a normal down for other reasons.
void findContactNormals(std::span<const NearTriangles* const> sorted, double rounding,
                        FunctionRef<bool(const NearTriangles&)> isHidden, std::vector<const NearTriangles*>& normals);

} // namespace osgcollide::core
