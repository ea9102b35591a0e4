#pragma once

#include "core/geometry/Motion.h"
#include "core/mesh/WideTree.h"

#include <span>

namespace osgcollide::core {

struct ClosedSurface {
    std::vector<Vec3> points;
    std::vector<Face> faces; ///< Wound outward. Each edge is shared by exactly two.
};

/// Roughly how many faces the envelope has for each square of its area whose side is the accuracy.
inline constexpr double kEnvelopeFacesPerSquare = 56;

/// A surface around all the places that the triangles pass through on these rigid motions, and around all that they
/// enclose. None of its points is farther than `accuracy` from such a place. There must be a triangle and a motion,
/// and the places must span less than 100,000 times the accuracy.
ClosedSurface sweptEnvelope(std::span<const Triangle> triangles, std::span<const Motion> motions, double accuracy);

} // namespace osgcollide::core
