// Closest points of two triangles. If they do not cross, some closest pair is on an edge of each, or is a corner and
// its foot on the other's face. All nine pairs of edges and six corners are tried. Each candidate is a blend of its own
// triangle's corners, so the result is a true pair of points even for slivers, and never too near by more than
// rounding.

#include "core/geometry/TriangleDistance.h"

#include <optional>

namespace osgcollide::core {
namespace {

double clampedRatio(double numerator, double denominator) {
    return numerator <= 0 ? 0 : (numerator >= denominator ? 1 : numerator / denominator);
}

/// One lane for each pair of edges, and one to spare.
constexpr int kEdgeLanes = 10;

/// Without branches, so that the compiler takes two pairs at a time. The first guess comes from cross products, which
/// keep their precision when the edges are nearly parallel.
PointPair closestOnEdges(const Triangle& a, const Triangle& b) {
    using Lanes = Eigen::Array<double, kEdgeLanes, 1>;
    using Vectors = std::array<Lanes, 3>;
    Vectors edgeA;
    Vectors edgeB;
    Vectors between;
    for (int axis = 0; axis < 3; ++axis) {
        const std::array p{a[0][axis], a[1][axis], a[2][axis]};
        const std::array q{b[0][axis], b[1][axis], b[2][axis]};
        for (int lane = 0; lane < kEdgeLanes; ++lane) {
            const int i = lane / 3 % 3;
            const int j = lane % 3;
            edgeA[axis][lane] = p[nextOfThree(i)] - p[i];
            edgeB[axis][lane] = q[nextOfThree(j)] - q[j];
            between[axis][lane] = q[j] - p[i];
        }
    }

    const auto dot = [](const Vectors& u, const Vectors& v) -> Lanes {
        return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    };
    const auto cross = [](const Vectors& u, const Vectors& v) -> Vectors {
        return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    };
    const auto plus = [](const Vectors& u, const Lanes& times, const Vectors& v) -> Vectors {
        return {u[0] + times * v[0], u[1] + times * v[1], u[2] + times * v[2]};
    };
    const auto ratio = [](const Lanes& numerator, const Lanes& denominator) -> Lanes {
        return numerator.max(0).min(denominator) / denominator.max(std::numeric_limits<double>::min());
    };

    const Vectors across = cross(edgeA, edgeB);
    const Lanes guess = ratio(dot(cross(between, edgeB), across), dot(across, across));
    const Lanes alongB = ratio(-dot(plus(between, -guess, edgeA), edgeB), dot(edgeB, edgeB));
    const Vectors toB = plus(between, alongB, edgeB);
    const Lanes alongA = ratio(dot(toB, edgeA), dot(edgeA, edgeA));
    const Vectors gap = plus(toB, -alongA, edgeA);

    int lane = 0;
    dot(gap, gap).minCoeff(&lane);
    const int i = lane / 3 % 3;
    const int j = lane % 3;
    return {a[i] + alongA[lane] * edgeOf(a, i), b[j] + alongB[lane] * edgeOf(b, j)};
}

/// The foot of `point` if it lies within the face. As a blend of the corners, it is on even a sliver.
std::optional<Vec3> footOnFace(const Vec3& point, const Triangle& face, const Vec3& normal) {
    Vec3 weights;
    for (int i = 0; i < 3; ++i) {
        const int from = nextOfThree(i);
        weights[i] = edgeOf(face, from).cross(point - face[from]).dot(normal);
    }
    const double sum = weights.sum();
    if (weights.minCoeff() < 0 || !(sum > 0)) return std::nullopt;
    return face[0] + weights[1] / sum * (face[1] - face[0]) + weights[2] / sum * (face[2] - face[0]);
}

} // namespace

PointPair closestPointsApart(const Triangle& a, const Triangle& b) {
    PointPair best = closestOnEdges(a, b);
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
