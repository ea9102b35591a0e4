#pragma once

#include "core/queries/Overlaps.h"

namespace osgcollide::core {

/// Unit directions, either way along which the shortest move that parts the triangles is likely to lie: normals of
/// the faces that hold most of the curve, of the curve's own plane, and of edges that cross.
std::vector<Vec3> partingAxes(const Overlaps& overlaps);

/// The middle of the segments, weighted by length.
Vec3 centreOf(std::span<const Segment> segments);

} // namespace osgcollide::core
