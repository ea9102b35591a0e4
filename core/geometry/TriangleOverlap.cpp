#include "core/geometry/TriangleOverlap.h"

#include "core/geometry/Polygon.h"
#include "core/geometry/Rounding.h"
#include "core/geometry/TriangleDistance.h"

#include <cmath>

namespace osgcollide::core {
namespace {

/// A corner this near a plane counts as in it. A height takes about 8 u; the rest is a generous margin for the normal.
constexpr double kHeightRounding = 128 * kDoubleRounding;
/// A triangle that is narrower than this has no trustworthy normal. It is a choice, not a bound.
constexpr double kLeastWidthInSlacks = 1024;

double longestEdge(const Triangle& triangle) {
    return std::max({edgeOf(triangle, 0).norm(), edgeOf(triangle, 1).norm(), edgeOf(triangle, 2).norm()});
}

double width(const Triangle& triangle) {
    const double length = longestEdge(triangle);
    return length > 0 ? areaNormal(triangle).norm() / length : 0;
}

/// The share of `other` that lies in the plane of `face`, to within `slack`.
void cutByPlane(const Triangle& other, const Vec3& normal, const Vec3& onPlane, double slack, std::vector<Vec3>& cut) {
    std::array<double, 3> heights{};
    for (int i = 0; i < 3; ++i) {
        const double height = normal.dot(other[i] - onPlane);
        heights[i] = std::abs(height) <= slack ? 0 : height;
    }
    for (int i = 0; i < 3; ++i) {
        const double next = heights[nextOfThree(i)];
        if (heights[i] == 0) cut.push_back(other[i]);
        if (heights[i] * next < 0) cut.emplace_back(other[i] + heights[i] / (heights[i] - next) * edgeOf(other, i));
    }
}

} // namespace

void appendSharedSegments(const Triangle& a, const Triangle& b, std::vector<Segment>& segments) {
    const double widthA = width(a);
    const double widthB = width(b);
    const Triangle& face = widthA >= widthB ? a : b;
    const Triangle& other = widthA >= widthB ? b : a;
    const double slack = kHeightRounding * largestMagnitude(farthestCorner(boundsOf(a).merged(boundsOf(b))));

    thread_local std::vector<Vec3> shared;
    thread_local std::vector<Vec3> scratch;
    shared.clear();
    if (std::max(widthA, widthB) > kLeastWidthInSlacks * slack) {
        const Vec3 normal = areaNormal(face).normalized();
        cutByPlane(other, normal, face[0], slack, shared);
        const bool coplanar = shared.size() == 3;
        for (int i = 0; i < 3; ++i) {
            const Vec3 outward = edgeOf(face, i).cross(normal).normalized();
            clipPolygon(shared, {outward, outward.dot(face[i]) + slack}, scratch);
        }
        if (coplanar && !shared.empty()) {
            for (std::size_t i = 0; i < shared.size(); ++i)
                segments.push_back({shared[i], shared[(i + 1) % shared.size()]});
            return;
        }
    }
    if (shared.empty()) shared.push_back(closestPointsApart(a, b).onA);
    const auto farthestFrom = [&](const Vec3& from) {
        return *std::max_element(shared.begin(), shared.end(), [&](const Vec3& p, const Vec3& q) {
            return (p - from).squaredNorm() < (q - from).squaredNorm();
        });
    };
    const Vec3 end = farthestFrom(shared.front());
    segments.push_back({farthestFrom(end), end});
}

Vec3 sharedPoint(const Triangle& a, const Triangle& b) {
    thread_local std::vector<Segment> segments;
    segments.clear();
    appendSharedSegments(a, b, segments);
    Vec3 sum = Vec3::Zero();
    for (const Segment& segment : segments) sum += segment[0] + segment[1];
    return sum / static_cast<double>(2 * segments.size());
}

double exitDistance(const Triangle& a, const Triangle& b, const Vec3& direction) {
    // By the separating axis theorem (SAT), the triangles are apart once their projections on any axis are, and one of
    // these axes is the first to show it. Any axis gives an upper bound, so the two thresholds are choices, not bounds.
    constexpr double kLeastCosineSquared = 1e-18;
    constexpr double kParallelSineSquared = 1e-12;
    double exit = kInfinity;
    const auto tryAxis = [&](const Vec3& axis) {
        const double rate = axis.dot(direction);
        if (!(rate * rate > kLeastCosineSquared * axis.squaredNorm())) return;
        const Interval onA = project(a, axis);
        const Interval onB = project(b, axis);
        exit = std::min(exit, (rate > 0 ? onA.max - onB.min : onA.min - onB.max) / rate);
    };
    const Vec3 normalA = areaNormal(a);
    const Vec3 normalB = areaNormal(b);
    tryAxis(direction);
    tryAxis(normalA);
    tryAxis(normalB);
    const bool parallel =
        normalA.cross(normalB).squaredNorm() <= kParallelSineSquared * normalA.squaredNorm() * normalB.squaredNorm();
    const Vec3& plane = normalA.squaredNorm() > normalB.squaredNorm() ? normalA : normalB;
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) tryAxis(edgeOf(a, i).cross(edgeOf(b, j)));
        if (!parallel) continue;
        tryAxis(plane.cross(edgeOf(a, i)));
        tryAxis(plane.cross(edgeOf(b, i)));
    }
    return std::max(exit, 0.0);
}

} // namespace osgcollide::core
