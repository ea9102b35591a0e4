#include "core/queries/MeshQueries.h"

#include "core/geometry/Predicates.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/queries/Dispatch.h"

namespace osgcollide::core {
namespace {

/// The side of the edge, seen along x, on which `point` is after an infinitesimal shift by (0, e, e^2).
int sideAfterShift(const Vec3& from, const Vec3& to, const Vec3& point) {
    if (const int side = turn(from, to, point, 0); side != 0) return side;
    if (from.z() != to.z()) return from.z() > to.z() ? 1 : -1;
    return to.y() > from.y() ? 1 : -1;
}

/// Whether the shifted ray from `point` along +x crosses the triangle. It meets no edge, so crossings can be counted.
bool crossedAlongX(const Triangle& triangle, const Vec3& point) {
    const int winding = turn(triangle[0], triangle[1], triangle[2], 0);
    if (winding == 0) return false;
    for (int i = 0; i < 3; ++i) {
        if (sideAfterShift(triangle[i], triangle[nextOfThree(i)], point) != winding) return false;
    }
    return orientation(triangle[0], triangle[1], triangle[2], point) == -winding;
}

} // namespace

LocalRay RayQuery::before(const Affine& pose) const {
    if (pose.isShift()) return {origin - pose.translation, direction};
    const Affine undo{pose.linear.inverse(), Vec3::Zero()};
    return {undo.direction(origin - pose.translation), undo.direction(direction)};
}

Walk visitRayCrossings(const TriangleMesh& mesh, const Affine& pose, const RayQuery& ray, const double& limit,
                       FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    const LocalRay local = pose.isShift() ? LocalRay(ray.origin - (pose.translation + mesh.origin()), ray.direction)
                                          : ray.before(mesh.vertexPose(pose));
    if (!ray.cullBackFaces) return walkRay(mesh, local, limit, visit);
    return walkRay(mesh, local, limit, [&](LeafOrderIndex index, const RayCrossing& crossing) {
        return crossing.facing < 0 ? Walk::Continue : visit(index, crossing);
    });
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
    const std::array<HalfSpace, 5> beam{{{-Vec3::UnitX(), -point.x()},
                                         {Vec3::UnitY(), point.y()},
                                         {-Vec3::UnitY(), -point.y()},
                                         {Vec3::UnitZ(), point.z()},
                                         {-Vec3::UnitZ(), -point.z()}}};
    std::vector<Triangle> crossed;
    const Walk end = walkRegion(mesh, beam, [&](LeafOrderIndex index) {
        const Triangle triangle = withSortedCorners(mesh.triangleAt(index));
        if (trianglesMeet(triangle, {point, point, point})) return Walk::Stop;
        if (crossedAlongX(triangle, point) && std::find(crossed.begin(), crossed.end(), triangle) == crossed.end())
            crossed.push_back(triangle);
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
