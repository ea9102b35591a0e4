#include "osgcollide/Volume.h"

#include "core/queries/MeshQueries.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {
namespace {

core::Walk visitIds(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume,
                    core::FunctionRef<core::Walk(std::uint32_t)> visit) {
    const core::TriangleMesh& triangles = trianglesOf(mesh);
    const core::Affine placed = checkedPose(pose, "the pose");
    return core::visitTouching(triangles, placed, checkedVolume(volume),
                               [&](core::LeafOrderIndex index) { return visit(raw(triangles.idAt(index))); });
}

} // namespace

bool intersects(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume) {
    return visitIds(mesh, pose, volume, [](std::uint32_t /*id*/) { return core::Walk::Stop; }) == core::Walk::Stop;
}

std::optional<std::uint32_t> firstTriangle(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume) {
    std::optional<std::uint32_t> lowest;
    visitIds(mesh, pose, volume, [&](std::uint32_t id) {
        lowest = std::min(lowest.value_or(id), id);
        return core::Walk::Continue;
    });
    return lowest;
}

std::vector<std::uint32_t> intersectingTriangles(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume) {
    std::vector<std::uint32_t> ids;
    visitIds(mesh, pose, volume, [&](std::uint32_t id) {
        ids.push_back(id);
        return core::Walk::Continue;
    });
    std::sort(ids.begin(), ids.end());
    return ids;
}

} // namespace osgcollide
