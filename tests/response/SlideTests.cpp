#include "tests/support/Support.h"

#include <osgcollide/WalkManipulator.h>

namespace test {
namespace {

const SlideOptions kWalking{.ground = GroundOptions{45}, .stepHeight = 0.25};

/// A capsule, or a box, that is moved frame after frame. Its position is that of its base.
struct Walker {
    explicit Walker(bool isBox) {
        world->add(sheet(30, 12).mesh(), {}, {.isStatic = true});
        if (isBox) own = world->add(box({-0.3F, -0.3F, 0}, {0.3F, 0.3F, 1.8F}).mesh());
    }

    Slide go(const osg::Vec3d& move, const SlideOptions& options = kWalking) {
        Capsule capsule{position + osg::Vec3d(0, 0, 0.3), position + osg::Vec3d(0, 0, 1.5), 0.3};
        if (own) world->setPose(own, osg::Matrixd::translate(position));
        Slide slide = own ? world->moveAndSlide(own, move, options) : world->moveAndSlide(capsule, move, options);
        position += slide.moved;
        if (own) world->setPose(own, osg::Matrixd::translate(position));
        capsule = {capsule.start + slide.moved, capsule.end + slide.moved, 0.3};
        REQUIRE((own ? world->objectsWithin(own, 0).empty() : !world->intersects(capsule)));
        return slide;
    }

