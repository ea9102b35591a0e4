#include "tests/support/Referee.h"

namespace test {
namespace {

/// A fork whose second prong is the longer.
osg::ref_ptr<osg::Group> fork() {
    return group({box({0, -2, 0}, {1, -1, 1}).geometry("short"), box({0, 1, 0}, {1.25F, 2, 1}).geometry("long")},
                 "fork");
}

const Soup kWall = box({2, -9, -9}, {9, 9, 9});

} // namespace

TEST_SUITE("world") {

    TEST_CASE("a contact begins once with its detail, and its end names the parts that met first") {
        Referee world;
        const osg::ref_ptr<osg::MatrixTransform> truck = placed(fork(), {}, "truck");
        const ObjectId mover = world->add(*truck, {.attribute = 7});
        const ObjectId wall = world->add(kWall.mesh(), {}, {.name = "wall", .isStatic = true});
        world.stepTo(10);
        truck->setMatrix(at(1.125, 0, 0));
        CHECK(world.stepTo(10.5) == "+truck:fork/long/wall:");
        const ContactEvent event = world->events().at(0);
        CHECK((event.a.object == mover && event.b.object == wall && event.a.attribute == 7 &&
               event.a.part.name() == "long"));
        CHECK((near(event.point.x(), 2) && event.point.y() >= 1));
        CHECK((near(event.normal, {1, 0, 0}) && near(event.depth, 0.375, 1e-7) && near(event.closingSpeed, 2.25)));
        CHECK(world->touchingParts(mover, wall).size() == 2);
        truck->setMatrix(at(1.5, 8.5, 0));
        CHECK(world.step().empty());
        CHECK(world->touchingParts(mover, wall).at(0).a.name() == "short");
        world->remove(mover);
        CHECK(world.step() == "-truck:fork/long/wall:");
    }

    TEST_CASE("an object can have events for each pair of parts, as a subgraph or as a mesh") {
        for (const bool continuous : {false, true}) {
            Referee world;
            const ObjectId id =
                world->add(Mesh::fromNode(*fork()), {}, {.name = "fork", .continuous = continuous, .partEvents = true});
            world->add(kWall.mesh(), {}, {.name = "wall"});
            world.step();
            const auto moveTo = [&](double x, double y) {
                world->setPose(id, at(x, y, 0));
                return world.step();
            };
            CHECK(moveTo(0.9, 0) == "+fork:long/wall:");
            CHECK(moveTo(1.1, 0) == "+fork:short/wall:");
            CHECK(moveTo(1.1, 8.5) == "-fork:long/wall:");
            CHECK(moveTo(0, 8.5) == "-fork:short/wall:");
        }
    }

    TEST_CASE("groups, masks, ignored pairs and static objects filter pairs, and take effect at once") {
        Referee world;
        const ObjectId a = world->add(cube().mesh(), {}, {.name = "a", .group = 1, .mask = 2});
        const ObjectId b = world->add(cube().mesh(), {}, {.name = "b", .group = 4});
        CHECK(world.step().empty());
        world->setOptions(b, {.group = 6});
        CHECK(world.step() == "+a:/b:");
        world->ignorePair(b, a);
        CHECK(world.step() == "-a:/b:");
        world->ignorePair(a, b, false);
        world->setOptions(a, {.isStatic = true});
        CHECK(world.step() == "+a:/b:");
        world->setOptions(b, {.isStatic = true});
        CHECK(world.step() == "-a:/b:");
        CHECK(world->intersects(a, b));
    }

    TEST_CASE("stale ids and bad poses are refused, and the world stays usable") {
        Referee world;
        const ObjectId a = world->add(cube().mesh(), {}, {.name = "a"});
        const ObjectId gone = world->add(cube().mesh(), {}, {.name = "gone"});
        world->ignorePair(a, world->add(Mesh()));
        world.step();
        world->remove(gone);
        const ObjectId next = world->add(cube().mesh(), {}, {.name = "next"});
        CHECK((next.index == gone.index && next != gone && !world->has(gone)));
        CHECK_REFUSED(world->setPose(gone, {}), "stale");
        CHECK_REFUSED(world->remove(gone), "stale");
        CHECK_REFUSED(world->ignorePair(a, {}), "null");
        CHECK_REFUSED(world->setPose(a, at(std::nan(""), 0, 0)), "NaN");
        CHECK_REFUSED(world->add(cube().mesh(), osg::Matrixd::scale(1, 1, 0)), "singular");
        CHECK_REFUSED(world->step(HUGE_VAL), "time");
        CHECK(world.step() == "-a:/gone: +a:/next:");
        const osg::ref_ptr<osg::Node> node = fork();
        CHECK_REFUSED(world->setPose(world->add(*node), {}), "object 'fork' follows the scene graph");
    }

    TEST_CASE("a solid object reports what it swallows, but not what is in its cavity") {
        Referee world;
        // One closed part of two open drawables.
        Soup half = cube(4).append(cube(1));
        Soup rest = half;
        half.indices.resize(12);
        rest.indices.erase(rest.indices.begin(), rest.indices.begin() + 12);
        const osg::ref_ptr<osg::Node> tank = group({group({half.geometry(), rest.geometry()}, "wall")}, "tank");
        const ObjectId outer = world->add(*tank);
        const ObjectId inner = world->add(sheet(0.2F, 1).mesh(), at(2.5, 0, 0), {.name = "leaf"});
        CHECK(world.step().empty());
        world->setOptions(outer, {.solid = true});
        CHECK(world.step() == "+tank:wall/leaf:");
        CHECK(world->events().at(0).inside);
        CHECK((world->objectsContaining({2, 0, 0}) == std::vector{outer}));
        CHECK(world->objectsContaining({0.5, 0, 0}).empty());
        world->setPose(inner, at(1, 0, 0));
        CHECK(world.step().empty());
        world->setPose(inner, {});
        CHECK(world.step() == "-tank:wall/leaf:");
    }

    TEST_CASE("a 300 m/s fragment cannot pass a sheet at 60 Hz, unless it jumps or time stands still") {
        for (const bool sheetIsContinuous : {false, true}) {
            Referee world;
            world->add(sheet(1, 4).mesh(), osg::Matrixd::translate(kFarAway),
                       {.name = "sheet", .isStatic = true, .continuous = sheetIsContinuous});
            const auto poseAt = [](double z) { return osg::Matrixd::translate(kFarAway + osg::Vec3d(0.1, 0.2, z)); };
            const ObjectId fragment =
                world->add(cube(0x1p-8F).mesh(), poseAt(2), {.name = "fragment", .continuous = !sheetIsContinuous});
            world.stepTo(0);
            world->setPose(fragment, poseAt(-3));
            CHECK(world.stepTo(1.0 / 60) == "+sheet:/fragment: -sheet:/fragment:");
            const ContactEvent event = world->events().at(0);
            CHECK(near(event.time, (2 - 0x1p-8) / 300));
            CHECK((near(event.normal, {0, 0, 1}) && near(event.closingSpeed, 300, 1e-6) &&
                   near(event.point - kFarAway, {0.1, 0.2, 0}, 0.006)));

            world->setPose(fragment, poseAt(2));
            world->teleport(fragment);
            CHECK(world.step().empty());
            world->setPose(fragment, poseAt(-3));
            CHECK(world.stepTo(0).empty());
            world->setPose(fragment, poseAt(0));
            CHECK(world.stepTo(0) == "+sheet:/fragment:");
            CHECK(world->events().at(0).closingSpeed == 0);
        }
    }

    TEST_CASE("a part that swings within a continuous object is swept too, even as its siblings change") {
        Referee world;
        const osg::ref_ptr<osg::MatrixTransform> rotor =
            placed(box({0, -0.01F, 0}, {5, 0.01F, 0.1F}).geometry("blade"));
        const osg::ref_ptr<osg::Group> craft = group({rotor, cube().geometry("cabin")}, "craft");
        world->add(*craft, {.continuous = true});
        world->add(box({-0.01F, 4, -1}, {0.01F, 4.02F, 1}).mesh(), {}, {.name = "mast"});
        world.step();
        rotor->setMatrix(osg::Matrixd::rotate(3, osg::Z_AXIS));
        craft->getChild(1)->setNodeMask(0);
        CHECK(world.step() == "+craft:blade/mast: -craft:blade/mast:");
        CHECK(near(world->events().at(0).time, 1 + (osg::PI_2 - 0.005) / 3, 1e-4));
        CHECK(near(world->events().at(0).closingSpeed, 12, 0.1));
    }
}

} // namespace test
