#pragma once

#include "core/body/BodyPair.h"
#include "core/geometry/TriangleDistance.h"

#include <vector>

namespace osgcollide::core {

using PartsFilter = FunctionRef<bool(const Parts&)>;

/// Two triangles that are apart, in the near coordinates of their BodyPair.
struct NearTriangles {
    Triangle a;
    Triangle b;
    PointPair closest;
    double distance;
    PiecePair pieces;
    TriangleIdPair ids;
    std::array<LeafOrderIndex, 2> indices; ///< In the meshes of A and B.

    /// Unit length, from A toward B.
    Vec3 direction() const { return (closest.onB - closest.onA) / distance; }
};

/// Lists all triangles of wanted parts that are within `limit` of each other, in no fixed order. It stops, and returns
/// false, at two that meet or are nearer than `least`. It is quickest with the larger body as A.
bool listNearTriangles(const BodyPair& pair, PartsFilter wanted, double least, double limit,
                       std::vector<NearTriangles>& list);

} // namespace osgcollide::core
