#include "osgcollide/PairQueries.h"

#include "core/queries/BodyQueries.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {
namespace {

Containment publicContainment(core::Enclosure found) {
    if (found == core::Enclosure::Unknown) return Containment::Unknown;
    return found == core::Enclosure::Inside ? Containment::Inside : Containment::Outside;
}

/// What `contains` makes of a verdict. A closed mesh always gets an answer: a place in it that is in doubt is a cavity.
bool isCertainlyInside(const Mesh& outer, Containment found) {
    const bool hasAnswer = found != Containment::Unknown && (outer.empty() || Access::data(outer).solid().hasShells());
    if (!hasAnswer && !outer.isClosed()) {
        throw Error(Access::data(outer).solid().hasShells()
                        ? "the mesh is not closed, and whether that place is inside it cannot be told"
                        : "the mesh is not closed, so it has no inside");
    }
    return found == Containment::Inside;
}

} // namespace

Containment containment(const Mesh& outer, const osg::Matrixd& outerPose, const Mesh& inner,
                        const osg::Matrixd& innerPose) {
    if (intersects(outer, outerPose, inner, innerPose) || outer.empty() || inner.empty()) return Containment::Outside;
    const core::Affine toOuter = core::relativePose(toCore(innerPose), toCore(outerPose));
    if (!toOuter(trianglesOf(inner).bounds()).intersects(trianglesOf(outer).bounds())) return Containment::Outside;
    return publicContainment(core::enclosureOf(Access::data(outer).solid(), Access::data(inner).body(),
                                               toOuter.shifted(-trianglesOf(outer).origin())));
}

Containment containment(const Mesh& mesh, const osg::Matrixd& pose, const osg::Vec3d& point) {
    const core::Affine toMesh =
        core::relativePose(core::Affine::shift(checkedPoint(point, "the point")), checkedPose(pose, "the pose"));
    if (mesh.empty()) return Containment::Outside;
    return publicContainment(Access::data(mesh).solid().classify(toMesh.translation - trianglesOf(mesh).origin()));
}

bool contains(const Mesh& outer, const osg::Matrixd& outerPose, const Mesh& inner, const osg::Matrixd& innerPose) {
    return isCertainlyInside(outer, containment(outer, outerPose, inner, innerPose));
}

bool contains(const Mesh& mesh, const osg::Matrixd& pose, const osg::Vec3d& point) {
    return isCertainlyInside(mesh, containment(mesh, pose, point));
}

} // namespace osgcollide
