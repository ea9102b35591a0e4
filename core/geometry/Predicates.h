#pragma once

// Orientation tests whose sign is exact for all finite doubles.

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

/// +1 if `point` is on the side of the plane that areaNormal({a, b, c}) points to, -1 if on the other, and 0
/// if the four are coplanar.
int orientation(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point);

/// The sign of the `axis` component of areaNormal({a, b, c}): the turn of the three seen along that axis.
int turn(const Vec3& a, const Vec3& b, const Vec3& c, int axis);

/// An axis along which the triangle is seen with some area, or -1 if it has none.
int viewingAxis(const Triangle& triangle);

} // namespace osgcollide::core
