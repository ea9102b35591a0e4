// The depth is the overlap of two projections on the direction. Each starts as that of the sampled overlaps, and grows
// by the triangles that reach beyond it and are within the limit of a piece of the other body. So any two triangles
// that could meet after such a move are within the projections. A maximum does not depend on the order of a walk.

#include "core/queries/SeparatingPlane.h"

#include "core/queries/Dispatch.h"

namespace osgcollide::core {
namespace {

struct PosedMesh {
    const TriangleMesh& mesh;
    Affine toNear; ///< From vertex coordinates.

    PosedMesh(const Piece& piece, const Affine& bodyToNear)
        : mesh(*piece.mesh), toNear(piece.mesh->vertexPose(bodyToNear * piece.local)) {}
};

/// Raises `height` to the greatest height along `up` of the triangles that are within `reach` of the other mesh's
/// bounds. It stops once that is above `ceiling`.
Walk raiseHeight(const PosedMesh& own, const PosedMesh& other, double reach, const Vec3& up, double ceiling,
                 double& height) {
    const Box near = grown(relativePose(other.toNear, own.toNear)(Box(other.mesh.tree().bounds.cast<double>())),
                           reach * own.toNear.linear.inverse().norm());
    const Vec3 axis = own.toNear.linear.transpose() * up;
    const double base = up.dot(own.toNear.translation);
    std::array<HalfSpace, 7> region;
    for (int side = 0; side < 3; ++side) {
        region[side] = {Vec3::Unit(side), near.max()[side]};
        region[side + 3] = {-Vec3::Unit(side), -near.min()[side]};
    }
    region[6] = {-axis, base - height + reach};
    return walkRegion(own.mesh, region, [&](LeafOrderIndex index) {
        const Triangle triangle = own.mesh.triangleAt(index);
        if (overlap(boundsOf(triangle), near)) height = std::max(height, base + project(triangle, axis).max);
        return height > ceiling ? Walk::Stop : Walk::Continue;
    });
}

} // namespace

std::array<double, 2> sampledHeights(const OverlapSummary& overlaps, const Vec3& direction) {
    double heightA = -kInfinity;
    double heightB = -kInfinity;
    for (const OverlapSummary::Member& member : overlaps.sample()) {
        heightA = std::max(heightA, project(member.a, direction).max);
        heightB = std::max(heightB, -project(member.b, direction).min);
    }
    return {heightA, heightB};
}

std::optional<double> depthToSeparatingPlane(const BodyPair& pair, const OverlapSummary& overlaps,
                                             const Vec3& direction, double limit) {
    const std::array<double, 2> sampled = sampledHeights(overlaps, direction);
    double heightA = sampled[0];
    double heightB = sampled[1];
    if (heightA + heightB > limit) return std::nullopt;
    const Walk end = pair.walkPieces(limit, [&](const PiecePair& pieces) {
        const PosedMesh a(pair.a().pieces()[pieces.a], pair.aToNear());
        const PosedMesh b(pair.b().pieces()[pieces.b], pair.bToNear());
        if (raiseHeight(a, b, limit, direction, limit - heightB, heightA) == Walk::Stop) return Walk::Stop;
        return raiseHeight(b, a, limit, -direction, limit - heightA, heightB);
    });
    return end == Walk::Stop ? std::nullopt : std::optional(std::max(heightA + heightB, 0.0));
}

} // namespace osgcollide::core
