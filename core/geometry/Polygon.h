#pragma once

#include "core/geometry/Primitives.h"

#include <span>
#include <vector>

namespace osgcollide::core {

/// Cuts the convex `polygon` down to its share of the half-space. `scratch` only saves allocations.
void clipPolygon(std::vector<Vec3>& polygon, const HalfSpace& keep, std::vector<Vec3>& scratch);

/// The size - 2 triangles that cover a simple polygon, as indices into `outline` and wound as it is. A convex
/// polygon gives the fan from its first corner.
std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec3> outline);

/// The same for a polygon with holes, which may be wound either way. The outline comes first among the `corners`, and
/// each hole starts at one of the rising `holeStarts`. There are two triangles more for each hole.
std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec3> corners,
                                                      std::span<const std::uint32_t> holeStarts);

} // namespace osgcollide::core
