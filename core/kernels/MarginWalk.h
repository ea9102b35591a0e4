#pragma once

#include "core/kernels/OverlapWalk.h"

#include <optional>

namespace osgcollide::core {

/// Two meshes, of which the guest takes every pose that is a linear blend of two. Points of the two are *near* if their
/// offset is the sum of a vector within `margin` on each axis and one whose length is at most `distance`.
struct MeshCorridor {
    std::array<const TriangleMesh*, 2> meshes; ///< By Role.
    std::array<Affine, 2> guestToHost;         ///< Between vertex coordinates, at the two ends.
    Vec3 margin;                               ///< In the host's vertex coordinates.
    Mat3 toLengths;                            ///< From those to where lengths are measured.
    double distance;
};

namespace wide {

/// Visits every pair of triangles within `limit` of each other in the world, and a few others, and adds its tests to
/// `counts`. The visitor may lower `limit` as it goes. It gives up, and returns nothing, where walkNearPairs is the
/// quicker way to go on: for a limit that spans many triangles.
std::optional<Walk> walkWithinMargin(const MeshPair& pair, const double& limit,
                                     FunctionRef<Walk(const LeafOrderPair&)> visit, TestCounts& counts);

/// The same, but it may leave out the pairs whose ids are not below `idLimit`, which the visitor may lower too.
std::optional<Walk> walkLowWithinMargin(const MeshPair& pair, const double& limit, const TriangleIdPair& idLimit,
                                        FunctionRef<Walk(const LeafOrderPair&)> visit);

/// Whether it has proved that no points are ever near. Where two triangles may be, it calls `shorten`, which either
/// returns false or changes `corridor` so that what is near now was near before. It adds its tests to `counts`, and
/// fails once their effort passes `budget`.
bool proveClear(const MeshCorridor& corridor, FunctionRef<bool()> shorten, TestCounts& counts, std::uint64_t budget);

} // namespace wide
} // namespace osgcollide::core