    osg::ref_ptr<World> world = World::create({.threads = 1});
    ObjectId own;
    osg::Vec3d position;
};

class Deaf : public osgGA::GUIActionAdapter {
    void requestRedraw() override {}
    void requestContinuousUpdate(bool /*needed*/) override {}
    void requestWarpPointer(float /*x*/, float /*y*/) override {}
};

} // namespace

TEST_SUITE("response") {
    TEST_CASE("a cast stops where the shape first touches") {
        Random random(3);
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        for (const Soup& soup : {ball(7), sheet(1, 3), scatter(random, 30)})
            world->add(soup.mesh(), random.affinePose(1));
        int hits = 0;
        for (int round = 0; round < casesOf(400, 30); ++round) {
            const osg::Vec3d start = random.point(4);
            const osg::Vec3d axis = round % 2 == 0 ? osg::Vec3d() : random.point(0.7);
            const osg::Vec3d move = (random.point(1) - start) * 1.5;
            const double radius = random.between(0.01, 0.5);
            const auto touchesAfter = [&](double distance, double grownBy) {
                const osg::Vec3d there = start + move * (distance / move.length());
                return world->intersects(Capsule{there, there + axis, radius + grownBy});
            };
            const std::optional<CastHit> hit = round % 2 == 0 ? world->cast(Sphere{start, radius}, move)
                                                              : world->cast(Capsule{start, start + axis, radius}, move);
            CAPTURE(round);
            const double free = hit ? hit->distance : move.length();
            for (int step = 0; step <= 50 && free > 0; ++step) REQUIRE(!touchesAfter(free * step / 50, -1e-6));
            if (!hit) continue;
            ++hits;
            CHECK(touchesAfter(hit->distance, 2e-4));
            CHECK(world->intersects(Sphere{hit->point, 1e-6}));
            CHECK((near(hit->normal.length(), 1) && (hit->distance == 0 || hit->normal * move < 0)));
        }
        CHECK(hits > casesOf(400, 30) / 3);
    }

    TEST_CASE("a capsule and a box slide along a panelled wall without sticking, and stop in its corner") {
        for (const bool isBox : {false, true}) {
            for (const float joint : {0.0F, 0.002F}) {
                Walker walker(isBox);
                for (int panel = 0; panel < 8; ++panel)
                    walker.world->add(box({0, 1, 0}, {0.6F - joint, 1.1F, 2.5F}).mesh(), at(0.6 * panel - 1, 0, 0),
                                      {.isStatic = true});
                walker.world->add(box({3.5F, -2, 0}, {3.6F, 2, 2.5F}).mesh(), {}, {.isStatic = true});
                for (int frame = 0; frame < casesOf(60, 20); ++frame) {
                    const Slide slide = walker.go({0.05, 0.06, -0.01});
                    REQUIRE((near(slide.moved.x(), 0.05, 1e-4) && slide.onGround));
                }
                for (int frame = 0; frame < 3; ++frame) walker.go({2, 1, -0.01});
                CHECK(near(walker.position, {3.195, 0.695, 0.005}, 1e-3));
            }
        }
    }

    TEST_CASE("they climb stairs and come down them, but climb nothing higher than a step") {
        for (const bool isBox : {false, true}) {
            for (const double stride : {0.11, 0.02}) {
                if (stride < 0.1 && casesOf(2) == 1) continue;
                Walker walker(isBox);
                Soup stairs;
                for (int step = 0; step < 6; ++step)
                    stairs.append(box({0, -2, 0}, {4, 2, 0.18F}), at(1 + 0.28 * step, 0, 0.18 * step));
                walker.world->add(stairs.append(box({4, -2, 1}, {5, 2, 1.36F})).mesh(), {}, {.isStatic = true});
                CAPTURE(isBox);
                CAPTURE(stride);
                while (walker.position.x() < 3.2) {
                    const Slide slide = walker.go({stride, 0, -0.01});
                    REQUIRE((slide.moved.x() > 0.9 * stride && slide.onGround));
                }
                for (int frame = 0; frame < 1 / stride; ++frame) walker.go({stride, 0, -0.01});
                CHECK((near(walker.position.z(), 1.085, 1e-3) && walker.position.x() < 3.71));
                while (walker.position.x() > 0) REQUIRE(walker.go({-stride, 0, -0.01}).onGround);
                CHECK(near(walker.position.z(), 0.005, 1e-3));
            }
        }
    }

    TEST_CASE("a walker stands still on a gentle slope, and gets no way up a steep one") {
        for (const double degrees : {35.0, 55.0}) {
            Walker walker(false);
            walker.world->add(sheet(6, 7).mesh(),
                              osg::Matrixd::rotate(osg::DegreesToRadians(-degrees), osg::Y_AXIS) * at(1, 0, 0));
            for (int frame = 0; frame < 30; ++frame) walker.go({0.1, 0, -0.02});
            CHECK((degrees < 45 ? near(walker.position.x(), 3, 0.01) : walker.position.z() < 0.02));
            const osg::Vec3d standing = walker.position;
            for (int frame = 0; frame < 20; ++frame) walker.go({0, 0, -0.05});
            CHECK(near(walker.position, standing, 1e-4));
        }
    }

    TEST_CASE("a flying sphere never gets out of a closed room, and what starts in a wall is pushed out") {
        Random random(5);
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        world->add(ball(6).mesh(), osg::Matrixd::scale(3, 2, 1));
        world->add(scatter(random, 20).mesh());
        Sphere sphere{{2.2, 0, 0}, 0.1};
        for (int frame = 0; frame < casesOf(600, 30); ++frame) {
            sphere.centre += world->moveAndSlide(sphere, random.point(frame % 10 == 0 ? 50 : 0.7)).moved;
            REQUIRE((!world->intersects(sphere) && !world->objectsContaining(sphere.centre).empty()));
        }

        Walker sunk(false);
        sunk.position.z() = -0.4;
        CHECK(near(sunk.go({}).moved, {0, 0, 0.405}, 1e-3));
        const CastHit ofPoint = sunk.world->cast(Sphere{{1, 2, 3}, 0}, {0, 0, -5}).value();
        CHECK((near(ofPoint.distance, 3, 1e-4) && near(ofPoint.normal, {0, 0, 1}, 1e-6)));
        CHECK(!sunk.world->cast(Sphere{{1, 2, 3}, 1}, {}));
        CHECK(near(sunk.world->cast(Capsule{{1, 2, -0.1}, {1, 2, 2}, 0.2}, {}).value().normal, {0, 0, 1}, 1e-6));
        CHECK_REFUSED(sunk.go({}, {.skin = 0}), "skin");
        CHECK_REFUSED(sunk.go({}, {.stepHeight = 1}), "ground");
        CHECK_REFUSED(world->cast(Sphere{{}, -1}, {}), "radius");
    }

    TEST_CASE("the manipulator keeps a walking or flying camera out of walls") {
        for (const bool flies : {false, true}) {
            const osg::ref_ptr<World> world = World::create({.threads = 1});
            world->add(box({-3, -3, 0}, {3, 3, 4}).mesh());
            const osg::ref_ptr<WalkManipulator> camera = new WalkManipulator(*world, {.flies = flies});
            camera->setTransformation({0, 0, 3}, {1, 3, 3}, osg::Z_AXIS);
            Deaf viewer;
            const osg::ref_ptr<osgGA::GUIEventAdapter> event = new osgGA::GUIEventAdapter;
            event->setEventType(osgGA::GUIEventAdapter::KEYDOWN);
            event->setKey(osgGA::GUIEventAdapter::KEY_Up);
            camera->handle(*event, viewer);
            event->setEventType(osgGA::GUIEventAdapter::FRAME);
            for (int frame = 0; frame < 40; ++frame) {
                event->setTime(0.1 * frame);
                camera->handle(*event, viewer);
            }
            CHECK(near(camera->getMatrix().getTrans(), {2.694, 2.694, flies ? 3 : 1.706}, 2e-3));
        }
        CHECK_REFUSED(osg::ref_ptr(new WalkManipulator(*World::create(), {.eyeHeight = 0.1})), "eye height");
    }
}

} // namespace test
