#pragma once

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

/// Whether the two share a point. Exact, for coplanar and zero-area triangles too.
bool trianglesMeet(const Triangle& a, const Triangle& b);

bool shareCorner(const Triangle& a, const Triangle& b);

} // namespace osgcollide::core
