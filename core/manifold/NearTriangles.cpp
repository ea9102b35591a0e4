#include "core/manifold/NearTriangles.h"

#include "core/kernels/DistanceWalk.h"
#include "core/kernels/MarginWalk.h"
#include "core/manifold/PieceScreen.h"

namespace osgcollide::core {
namespace {

/// The usual case of a fine mesh over a coarse one: the triangle is all on one side of the face, and its nearest corner
/// is over it. The result has the foot first.
std::optional<PointPair> cornerOverFace(const Triangle& face, const Triangle& triangle) {
    const Vec3 normal = areaNormal(face);
    const Vec3 heights(normal.dot(triangle[0] - face[0]), normal.dot(triangle[1] - face[0]),
                       normal.dot(triangle[2] - face[0]));
    if (heights.minCoeff() <= 0 && heights.maxCoeff() >= 0) return std::nullopt;
    int nearest = 0;
    heights.cwiseAbs().minCoeff(&nearest);
    const Vec3& corner = triangle[nearest];
    for (int from = 0; from < 3; ++from) {
        if (edgeOf(face, from).cross(corner - face[from]).dot(normal) <= 0) return std::nullopt;
    }
    // The normal of a sliver is mostly rounding.
    const double square = normal.squaredNorm();
    if (square < 1e-12 * edgeOf(face, 0).squaredNorm() * edgeOf(face, 2).squaredNorm()) return std::nullopt;
    return PointPair{corner - heights[nearest] / square * normal, corner};
}

} // namespace

bool listNearTriangles(const BodyPair& pair, PartsFilter wanted, double least, double limit,
                       std::vector<NearTriangles>& list) {
    list.clear();
    const auto listPieces = [&](const PiecePair& pieces) {
        if (!wanted(pair.parts(pieces))) return Walk::Continue;
        const MeshPair meshes = pair.meshes(pieces);
        const std::array roles{meshes.roleOfA(), meshes.roleOfB()};
        const std::array toNear{meshes.hostToWorld(), meshes.hostToWorld() * meshes.guestToHost()}; // by Role
        const auto keep = [&](const LeafOrderPair& indices) {
            const Triangle a = toNear[roles[0]](meshes.mesh(roles[0]).triangleAt(indices[roles[0]]));
            const Triangle b = toNear[roles[1]](meshes.mesh(roles[1]).triangleAt(indices[roles[1]]));
            const std::optional<PointPair> over = cornerOverFace(a, b);
            const PointPair closest = over ? *over : closestPointsApart(a, b);
            const Vec3 gap = closest.onB - closest.onA;
            const double distance = gap.norm();
            // The closest points of triangles that cross do not separate them.
            if (distance < least || (!over && project(a, gap).max >= project(b, gap).min && meshes.meet(indices)))
                return Walk::Stop;
            if (distance <= limit)
                list.push_back(
                    {a, b, closest, distance, pieces, meshes.ids(indices), {indices[roles[0]], indices[roles[1]]}});
            return Walk::Continue;
        };
        const auto before = static_cast<std::ptrdiff_t>(list.size());
        TestCounts uncounted;
        if (const std::optional<Walk> walk = wide::walkWithinMargin(meshes, limit, keep, uncounted)) return *walk;
        list.erase(list.begin() + before, list.end());
        return wide::walkNearPairs(meshes, limit, keep);
    };
    if (pair.isOfSinglePieces()) return listPieces({0, 0}) == Walk::Continue;
    const Affine bToA = pair.bToA();
    const PieceScreen screen(pair.a(), pair.b(), {bToA, bToA},
                             limit * lengthWeights(pair.aToNear().linear).cwiseInverse());
    if (!screen.isUsable()) return pair.walkPieces(limit, listPieces) == Walk::Continue;
    return screen.forEachReaching([&](std::uint32_t a, std::uint32_t b) {
        return listPieces({a, b});
    }) == Walk::Continue;
}

} // namespace osgcollide::core
