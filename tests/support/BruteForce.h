#pragma once

// The obvious slow answers: every triangle against every other, in world space, with no tree. The triangle tests
// that they use are held to the known answers and to rational arithmetic by tests of their own.

#include "core/geometry/Primitives.h"
#include "tests/support/Support.h"

namespace test {

using Triangles = std::vector<core::Triangle>;

/// `base` is taken off the pose's translation first, which keeps the result precise far from the origin.
Triangles trianglesOf(const Soup& soup, osg::Matrixd pose, const osg::Vec3d& base = {});

std::vector<TrianglePair> allMeeting(const Triangles& a, const Triangles& b);
double leastDistance(const Triangles& a, const Triangles& b);
double distanceTo(const Triangles& triangles, const osg::Vec3d& point);

/// The distances and numbers of the triangles that the ray crosses, nearest first, by Moeller and Trumbore's test.
std::vector<std::pair<double, std::uint32_t>> allCrossings(const Triangles& triangles, const Ray& ray);

} // namespace test
