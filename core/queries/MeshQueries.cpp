#include "core/queries/MeshQueries.h"

#include "core/queries/Dispatch.h"
#include "core/solid/Crossings.h"

namespace osgcollide::core {

Walk visitRayCrossings(const TriangleMesh& mesh, const Affine& pose, const RayQuery& ray, const double& limit,
                       FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    return visitRayCrossings(mesh, VertexFrame(mesh, pose)(ray), ray.cullBackFaces, limit, visit);
}

Walk visitRayCrossings(const TriangleMesh& mesh, const LocalRay& ray, bool cullBackFaces, const double& limit,
                       FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    if (!cullBackFaces) return walkRay(mesh, ray, limit, visit);
    return walkRay(mesh, ray, limit, [&](LeafOrderIndex index, const RayCrossing& crossing) {
        return crossing.facing < 0 ? Walk::Continue : visit(index, crossing);
    });
}

void findNearestCrossing(const TriangleMesh& mesh, RaySearch& search) {
    if (!hasReferenceTree(mesh)) return wide::findNearestCrossing(mesh, search);
    const auto offer = [&](LeafOrderIndex index, const RayCrossing& crossing) {
        search.nearest.offer(mesh, index, crossing);
        return Walk::Continue;
    };
    visitRayCrossings(mesh, search.ray, search.cullBackFaces, search.nearest.enters, offer);
}

void findNearestCrossings(const TriangleMesh& mesh, std::span<RaySearch> searches) {
    if (!hasReferenceTree(mesh)) return wide::findNearestCrossings(mesh, searches);
    for (RaySearch& search : searches) findNearestCrossing(mesh, search);
}

Vec3 frontNormal(const TriangleMesh& mesh, const Affine& pose, LeafOrderIndex index) {
    const Triangle triangle = mesh.triangleAt(index);
    if (pose.isShift()) return areaNormal(triangle).normalized();
    const Vec3 normal =
        pose.direction(triangle[1] - triangle[0]).cross(pose.direction(triangle[2] - triangle[0])).normalized();
    return pose.linear.determinant() < 0 ? -normal : normal;
}

Walk visitTouching(const TriangleMesh& mesh, const Affine& pose, const Volume& volume,
                   FunctionRef<Walk(LeafOrderIndex)> visit) {
    const Affine toVolume = mesh.vertexPose(relativePose(pose, volume.frame()));
    thread_local std::vector<HalfSpace> region; // walkRegion has read it by the time that it visits
    volume.enclose(toVolume, region);
    return walkRegion(mesh, region, [&](LeafOrderIndex index) {
        return volume.touches(toVolume(mesh.triangleAt(index))) ? visit(index) : Walk::Continue;
    });
}

/// By the parity of the crossings of a ray along +x. The ray is perturbed symbolically, so it passes through no edge or
/// corner, and repeated triangles count once.
bool encloses(const TriangleMesh& mesh, const Vec3& point) {
    if (!mesh.tree().bounds.cast<double>().contains(point)) return false;
    std::vector<Triangle> crossed;
    const Walk end = walkCrossings(mesh, point, [&](LeafOrderIndex index, int facing) {
        if (facing == 0) return Walk::Stop;
        const Triangle triangle = withSortedCorners(mesh.triangleAt(index));
        if (std::find(crossed.begin(), crossed.end(), triangle) == crossed.end()) crossed.push_back(triangle);
        return Walk::Continue;
    });
    return end == Walk::Stop || crossed.size() % 2 == 1;
}

std::size_t enclosedSheets(const TriangleMesh& outer, const Affine& outerPose, const TriangleMesh& inner,
                           const Affine& innerPose) {
    const Affine toOuter = inner.vertexPose(relativePose(innerPose, outerPose)).shifted(-outer.origin());
    if (!toOuter(Box(inner.tree().bounds.cast<double>())).intersects(outer.tree().bounds.cast<double>())) return 0;
    const std::vector<Vec3>& corners = inner.topology().sheetCorners;
    return static_cast<std::size_t>(std::count_if(
        corners.begin(), corners.end(), [&](const Vec3& corner) { return encloses(outer, toOuter(corner)); }));
}

} // namespace osgcollide::core
