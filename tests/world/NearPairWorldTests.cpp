#include "tests/support/Support.h"

#include <algorithm>

namespace test {
namespace {

/// A ball that rolls about in a slightly larger one, so that the two are costly to test and stay apart.
struct Bearing {
    Bearing(World& world, double x, const ObjectOptions& options) : middle(x) {
        outer = world.add(*holder, options);
        inner = world.add(*mover, options);
    }

    void move(int frame, double sway) const {
        mover->setMatrix(osg::Matrixd::scale(0.93, 0.93, 0.93) * osg::Matrixd::rotate(0.002 * frame, osg::Z_AXIS) *
                         at(middle + sway * std::sin(0.03 * frame), 0, 0));
    }

    double middle;
    osg::ref_ptr<osg::Geometry> shell = ball(14).geometry("shell");
    osg::ref_ptr<osg::MatrixTransform> holder = placed(shell, at(middle, 0, 0));
    osg::ref_ptr<osg::Geometry> core = ball(12).geometry("core");
    osg::ref_ptr<osg::MatrixTransform> mover = placed(group({core, cube(0.1F).geometry("pip")}));
    ObjectId outer, inner;
};

bool areTouching(const World& world, const Bearing& bearing) {
    return std::ranges::any_of(world.touchingPairs(), [&](const ObjectPair& pair) { return pair.a == bearing.outer; });
}

} // namespace

TEST_SUITE("threads") {
    TEST_CASE("pairs that stay near are in contact in just the frames in which they intersect") {
        const osg::ref_ptr<World> world = World::create({.threads = 2, .describeEvents = false});
        std::vector<Bearing> bearings;
        bearings.reserve(33);
        for (int index = 0; index < 33; ++index)
            bearings.emplace_back(*world, 3.0 * index, ObjectOptions{.partEvents = index % 4 == 0});
        int touching = 0;
        for (int frame = 0; frame < 40; ++frame) {
            for (const Bearing& bearing : bearings) bearing.move(frame, 0.001 * bearing.middle);
            world->step(frame);
            for (const Bearing& bearing : bearings) {
                REQUIRE(areTouching(*world, bearing) == world->intersects(bearing.outer, bearing.inner));
                touching += areTouching(*world, bearing) ? 1 : 0;
            }
        }
        CHECK(touching > 20);
        CHECK(touching < 600);
    }
}

TEST_SUITE("world") {
    TEST_CASE("an edit of a drawable is seen at once by a pair that has long been apart") {
        for (int lastFrame = 30; lastFrame < 34; ++lastFrame) {
            const osg::ref_ptr<World> world = World::create({.threads = 1});
            const Bearing bearing(*world, 0, {});
            PairCache cache;
            for (int frame = 0; frame <= lastFrame; ++frame) {
                bearing.move(frame, 0.005);
                if (frame == lastFrame) {
                    // With other faces the tree is built anew, and with the same ones it is refitted.
                    const osg::ref_ptr<osg::Geometry> larger =
                        Soup().append(ball(lastFrame % 2 == 0 ? 12 : 9), at(0.3, 0, 0)).geometry();
                    bearing.core->setVertexArray(larger->getVertexArray());
                    bearing.core->setPrimitiveSet(0, larger->getPrimitiveSet(0));
                }
                world->step(frame);
                REQUIRE(areTouching(*world, bearing) == (frame == lastFrame));
                REQUIRE(world->isWithin(bearing.outer, bearing.inner, 0.001, &cache) == (frame == lastFrame));
            }
        }
    }
}

} // namespace test
