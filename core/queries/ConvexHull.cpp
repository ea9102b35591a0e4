// The hull is never built. GJK finds a plane that parts it from one triangle, by asking for its farthest vertex in a
// few directions. That plane then clears most of the other triangles too.

#include "core/queries/ConvexHull.h"

#include "core/geometry/Gjk.h"

namespace osgcollide::core {
namespace {

/// Calls `visit` with each triangle, less `origin`, until it says to stop.
Walk walkTriangles(const PosedBody& posed, const Vec3& origin, FunctionRef<Walk(const Triangle&)> visit) {
    Walk end = Walk::Continue;
    for (const Piece& piece : posed.body->pieces()) {
        const Affine placed = piece.mesh->vertexPose(posed.pose.shifted(-origin) * piece.local);
        piece.mesh->forEachTriangle([&](LeafOrderIndex index) {
            if (end == Walk::Continue) end = visit(placed(piece.mesh->triangleAt(index)));
        });
    }
    return end;
}

/// The vertex that is farthest along the direction, less `origin`.
Vec3 supportOf(std::span<const PosedBody> bodies, const Vec3& origin, const Vec3& direction) {
    std::vector<std::pair<double, const PosedBody*>> byReach;
    for (const PosedBody& posed : bodies) {
        const Box box = posed.pose.shifted(-origin)(posed.body->bounds());
        byReach.emplace_back(-direction.dot(box.center()) - direction.cwiseAbs().dot(box.sizes()) / 2, &posed);
    }
    std::sort(byReach.begin(), byReach.end());

    Vec3 support = Vec3::Zero();
    double farthest = -kInfinity;
    for (const auto& [negatedReach, posed] : byReach) {
        if (-negatedReach <= farthest) break;
        walkTriangles(*posed, origin, [&](const Triangle& triangle) {
            for (const Vec3& corner : triangle) {
                if (direction.dot(corner) > farthest) farthest = direction.dot(support = corner);
            }
            return Walk::Continue;
        });
    }
    return support;
}

} // namespace

bool isClearOfHull(std::span<const PosedBody> bodies, std::span<const PosedBody> others) {
    if (others.empty()) return true;
    const Vec3 origin = others.front().pose(others.front().body->bounds()).center();
    const Vec3 anyVertex = supportOf(others, origin, Vec3::UnitZ());

    std::vector<HalfSpace> known; // each holds the hull
    const auto test = [&](const Triangle& triangle) {
        const auto parts = [&](const HalfSpace& half) { return project(triangle, half.normal).min > half.offset; };
        if (std::any_of(known.rbegin(), known.rend(), parts)) return Walk::Continue;
        const std::optional<Vec3> gap = nearestToOrigin(triangle[0] - anyVertex, [&](const Vec3& direction) -> Vec3 {
            const auto isLower = [&](const Vec3& a, const Vec3& b) { return a.dot(direction) < b.dot(direction); };
            return *std::min_element(triangle.begin(), triangle.end(), isLower) - supportOf(others, origin, direction);
        });
        if (!gap) return Walk::Stop;
        known.push_back({*gap, gap->dot(supportOf(others, origin, *gap))});
        return Walk::Continue;
    };
    return std::all_of(bodies.begin(), bodies.end(),
                       [&](const PosedBody& posed) { return walkTriangles(posed, origin, test) == Walk::Continue; });
}

} // namespace osgcollide::core
