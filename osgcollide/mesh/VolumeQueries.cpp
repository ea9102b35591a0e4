#include "osgcollide/Volume.h"

#include "core/queries/MeshQueries.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {
namespace {

core::Walk visitNumbers(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume,
                        core::FunctionRef<core::Walk(std::uint32_t)> visit) {
    const core::TriangleMesh& triangles = trianglesOf(mesh);
    const core::Affine placed = checkedPose(pose, "the pose");
    return core::visitTouching(triangles, placed, checkedVolume(volume),
                               [&](std::uint32_t place) { return visit(triangles.numberAt(place)); });
}

} // namespace

bool intersects(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume) {
    return visitNumbers(mesh, pose, volume, [](std::uint32_t /*number*/) { return core::Walk::Stop; }) ==
           core::Walk::Stop;
}

std::optional<std::uint32_t> firstTriangle(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume) {
    std::optional<std::uint32_t> lowest;
    visitNumbers(mesh, pose, volume, [&](std::uint32_t number) {
        lowest = std::min(lowest.value_or(number), number);
        return core::Walk::Continue;
    });
    return lowest;
}

std::vector<std::uint32_t> intersectingTriangles(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume) {
    std::vector<std::uint32_t> numbers;
    visitNumbers(mesh, pose, volume, [&](std::uint32_t number) {
        numbers.push_back(number);
        return core::Walk::Continue;
    });
    std::sort(numbers.begin(), numbers.end());
    return numbers;
}

} // namespace osgcollide
