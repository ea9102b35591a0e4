#include "core/geometry/TriangleDistance.h"

#include <optional>

namespace osgcollide::core {
namespace {

double clampedRatio(double numerator, double denominator) {
    return numerator <= 0 ? 0 : (numerator >= denominator ? 1 : numerator / denominator);
}

/// The first guess comes from cross products, which keep their precision when the edges are nearly parallel.
PointPair closestOnEdges(const Vec3& startA, const Vec3& edgeA, const Vec3& startB, const Vec3& edgeB) {
    const Vec3 between = startB - startA;
    const Vec3 across = edgeA.cross(edgeB);
    const double guess = clampedRatio(between.cross(edgeB).dot(across), across.squaredNorm());
    const double alongB = clampedRatio((guess * edgeA - between).dot(edgeB), edgeB.squaredNorm());
    const double alongA = clampedRatio((between + alongB * edgeB).dot(edgeA), edgeA.squaredNorm());
    return {startA + alongA * edgeA, startB + alongB * edgeB};
}

/// The foot of `point` if it lies within the face. As a blend of the corners, it is on even a sliver.
std::optional<Vec3> footOnFace(const Vec3& point, const Triangle& face, const Vec3& normal) {
    Vec3 weights;
    for (int i = 0; i < 3; ++i) {
        const int from = nextOfThree(i);
        weights[i] = edgeOf(face, from).cross(point - face[from]).dot(normal);
        if (weights[i] < 0) return std::nullopt;
    }
    const double sum = weights.sum();
    if (!(sum > 0)) return std::nullopt;
    return face[0] + weights[1] / sum * (face[1] - face[0]) + weights[2] / sum * (face[2] - face[0]);
}

} // namespace

PointPair closestPointsApart(const Triangle& a, const Triangle& b) {
    PointPair best{a[0], b[0]};
    double bestSquared = best.squaredDistance();
    const auto offer = [&](const PointPair& pair) {
        const double squared = pair.squaredDistance();
        if (squared < bestSquared) {
            best = pair;
            bestSquared = squared;
        }
    };
    const Vec3 normalA = areaNormal(a);
    const Vec3 normalB = areaNormal(b);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) offer(closestOnEdges(a[i], edgeOf(a, i), b[j], edgeOf(b, j)));
        if (const auto foot = footOnFace(a[i], b, normalB)) offer({a[i], *foot});
        if (const auto foot = footOnFace(b[i], a, normalA)) offer({*foot, b[i]});
    }
    return best;
}

Vec3 closestPoint(const Triangle& triangle, const Vec3& point) {
    if (const auto foot = footOnFace(point, triangle, areaNormal(triangle))) return *foot;
    Vec3 best = triangle[0];
    for (int i = 0; i < 3; ++i) {
        const Vec3 edge = edgeOf(triangle, i);
        const Vec3 onEdge = triangle[i] + clampedRatio((point - triangle[i]).dot(edge), edge.squaredNorm()) * edge;
        if ((onEdge - point).squaredNorm() < (best - point).squaredNorm()) best = onEdge;
    }
    return best;
}

} // namespace osgcollide::core
