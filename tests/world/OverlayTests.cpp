#include "tests/support/Support.h"

#include <osgUtil/Optimizer>

namespace test {

TEST_SUITE("world") {
    TEST_CASE("the overlay is never collided, even inside an object") {
        const osg::ref_ptr<osg::Group> left = group({cube().geometry("left")});
        const osg::ref_ptr<osg::Node> right = placed(cube().geometry("right"), at(0.5, 0.1, 0.1));
        const osg::ref_ptr<osg::Group> root = group({left, right});
        const osg::ref_ptr<World> world = World::create();
        left->addChild(Overlay::create(*world));
        world->attach(*root);
        const ObjectId holder = world->add(*left);
        world->add(*right);

        for (unsigned frame = 0; frame < 3; ++frame) update(*root, frame, frame);
        CHECK(world->touchingPairs().size() == 1);
        CHECK(world->parts(holder).size() == 1);
        CHECK(inspect(*root).triangles == 24);
    }

    TEST_CASE("a viewable scene keeps its parts through the Optimizer") {
        const Scene scene = loadScene(sourceFile("data/crash.xml"));
        const ModelInfo before = inspect(*scene.root);
        const osg::ref_ptr<osg::Node> viewable = viewableScene(scene);
        osgUtil::Optimizer().optimize(viewable);
        CHECK(inspect(*scene.root).parts.size() == before.parts.size());
        CHECK(scene.root->getNumParents() == 1);
    }
}

} // namespace test
