#include "core/queries/PartingDirections.h"

#include <Eigen/Eigenvalues>

namespace osgcollide::core {
namespace {

constexpr std::size_t kMostFaceNormals = 12;
constexpr std::size_t kMostPairsForEdges = 24;
constexpr double kSameAxisCosine = 1 - 1e-10;

struct WeightedAxis {
    Vec3 axis;
    double weight;
};

/// A point gets a little weight, so that a contact of points alone still has a centre.
double weightOf(const Segment& segment) {
    return (segment[1] - segment[0]).norm() + 1e-100;
}

/// Adds to the weight of the axis, which joins the list if it is new and there is room.
void tally(std::vector<WeightedAxis>& axes, const Vec3& direction, double weight) {
    constexpr std::size_t kRoom = 128;
    const Vec3 axis = direction.normalized();
    if (!(axis.squaredNorm() > 0.5)) return;
    const auto known = std::find_if(axes.rbegin(), axes.rend(), [&](const WeightedAxis& other) {
        return std::abs(other.axis.dot(axis)) > kSameAxisCosine;
    });
    if (known != axes.rend()) {
        known->weight += weight;
    } else if (axes.size() < kRoom) {
        axes.push_back({axis, weight});
    }
}

/// The axes of least and of greatest spread.
std::array<Vec3, 2> principalAxes(const Mat3& spread) {
    Eigen::SelfAdjointEigenSolver<Mat3> solver;
    solver.computeDirect(spread);
    return {solver.eigenvectors().col(0), solver.eigenvectors().col(2)};
}

bool crossesPlane(const Triangle& edges, int edge, const Triangle& plane) {
    const Vec3 normal = areaNormal(plane);
    return normal.dot(edges[edge] - plane[0]) * normal.dot(edges[nextOfThree(edge)] - plane[0]) <= 0;
}

} // namespace

Vec3 centreOf(std::span<const Segment> segments) {
    Vec3 sum = Vec3::Zero();
    double total = 0;
    for (const Segment& segment : segments) {
        sum += weightOf(segment) * 0.5 * (segment[0] + segment[1]);
        total += weightOf(segment);
    }
    return sum / total;
}

std::vector<Vec3> partingAxes(const Overlaps& overlaps) {
    const Vec3 centre = centreOf(overlaps.segments);
    std::vector<WeightedAxis> axes;
    Mat3 curveSpread = Mat3::Zero();
    std::array<Mat3, 2> normalSpread{Mat3::Zero(), Mat3::Zero()};
    for (const Overlap& overlap : overlaps.pairs) {
        double weight = 0;
        for (const Segment& segment : overlaps.segmentsOf(overlap)) {
            weight += weightOf(segment);
            for (const Vec3& end : segment)
                curveSpread += weightOf(segment) * (end - centre) * (end - centre).transpose();
        }
        for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 normal = areaNormal(side == 0 ? overlap.a : overlap.b).normalized();
            tally(axes, normal, weight);
            normalSpread[side] += weight * normal * normal.transpose();
        }
    }
    std::stable_sort(axes.begin(), axes.end(),
                     [](const WeightedAxis& p, const WeightedAxis& q) { return p.weight > q.weight; });
    axes.resize(std::min(axes.size(), kMostFaceNormals));
    tally(axes, principalAxes(curveSpread)[0], 0);
    for (const Mat3& spread : normalSpread) tally(axes, principalAxes(spread)[1], 0);

    for (std::size_t index = 0; overlaps.pairs.size() <= kMostPairsForEdges && index < overlaps.pairs.size(); ++index) {
        const Overlap& overlap = overlaps.pairs[index];
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j < 3; ++j) {
                if (crossesPlane(overlap.a, i, overlap.b) && crossesPlane(overlap.b, j, overlap.a))
                    tally(axes, edgeOf(overlap.a, i).cross(edgeOf(overlap.b, j)), 0);
            }
        }
    }
    std::vector<Vec3> directions(axes.size());
    std::transform(axes.begin(), axes.end(), directions.begin(), [](const WeightedAxis& entry) { return entry.axis; });
    return directions;
}

} // namespace osgcollide::core
