#pragma once

// Questions about one posed mesh.

#include "core/geometry/InverseTurn.h"
#include "core/geometry/Volume.h"
#include "core/kernels/RayWalk.h"
#include "core/mesh/TriangleMesh.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

struct RayQuery {
    Vec3 origin;
    Vec3 direction;
    bool cullBackFaces = false;
};

/// Maps rays into the vertex coordinates of a posed mesh. Their parameters stay the same.
class VertexFrame {
public:
    VertexFrame(const TriangleMesh& mesh, const Affine& pose) : _inverse(pose), _origin(pose(mesh.origin())) {}

    EIGEN_ALWAYS_INLINE LocalRay operator()(const RayQuery& ray) const {
        return {_inverse(ray.origin - _origin), _inverse(ray.direction)};
    }

private:
    InverseTurn _inverse;
    Vec3 _origin;
};

/// Visits each triangle that the ray meets up to the parameter `limit`, which the visitor may lower. The crossing's
/// facing is as seen in the world, with a mirrored pose keeping a mesh's outside its outside.
Walk visitRayCrossings(const TriangleMesh& mesh, const Affine& pose, const RayQuery& ray, const double& limit,
                       FunctionRef<Walk(LeafOrderIndex index, const RayCrossing&)> visit);
/// The same, for a ray in vertex coordinates.
Walk visitRayCrossings(const TriangleMesh& mesh, const LocalRay& ray, bool cullBackFaces, const double& limit,
                       FunctionRef<Walk(LeafOrderIndex index, const RayCrossing&)> visit);

/// As the kernels of these names, on the mesh's own kind of tree.
void findNearestCrossing(const TriangleMesh& mesh, RaySearch& search);
void findNearestCrossings(const TriangleMesh& mesh, std::span<RaySearch> searches);

/// The unit normal of a triangle in the world, on the side from which it is wound anticlockwise before the pose.
/// Zero if it has no area.
Vec3 frontNormal(const TriangleMesh& mesh, const Affine& pose, LeafOrderIndex index);

/// Visits each triangle that touches the volume, in no fixed order.
Walk visitTouching(const TriangleMesh& mesh, const Affine& pose, const Volume& volume,
                   FunctionRef<Walk(LeafOrderIndex index)> visit);

/// Whether a point, in vertex coordinates, is on a mesh that is one closed shell, or inside it. Exact. It counts
/// crossings and needs no preparation; Solid answers for any mesh.
bool encloses(const TriangleMesh& mesh, const Vec3& point);

/// How many of `inner`'s connected sheets are in the solid of the closed mesh `outer`, which they must not meet.
std::size_t enclosedSheets(const TriangleMesh& outer, const Affine& outerPose, const TriangleMesh& inner,
                           const Affine& innerPose);

} // namespace osgcollide::core
