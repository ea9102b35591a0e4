#include "core/manifold/NearTriangles.h"

#include "core/kernels/DistanceWalk.h"
#include "core/kernels/MarginWalk.h"

namespace osgcollide::core {

bool listNearTriangles(const BodyPair& pair, PartsFilter wanted, double least, double limit,
                       std::vector<NearTriangles>& list) {
    list.clear();
    const auto listPieces = [&](const PiecePair& pieces) {
        if (!wanted(pair.parts(pieces))) return Walk::Continue;
        const MeshPair meshes = pair.meshes(pieces);
        const std::array roles{meshes.roleOfA(), meshes.roleOfB()};
        const auto keep = [&](const LeafOrderPair& indices) {
            const Triangle a = meshes.hostToWorld()(meshes.triangle(roles[0], indices));
            const Triangle b = meshes.hostToWorld()(meshes.triangle(roles[1], indices));
            const PointPair closest = closestPointsApart(a, b);
            const Vec3 gap = closest.onB - closest.onA;
            const double distance = gap.norm();
            // The closest points of triangles that cross do not separate them.
            if (distance < least || (project(a, gap).max >= project(b, gap).min && meshes.meet(indices)))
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
    return pair.walkPieces(limit, listPieces) == Walk::Continue;
}

} // namespace osgcollide::core
