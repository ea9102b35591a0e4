// Memory over a million frames in which objects keep coming and going.

#include "osgcollide/World.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"

#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>

#include <malloc.h>

namespace bench {
namespace {

/// A hundred objects drive down an endless road, half of them by hand and half in the graph, and one is replaced in
/// every frame.
std::string soak() {
    constexpr std::size_t kFrames = 1'000'000;
    struct Traveller {
        osgcollide::ObjectId id;
        osg::ref_ptr<osg::MatrixTransform> node;
        osg::Vec3d place;
    };
    const osgcollide::Mesh mesh = meshOf(ring(96));
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    const osg::ref_ptr<osgcollide::World> world = osgcollide::World::create({.threads = 1});
    world->attach(*root);
    std::vector<Traveller> travellers(100);
    Random random(14);
    std::size_t events = 0;
    std::vector<std::size_t> kilobytes;

    for (std::size_t frame = 1; frame <= kFrames; ++frame) {
        Traveller& newcomer = travellers[random() % travellers.size()];
        if (newcomer.id) world->remove(newcomer.id);
        root->removeChild(newcomer.node);
        newcomer = {{}, {}, {0.05 * static_cast<double>(frame) + uniform(random, 0, 60), uniform(random, 0, 60), 0}};
        const osgcollide::ObjectOptions options{.continuous = frame % 16 == 0, .partEvents = frame % 3 == 0};
        if (frame % 2 == 0) {
            newcomer.id = world->add(mesh, osg::Matrixd::translate(newcomer.place), options);
        } else {
            newcomer.node = new osg::MatrixTransform(osg::Matrixd::translate(newcomer.place));
            newcomer.node->addChild(new osg::ShapeDrawable(new osg::Box));
            root->addChild(newcomer.node);
            newcomer.id = world->add(*newcomer.node, options);
        }
        for (Traveller& one : travellers) {
            const osg::Matrixd pose = osg::Matrixd::translate(one.place += osg::Vec3d(0.04 * (one.id.index % 3), 0, 0));
            if (one.node) one.node->setMatrix(pose);
            if (one.id && !one.node) world->setPose(one.id, pose);
        }
        if (const osgcollide::ObjectId other = travellers[frame % travellers.size()].id; other && other != newcomer.id)
            world->ignorePair(newcomer.id, other);
        world->step(static_cast<double>(frame) / 60);
        events += world->events().size();
        if (frame % (kFrames / 10) == 0) kilobytes.push_back((mallinfo2().uordblks + mallinfo2().hblkhd) / 1000);
    }
    const auto grownBy = [&](std::size_t tenth) {
        return std::to_string(static_cast<std::ptrdiff_t>(kilobytes[tenth] - kilobytes.front())) + " kB";
    };
    return "from frame 100,000 the heap grows by " + grownBy(4) + " to frame 500,000, and by " + grownBy(9) +
           " to the end; " + std::to_string(events) + " events";
}

} // namespace

void addSoakFigure() {
    addFigure("soak", "a million frames", soak);
}

} // namespace bench
