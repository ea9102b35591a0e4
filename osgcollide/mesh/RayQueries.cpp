#include "osgcollide/Ray.h"

#include "core/support/Workers.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/RayCast.h"
#include "osgcollide/mesh/MeshData.h"

#include <bit>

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

/// By its bytes, which is the quickest test. A mesh that is in world coordinates then needs no pose checked or undone.
bool isPlainIdentity(const osg::Matrixd& pose) {
    constexpr std::array<double, 16> kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    std::uint64_t differences = 0;
    for (std::size_t entry = 0; entry < kIdentity.size(); ++entry)
        differences |= std::bit_cast<std::uint64_t>(pose.ptr()[entry]) ^ std::bit_cast<std::uint64_t>(kIdentity[entry]);
    return differences == 0;
}

template <class ToVertices>
std::optional<RayHit> nearestHit(const core::TriangleMesh& mesh, const core::Affine& pose, const Ray& ray,
                                 const ToVertices& toVertices) {
    const RayCast cast(ray);
    core::RaySearch search(toVertices(cast.query()), ray.cullBackFaces, cast.limit());
    core::findNearestCrossing(mesh, search);
    if (!search.nearest.isFound()) return std::nullopt;
    return cast.hit(mesh, pose, search.nearest);
}

} // namespace

std::optional<RayHit> castRay(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray) {
    const core::TriangleMesh& triangles = trianglesOf(mesh);
    if (isPlainIdentity(pose)) {
        return nearestHit(triangles, {}, ray, [&](const core::RayQuery& query) {
            return core::LocalRay(query.origin - triangles.origin(), query.direction);
        });
    }
    const core::Affine placed = checkedPose(pose, "the pose");
    return nearestHit(triangles, placed, ray, core::VertexFrame(triangles, placed));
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
        // The hits are listed first, without branches, so that their triangles are fetched side by side.
        std::vector<std::uint32_t> found(searches.size());
        std::size_t count = 0;
        for (std::uint32_t offset = 0; offset < searches.size(); ++offset) {
            found[count] = offset;
            count += searches[offset].nearest.isFound() ? 1 : 0;
        }
        for (const std::uint32_t offset : std::span(found).first(count)) {
            const RayCast cast(rays[begin + offset]);
            hits[begin + offset] = std::optional(cast.hit(triangles, placed, searches[offset].nearest));
        }
    });
    return hits;
}

} // namespace osgcollide
