#include "core/manifold/ContactNormals.h"

namespace osgcollide::core {
namespace {

/// Normals that are nearer than these make one face: 2.6 degrees, and more where that would give too many faces, as
/// for a shaft in its bore.
constexpr std::array kMergingCosines{0.999, 0.98, 0.87, 0.5};
constexpr std::size_t kMostFaces = 12;

bool isOnTriangle(const Vec3& point, const Triangle& triangle, double rounding) {
    return grown(boundsOf(triangle), rounding).contains(point) &&
           (closestPoint(triangle, point) - point).squaredNorm() <= rounding * rounding;
}

/// The distance between two triangles is convex, so it falls from any two of their points toward their closest ones.
bool hasNearerNeighbour(const NearTriangles& near, std::span<const NearTriangles* const> nearer, double rounding) {
    const double below = near.distance * (1 - 1e-9);
    return std::any_of(nearer.rbegin(), nearer.rend(), [&](const NearTriangles* other) {
        return other->distance < below && isOnTriangle(near.closest.onB, other->b, rounding) &&
               isOnTriangle(near.closest.onA, other->a, rounding);
    });
}

/// Whether the face has this normal already, or its two planes lie between the triangles.
bool isCoveredBy(const NearTriangles& face, const NearTriangles& near, double mergingCosine) {
    const Vec3 normal = face.direction();
    if (normal.dot(near.closest.onB - near.closest.onA) >= mergingCosine * near.distance) return true;
    const double slack = face.distance / 4;
    return project(near.a, normal).max <= normal.dot(face.closest.onA) + slack &&
           project(near.b, normal).min >= normal.dot(face.closest.onB) - slack;
}

} // namespace

void findContactNormals(std::span<const NearTriangles* const> sorted, double rounding,
                        FunctionRef<bool(const NearTriangles&)> isHidden, std::vector<const NearTriangles*>& normals) {
    for (const double cosine : kMergingCosines) {
        normals.clear();
        for (std::size_t index = 0; index < sorted.size() && normals.size() <= kMostFaces; ++index) {
            const NearTriangles& near = *sorted[index];
            const auto covers = [&](const NearTriangles* face) { return isCoveredBy(*face, near, cosine); };
            if (std::none_of(normals.begin(), normals.end(), covers) &&
                !hasNearerNeighbour(near, sorted.first(index), rounding) && !isHidden(near))
                normals.push_back(&near);
        }
        if (normals.size() <= kMostFaces) return;
    }
}

} // namespace osgcollide::core
