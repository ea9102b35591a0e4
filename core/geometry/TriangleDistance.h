#pragma once

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

struct PointPair {
    Vec3 onA;
    Vec3 onB;

    double squaredDistance() const { return (onB - onA).squaredNorm(); }
};

/// The closest points of two triangles that are apart or only touch. If they cross, the result is the closest
/// pair of points on an edge of each, or on a corner and a face.
PointPair closestPointsApart(const Triangle& a, const Triangle& b);

Vec3 closestPoint(const Triangle& triangle, const Vec3& point);

} // namespace osgcollide::core
