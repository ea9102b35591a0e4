#pragma once

#include "core/body/Body.h"

namespace osgcollide::core {

/// The posed body's surface within the box, with triangles that leave it cut off there.
std::vector<Triangle> surfaceWithin(const Body& body, const Affine& pose, const Box& region);

/// The triangles' corners, each once, and points about `spacing` apart on their edges and faces.
std::vector<Vec3> samplesOf(std::span<const Triangle> triangles, double spacing);

} // namespace osgcollide::core
