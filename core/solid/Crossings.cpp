#include "core/solid/Crossings.h"

#include "core/geometry/Predicates.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/kernels/TreeWalk.h"

namespace osgcollide::core {
namespace {

/// The side of the edge, seen along x, on which `point` is after an infinitesimal shift by (0, e, e^2).
int sideAfterShift(const Vec3& from, const Vec3& to, const Vec3& point) {
    if (const int side = turn(from, to, point, 0); side != 0) return side;
    if (from.z() != to.z()) return from.z() > to.z() ? 1 : -1;
    return to.y() > from.y() ? 1 : -1;
}

/// The facing of the triangle if the shifted ray crosses it, and otherwise 0.
int crossingAlongX(const Triangle& triangle, const Vec3& point) {
    const int winding = turn(triangle[0], triangle[1], triangle[2], 0);
    if (winding == 0) return 0;
    for (int i = 0; i < 3; ++i) {
        if (sideAfterShift(triangle[i], triangle[nextOfThree(i)], point) != winding) return 0;
    }
    return orientation(triangle[0], triangle[1], triangle[2], point) == -winding ? winding : 0;
}

/// A Fibonacci lattice and its opposites. It uses no trigonometric function, so it is the same with every C library.
std::vector<Vec3> spreadDirections() {
    constexpr int kPairs = 3 * kMostWaysOut / 2;
    const Eigen::Matrix2d byGoldenAngle{{-0.7373688780783197, -0.6754902942615238},
                                        {0.6754902942615238, -0.7373688780783197}};
    std::vector<Vec3> directions;
    Eigen::Vector2d around(0.96, 0.28);
    for (int pair = 0; pair < kPairs; ++pair) {
        const double height = (pair + 0.5) / kPairs;
        const Eigen::Vector2d level = std::sqrt(1 - height * height) * around;
        directions.emplace_back(level.x(), level.y(), height);
        directions.emplace_back(-level.x(), -level.y(), -height);
        around = byGoldenAngle * around;
    }
    return directions;
}

} // namespace

Walk walkCrossings(const TriangleMesh& mesh, const Vec3& point, FunctionRef<Walk(LeafOrderIndex, int facing)> visit) {
    const std::array<HalfSpace, 5> beam{{{-Vec3::UnitX(), -point.x()},
                                         {Vec3::UnitY(), point.y()},
                                         {-Vec3::UnitY(), -point.y()},
                                         {Vec3::UnitZ(), point.z()},
                                         {-Vec3::UnitZ(), -point.z()}}};
    return wide::walkRegion(mesh, beam, [&](LeafOrderIndex index) {
        const Triangle triangle = mesh.triangleAt(index);
        if (trianglesMeet(triangle, {point, point, point})) return visit(index, 0);
        const int facing = crossingAlongX(triangle, point);
        return facing == 0 ? Walk::Continue : visit(index, facing);
    });
}

std::span<const Vec3> probeDirections() {
    static const std::vector<Vec3> directions = spreadDirections();
    return directions;
}

} // namespace osgcollide::core
