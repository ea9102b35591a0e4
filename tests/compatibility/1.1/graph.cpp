// Uses every name that release 1.1 added for poses in bulk and for paged tiles.

#include <osgcollide/osgcollide.h>

#include <osg/ShapeDrawable>

#include <iostream>

int main() try {
    using namespace osgcollide;
    WorldOptions options;
    options.prepareTiles = false;
    const osg::ref_ptr<World> world = World::create(options);

    const osg::ref_ptr<osg::Node> crate = new osg::ShapeDrawable(new osg::Box({}, 1));
    world->prepare(*crate);
    world->prepare(*crate, MeshOptions());
    world->add(*crate);

    const ObjectId other = world->add(Mesh::fromNode(*crate), osg::Matrixd::translate(5, 0, 0));
    world->setPoses({other}, {osg::Matrixd::translate(0.5, 0, 0)});
    world->step(0);
    if (world->touchingPairs().size() != 1) throw std::logic_error("wrong: the crates do not touch");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
