#include "osgcollide/overlay/Drawing.h"

#include "nodevisitors/Omission.h"
#include "osgcollide/Error.h"

#include <osg/Geometry>

namespace osgcollide::overlay {
namespace {

class HazardVisitor : public osg::NodeVisitor {
public:
    HazardVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

    void apply(osg::Geometry& geometry) override {
        const osg::Array* vertices = geometry.getVertexArray();
        if (!vertices) return;
        found = found || vertices->getType() != osg::Array::Vec3ArrayType;
        for (const osg::ref_ptr<osg::PrimitiveSet>& set : geometry.getPrimitiveSetList()) {
            for (unsigned at = 0; set && set->getDrawElements() && at < set->getNumIndices(); ++at) {
                if (set->index(at) < vertices->getNumElements()) continue;
                found = true;
                return geometry.setComputeBoundingBoxCallback(new BoundsOfAllVertices);
            }
        }
    }

    bool found = false;

private:
    struct BoundsOfAllVertices : osg::Drawable::ComputeBoundingBoxCallback {
        osg::BoundingBox computeBound(const osg::Drawable& drawable) const override {
            const osg::ref_ptr<osg::Geometry> points = new osg::Geometry;
            points->setVertexArray(const_cast<osg::Array*>(drawable.asGeometry()->getVertexArray()));
            points->addPrimitiveSet(
                new osg::DrawArrays(GL_POINTS, 0, static_cast<GLsizei>(points->getVertexArray()->getNumElements())));
            return points->getBoundingBox();
        }
    };
};

} // namespace

void requireDrawable(const World& world, ObjectId object, const std::string& what) {
    for (const Skipped& skip : world.skipped(object)) {
        if (skip.reason == graph::describe(graph::Omission::IndexOutOfRange))
            throw Error(what + " cannot be drawn: it has " + skip.reason);
    }
}

bool mendBounds(osg::Node& node) {
    HazardVisitor hazards;
    node.accept(hazards);
    return hazards.found;
}

} // namespace osgcollide::overlay
