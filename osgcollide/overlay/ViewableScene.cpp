#include "nodevisitors/Omission.h"
#include "osgcollide/Error.h"
#include "osgcollide/Overlay.h"

#include <osg/Geometry>
#include <osgUtil/Optimizer>

namespace osgcollide {
namespace {

/// OSG's own bounds and intersections read past the vertex array at a restart index, and its intersections crash on
/// arrays other than Vec3Array.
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

/// osgviewer runs the Optimizer on all that it loads, which would merge parts and bake transforms into vertices.
class Shelter : public osg::Group {
public:
    explicit Shelter(bool fromIntersections) : _fromIntersections(fromIntersections) {}

    void accept(osg::NodeVisitor& visitor) override {
        if (dynamic_cast<osgUtil::BaseOptimizerVisitor*>(&visitor) ||
            (_fromIntersections && visitor.asIntersectionVisitor()))
            return;
        osg::Group::accept(visitor);
    }

private:
    bool _fromIntersections;
};

} // namespace

osg::ref_ptr<osg::Node> viewableScene(const Scene& scene) {
    if (!scene.root) throw Error("the scene has no root");
    const osg::ref_ptr<World> world = World::create({.impacts = true});
    for (const auto& [path, options, attributeFile] : scene.objects) {
        for (const Skipped& skip : world->skipped(world->add(path, options))) {
            if (skip.reason == graph::describe(graph::Omission::IndexOutOfRange))
                throw Error("object '" + options.name + "' cannot be drawn: it has " + skip.reason);
        }
    }
    HazardVisitor hazards;
    scene.root->accept(hazards);
    osg::ref_ptr<osg::Group> root = new Shelter(hazards.found);
    root->addChild(scene.root);
    root->addChild(Overlay::create(*world));
    world->attach(*root);
    return root;
}

} // namespace osgcollide
