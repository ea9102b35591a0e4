// By the separating axis theorem, the minimum translation of two convex polyhedra is along a face normal or across two
// edges. The candidates are therefore the normals of the faces that hold most of the curve of intersection and, in a
// small contact, the directions across edges that cross. For curved and finely cut surfaces, on which no single face is
// right, they also include the normal of the curve's own plane and the mean normal of each surface. No axis depends on
// winding.

#include "core/queries/CandidateAxes.h"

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

/// Adds to the weight of the axis, which joins the list if it is new.
void tally(std::vector<WeightedAxis>& axes, const Vec3& direction, double weight, double sameCosine = kSameAxisCosine) {
    const Vec3 axis = direction.normalized();
    if (!(axis.squaredNorm() > 0.5)) return;
    const auto known = std::find_if(axes.rbegin(), axes.rend(), [&](const WeightedAxis& other) {
        return std::abs(other.axis.dot(axis)) > sameCosine;
    });
    if (known != axes.rend()) {
        known->weight += weight;
    } else {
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

std::vector<Vec3> candidateAxes(const OverlapSummary& overlaps) {
    const std::span<const OverlapSummary::Member> sample = overlaps.sample();
    std::vector<WeightedAxis> axes;
    std::array<Mat3, 2> normalSpread{Mat3::Zero(), Mat3::Zero()};
    for (const OverlapSummary::Member& overlap : sample) {
        const double weight = overlaps.weightOf(overlap);
        for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 normal = areaNormal(side == 0 ? overlap.a : overlap.b).normalized();
            tally(axes, normal, weight);
            normalSpread[side] += weight * normal * normal.transpose();
        }
    }
    std::stable_sort(axes.begin(), axes.end(),
                     [](const WeightedAxis& p, const WeightedAxis& q) { return p.weight > q.weight; });
    axes.resize(std::min(axes.size(), kMostFaceNormals));
    // On a flat face of slivers, the curve's plane is far more precise than the normal of any one triangle.
    tally(axes, principalAxes(overlaps.spread())[0], 0, 1 - 1e-14);
    for (const Mat3& spread : normalSpread) tally(axes, principalAxes(spread)[1], 0);

    for (std::size_t index = 0; sample.size() <= kMostPairsForEdges && index < sample.size(); ++index) {
        const OverlapSummary::Member& overlap = sample[index];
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
