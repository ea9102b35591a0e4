#include "osgcollide/Ray.h"

#include "core/support/Workers.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/RayCast.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {
namespace {

struct MeshCrossings {
    const core::TriangleMesh& mesh;
    const core::Affine& pose;
    const RayCast& cast;

    template <class Visitor>
    core::Walk operator()(const double& limit, const Visitor& visit) const {
        return core::visitRayCrossings(
            mesh, pose, cast.query(), limit, [&](core::LeafOrderIndex index, const core::RayCrossing& crossing) {
                return visit(FoundCrossing{crossing, 0, {0, 0, mesh.idAt(index)}, &mesh, index});
            });
    }
};

std::optional<RayHit> nearestHit(const core::TriangleMesh& mesh, const core::Affine& pose, const Ray& ray) {
    const RayCast cast(ray);
    const std::optional<FoundCrossing> found = cast.nearest(MeshCrossings{mesh, pose, cast});
    return found ? std::optional(cast.hit(*found, pose)) : std::nullopt;
}

} // namespace

std::optional<RayHit> castRay(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray) {
    return nearestHit(trianglesOf(mesh), checkedPose(pose, "the pose"), ray);
}

bool intersects(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray) {
    const RayCast cast(ray);
    return cast.any(MeshCrossings{trianglesOf(mesh), checkedPose(pose, "the pose"), cast});
}

std::vector<RayHit> castRayAll(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray) {
    const RayCast cast(ray);
    const core::Affine placed = checkedPose(pose, "the pose");
    std::vector<RayHit> hits;
    for (const FoundCrossing& found : cast.all(MeshCrossings{trianglesOf(mesh), placed, cast}))
        hits.push_back(cast.hit(found, placed));
    return hits;
}

std::vector<std::optional<RayHit>> castRays(const Mesh& mesh, const osg::Matrixd& pose, const std::vector<Ray>& rays,
                                            unsigned threads) {
    const core::Affine placed = checkedPose(pose, "the pose");
    checkRays(rays);
    std::vector<std::optional<RayHit>> hits(rays.size());
    core::Workers::upTo(threads).forEach(rays.size(), kRayGrain, [&](std::size_t index) {
        hits[index] = nearestHit(trianglesOf(mesh), placed, rays[index]);
    });
    return hits;
}

} // namespace osgcollide
