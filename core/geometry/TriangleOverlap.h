#pragma once

// Where two triangles that meet do so, and how far they are from being apart.

#include "core/geometry/Primitives.h"

#include <vector>

namespace osgcollide::core {

/// Appends what two meeting triangles share: the segment where they cross, the outline of a coplanar overlap,
/// or a point as a segment of no length. It appends at least one, and is accurate to rounding.
void appendSharedSegments(const Triangle& a, const Triangle& b, std::vector<Segment>& segments);

/// One point that two meeting triangles share.
Vec3 sharedPoint(const Triangle& a, const Triangle& b);

/// How far `b` must move along the unit `direction` to have left `a` behind.
double exitDistance(const Triangle& a, const Triangle& b, const Vec3& direction);

} // namespace osgcollide::core
