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

} // namespace

std::optional<RayHit> castRay(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray) {
    const core::Affine placed = checkedPose(pose, "the pose");
    const RayCast cast(ray);
    const core::TriangleMesh& triangles = trianglesOf(mesh);
    core::RaySearch search(core::VertexFrame(triangles, placed)(cast.query()), ray.cullBackFaces, cast.limit());
    core::findNearestCrossing(triangles, search);
    if (!search.nearest.isFound()) return std::nullopt;
    return cast.hit(triangles, placed, search.nearest);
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
        hits.push_back(cast.hit(*found.mesh, placed, {found.enters, found.index, found.facing}));
    return hits;
}

std::vector<std::optional<RayHit>> castRays(const Mesh& mesh, const osg::Matrixd& pose, const std::vector<Ray>& rays,
                                            unsigned threads) {
    const core::Affine placed = checkedPose(pose, "the pose");
    const core::TriangleMesh& triangles = trianglesOf(mesh);
    const core::VertexFrame frame(triangles, placed);
    std::vector<std::optional<RayHit>> hits(rays.size());
    castInRanges(core::Workers::upTo(threads), rays, [&](std::size_t begin, std::size_t end) {
        std::vector<core::RaySearch> searches;
        searches.reserve(end - begin);
        for (std::size_t index = begin; index < end; ++index) {
            const RayCast cast(rays[index]);
            searches.emplace_back(frame(cast.query()), rays[index].cullBackFaces, cast.limit());
        }
        core::findNearestCrossings(triangles, searches);
        for (std::size_t index = begin; index < end; ++index) {
            const core::NearestCrossing& found = searches[index - begin].nearest;
            if (found.isFound()) hits[index] = std::optional(RayCast(rays[index]).hit(triangles, placed, found));
        }
    });
    return hits;
}

} // namespace osgcollide
