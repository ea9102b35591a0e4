#pragma once

#include "core/geometry/Primitives.h"
#include "core/support/FunctionRef.h"

#include <optional>

namespace osgcollide::core {

/// The point of a convex set that is nearest to the origin, or nothing if the set holds or touches the origin.
/// `lowest` gives the point of the set that is lowest along a direction, and `start` is any point of the set.
///
/// The result always separates: the whole set has a positive product with it.
std::optional<Vec3> nearestToOrigin(const Vec3& start, FunctionRef<Vec3(const Vec3&)> lowest);

} // namespace osgcollide::core
