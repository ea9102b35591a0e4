#include "osgcollide/overlay/ViewableScene.h"

#include "osgcollide/overlay/Drawing.h"
#include "osgcollide/overlay/Replay.h"

#include <osgUtil/Optimizer>

namespace osgcollide::overlay {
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

osg::ref_ptr<osg::Node> sceneWithOverlay(const Scene& scene, std::unique_ptr<Foresight> foresight) {
    const osg::ref_ptr<World> world = World::create({.impacts = true});
    std::vector<ObjectId> objects;
    for (const SceneObject& object : scene.objects)
        requireDrawable(*world, objects.emplace_back(world->add(object.path, object.options)),
                        "object '" + object.options.name + "'");
    osg::ref_ptr<osg::Group> root = new Shelter(mendBounds(*scene.root));
    const osg::ref_ptr<Overlay> overlay = Overlay::create(*world);
    root->addChild(scene.root);
    // The timeline gets the pointer before the overlay does.
    if (foresight) root->addChild(new Replay(scene, *world, std::move(objects), *overlay, std::move(foresight)));
    root->addChild(overlay);
    world->attach(*root);
    return root;
}

} // namespace osgcollide::overlay
