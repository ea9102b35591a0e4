#include "tests/support/BruteForce.h"

#include "core/geometry/TriangleDistance.h"
#include "core/geometry/TriangleIntersection.h"
#include "nodevisitors/Convert.h"

namespace test {

using graph::toCore;

Triangles trianglesOf(const Soup& soup, osg::Matrixd pose, const osg::Vec3d& base) {
    pose.setTrans(pose.getTrans() - base);
    Triangles triangles(soup.indices.size() / 3);
    for (std::size_t index = 0; index < soup.indices.size(); ++index)
        triangles[index / 3][index % 3] = toCore(osg::Vec3d(soup.vertices[soup.indices[index]]) * pose);
    return triangles;
}

std::vector<TrianglePair> allMeeting(const Triangles& a, const Triangles& b) {
    std::vector<TrianglePair> pairs;
    for (std::uint32_t i = 0; i < a.size(); ++i) {
        for (std::uint32_t j = 0; j < b.size(); ++j) {
            if (core::trianglesMeet(a[i], b[j])) pairs.push_back({i, j});
        }
    }
    return pairs;
}

double leastDistance(const Triangles& a, const Triangles& b) {
    double least = core::kInfinity;
    for (const core::Triangle& p : a) {
        for (const core::Triangle& q : b) {
            if (core::boundsOf(p).squaredExteriorDistance(core::boundsOf(q)) > least) continue;
            least = std::min(least, core::trianglesMeet(p, q) ? 0 : core::closestPointsApart(p, q).squaredDistance());
        }
    }
    return std::sqrt(least);
}

double distanceTo(const Triangles& triangles, const osg::Vec3d& point) {
    return leastDistance(triangles, {{toCore(point), toCore(point), toCore(point)}});
}

std::vector<std::pair<double, std::uint32_t>> allCrossings(const Triangles& triangles, const Ray& ray) {
    const core::Vec3 direction = toCore(ray.direction).normalized();
    std::vector<std::pair<double, std::uint32_t>> crossings;
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const auto& [a, b, c] = triangles[index];
        const core::Vec3 offset = toCore(ray.origin) - a;
        const double determinant = (b - a).dot(direction.cross(c - a));
        const double u = offset.dot(direction.cross(c - a)) / determinant;
        const double v = direction.dot(offset.cross(b - a)) / determinant;
        const double distance = (c - a).dot(offset.cross(b - a)) / determinant;
        if (u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 && distance <= ray.length)
            crossings.emplace_back(distance, index);
    }
    std::sort(crossings.begin(), crossings.end());
    return crossings;
}

} // namespace test
