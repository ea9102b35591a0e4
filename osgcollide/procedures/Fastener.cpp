// A shape that repeats three or more times about an axis has two equal second moments, both of its points and of its
// normals. The axis is the direction of the third. A nut can have three equal moments of one kind, so the kind that
// stands out more is taken.

#include "osgcollide/procedures/Fastener.h"

#include <Eigen/Eigenvalues>

namespace osgcollide::procedures {
namespace {

std::vector<core::Triangle> surfaceOf(const Access::ProductState& product, std::span<const ComponentId> parts) {
    std::vector<core::Triangle> triangles;
    for (const ComponentId part : parts) {
        for (const core::Piece& piece : product.bodyOf(part).body->pieces())
            piece.mesh->appendTriangles(piece.mesh->vertexPose(product[part].home * piece.local), triangles);
    }
    return triangles;
}

/// With how clearly it stands out, from 0 to 1.
std::pair<double, Vec3> oddAxisOf(const core::Mat3& moments) {
    Eigen::SelfAdjointEigenSolver<core::Mat3> solver;
    const Vec3 values = solver.computeDirect(moments).eigenvalues();
    const double lean = (values[2] - values[1]) - (values[1] - values[0]);
    return {values[2] > 0 ? std::abs(lean) / values[2] : 0, solver.eigenvectors().col(lean > 0 ? 2 : 0)};
}

} // namespace

std::pair<Vec3, Vec3> axisAndMiddleOf(const Access::ProductState& product, std::span<const ComponentId> parts) {
    const std::vector<core::Triangle> triangles = surfaceOf(product, parts);
    const Vec3 origin = triangles.at(0)[0];
    double total = std::numeric_limits<double>::min();
    Vec3 mean = Vec3::Zero();
    core::Mat3 ofPoints = core::Mat3::Zero();
    core::Mat3 ofNormals = core::Mat3::Zero();
    for (const core::Triangle& placed : triangles) {
        const core::Triangle triangle = core::shifted(placed, -origin);
        const Vec3 normal = core::areaNormal(triangle);
        const double area = normal.norm();
        const Vec3 sum = triangle[0] + triangle[1] + triangle[2];
        total += area;
        mean += area / 3 * sum;
        ofNormals += normal * normal.normalized().transpose();
        for (const Vec3& point : {sum, triangle[0], triangle[1], triangle[2]})
            ofPoints += area / 12 * point * point.transpose();
    }
    mean /= total;
    const auto byPoints = oddAxisOf(ofPoints / total - mean * mean.transpose());
    const auto byNormals = oddAxisOf(ofNormals);
    return {(byPoints.first > byNormals.first ? byPoints : byNormals).second.normalized(), origin + mean};
}

std::vector<Head> headsOf(const Access::ProductState& product, std::span<const ComponentId> parts) {
    constexpr double kWideOfRadius = 0.85; // a hexagon's flats are at 0.866
    const auto [axis, middle] = axisAndMiddleOf(product, parts);
    std::vector<std::pair<double, double>> profile; // radius and level
    for (const core::Triangle& triangle : surfaceOf(product, parts)) {
        for (const Vec3& point : triangle)
            profile.emplace_back((point - middle).cross(axis).norm(), (point - middle).dot(axis));
    }
    const double radius = std::ranges::max(profile).first;
    core::Interval whole{core::kInfinity, -core::kInfinity};
    core::Interval wide = whole;
    for (const auto& [distance, level] : profile) {
        whole = {std::min(whole.min, level), std::max(whole.max, level)};
        if (distance >= kWideOfRadius * radius) wide = {std::min(wide.min, level), std::max(wide.max, level)};
    }

    const std::array<Head, 2> ends{
        {{middle + wide.max * axis, axis, radius, wide.max - wide.min, whole.max - wide.max},
         {middle + wide.min * axis, -axis, radius, wide.max - wide.min, wide.min - whole.min}}};
    std::vector<Head> heads;
    for (std::size_t end = 0; end < 2; ++end) {
        if (ends[end].crown <= ends[1 - end].crown + (whole.max - whole.min) / 10) heads.push_back(ends[end]);
    }
    return heads;
}

} // namespace osgcollide::procedures
