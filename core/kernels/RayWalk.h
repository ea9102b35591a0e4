#pragma once

// One tree against rays, which are in the coordinates of its vertices or boxes.

#include "core/geometry/LocalRay.h"
#include "core/kernels/RayTree.h"
#include "core/mesh/TriangleMesh.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// The nearest crossing of a ray that has been found so far. Of equally near ones, it is that of the lowest TriangleId.
struct NearestCrossing {
    double enters; ///< The ray's parameter. Until one is found, it is the greatest that counts.
    LeafOrderIndex index = kNoLeafOrderIndex;
    int facing = 0; ///< As in RayCrossing.

    bool isFound() const { return index != kNoLeafOrderIndex; }

    /// Takes the crossing if it comes first.
    void offer(const TriangleMesh& mesh, LeafOrderIndex triangle, const RayCrossing& crossing) {
        if (crossing.enters < enters ||
            (crossing.enters == enters && (!isFound() || mesh.idAt(triangle) < mesh.idAt(index))))
            *this = {crossing.enters, triangle, crossing.facing};
    }
};

/// A ray, and its answer.
struct RaySearch {
    RaySearch(const LocalRay& local, bool cull, double limit) : ray(local), cullBackFaces(cull), nearest{limit} {}

    LocalRay ray;
    bool cullBackFaces;
    NearestCrossing nearest;
};

namespace wide {

/// Visits every triangle that the ray meets up to the parameter `limit`, roughly nearest first. The visitor may
/// lower `limit` as it goes.
Walk walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
             FunctionRef<Walk(LeafOrderIndex index, const RayCrossing&)> visit);

/// Sets the search's nearest crossing, if there is one within its limit.
void findNearestCrossing(const TriangleMesh& mesh, RaySearch& search);
/// The same for each search. The rays are interleaved, which hides the time that each waits for memory.
void findNearestCrossings(const TriangleMesh& mesh, std::span<RaySearch> searches);

/// Visits every box that the ray enters up to the parameter `limit`, as RayEntry has it, and perhaps a few others,
/// roughly nearest first. The visitor may lower `limit` as it goes.
Walk walkRay(const RayTree& tree, const Vec3& origin, const Vec3& direction, const double& limit,
             FunctionRef<Walk(std::uint32_t id)> visit);

} // namespace wide

} // namespace osgcollide::core
