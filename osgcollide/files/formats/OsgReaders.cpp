#include "osgcollide/files/formats/PolygonMesh.h"
#include "osgcollide/files/formats/Readers.h"

#include <osg/PositionAttitudeTransform>
#include <osgAnimation/RigGeometry>

namespace osgcollide {
namespace {

/// OpenGL draws a polygon as a fan, which fills the notch of a concave one.
class PolygonTriangulator : public osg::NodeVisitor {
public:
    PolygonTriangulator() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

    void apply(osg::Geometry& geometry) override {
        auto* rig = dynamic_cast<osgAnimation::RigGeometry*>(&geometry);
        osg::Geometry& source = rig && rig->getSourceGeometry() ? *rig->getSourceGeometry() : geometry;
        const auto* vertices = dynamic_cast<const osg::Vec3Array*>(source.getVertexArray());
        if (!vertices) return;
        PolygonMesh mesh{{vertices->begin(), vertices->end()}};
        osg::Geometry::PrimitiveSetList sets;
        for (const osg::ref_ptr<osg::PrimitiveSet>& set : source.getPrimitiveSetList()) {
            const auto* polygon = dynamic_cast<const osg::DrawElementsUInt*>(set.get());
            if (polygon && polygon->getMode() == GL_POLYGON) {
                addFace(mesh, polygon->asVector());
            } else {
                sets.push_back(set);
            }
        }
        if (mesh.triangles.empty()) return;
        sets.emplace_back(new osg::DrawElementsUInt(GL_TRIANGLES, mesh.triangles.begin(), mesh.triangles.end()));
        source.setPrimitiveSetList(sets);
        geometry.setPrimitiveSetList(sets);
    }
};

} // namespace

/// A file in one of OSG's own formats may have been written from a loaded model, whose units are then its own.
ImportedModel readAsWritten(const ReadRequest& request) {
    const osg::ref_ptr<osg::Node> node = request.readWithOsg();
    return {node, {node ? FileUnits::of(*node).asLoaded() : ModelUnits()}};
}

/// The plugin always turns y up to z up.
ImportedModel readInventor(const ReadRequest& request) {
    return {request.readWithOsg(), {.applied = turnToZUp(UpAxis::Y)}};
}

/// The plugin converts to metres, unless the user's options ask for another unit or for none.
ImportedModel readOpenFlight(const ReadRequest& request) {
    const bool isInMetres = !request.hasOption("noUnitsConversion") && !request.hasOption("convertTo");
    return {request.readWithOsg(), {{isInMetres ? std::optional(1.0) : std::nullopt}}};
}

osg::ref_ptr<osg::Node> readAnimatedCollada(const ReadRequest& request, const osg::Matrixd& turn) {
    osg::ref_ptr<osg::Node> node = request.readWithOsg();
    if (!node) return nullptr;
    if (auto* root = dynamic_cast<osg::PositionAttitudeTransform*>(node.get())) root->setAttitude(turn.getRotate());
    PolygonTriangulator triangulator;
    node->accept(triangulator);
    return node;
}

} // namespace osgcollide
