#include "osgcollide/Error.h"
#include "osgcollide/Overlay.h"
#include "osgcollide/overlay/Drawing.h"

#include <osgUtil/Optimizer>

namespace osgcollide {
namespace {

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
    for (const auto& [path, options, attributeFile] : scene.objects)
        overlay::requireDrawable(*world, world->add(path, options), "object '" + options.name + "'");
    osg::ref_ptr<osg::Group> root = new Shelter(overlay::mendBounds(*scene.root));
    root->addChild(scene.root);
    root->addChild(Overlay::create(*world));
    world->attach(*root);
    return root;
}

} // namespace osgcollide
