#include "examples/vehicles/Suspension.h"
#include "tests/support/Support.h"

#include <osg/PositionAttitudeTransform>
#include <osg/ShapeDrawable>

namespace test {
namespace {

using vehicles::toBullet;

struct PhysicsRig {
    struct Crate {
        osg::ref_ptr<osg::MatrixTransform> node;
        btRigidBody* body;

        osg::Vec3d position() const { return node->getMatrix().getTrans(); }
        osg::Vec3d velocity() const { return vehicles::toOsg(body->getLinearVelocity()); }
    };

    PhysicsRig() : world(World::create({.threads = 1})), physics(*world) {}

    /// It never sleeps, which would hide any drift.
    Crate add(const osg::Matrixd& pose, const Soup& shape = cube(), double mass = 20) {
        const osg::ref_ptr<osg::MatrixTransform> node = placed(shape.geometry("crate"), pose);
        btRigidBody& body = physics.addDynamic(*node, {mass});
        body.setActivationState(DISABLE_DEACTIVATION);
        return {node, &body};
    }
    btRigidBody& fix(const Soup& shape, const osg::Matrixd& pose = {}) {
        return physics.addStatic(*placed(shape.geometry("fixed"), pose));
    }
    void run(
        int steps, const std::function<void()>& afterEach = [] {}) {
        for (int step = 0; step < steps; ++step) {
            physics.stepSimulation(1.0F / 60, 0);
            afterEach();
        }
    }

    osg::ref_ptr<World> world;
    BulletWorld physics;
};

} // namespace

TEST_SUITE("physics") {
    TEST_CASE("a dropped crate comes to rest, and a stack of five stands for a minute") {
        Random random(2);
        for (const double disorder : {0.0, 0.05}) {
            PhysicsRig rig;
            rig.fix(sheet(20, 15));
            const PhysicsRig::Crate dropped = rig.add(osg::Matrixd::rotate(0.5, osg::Vec3d(1, 2, 0)) * at(5, 0, 1.5));
            std::vector<PhysicsRig::Crate> stack;
            stack.reserve(5);
            for (int level = 0; level < 5; ++level) {
                stack.push_back(rig.add(osg::Matrixd::rotate(4 * random.between(-disorder, disorder), osg::Z_AXIS) *
                                        at(random.between(-disorder, disorder), 0, 0.5 + level)));
            }
            const osg::Vec3d placedAt = stack.back().position();
            rig.run(60);
            const osg::Vec3d top = stack.back().position();
            CHECK(near(top, placedAt, 2e-3)); // it has risen by five skins
            double drift = 0;
            const auto watch = [&] { drift = std::max(drift, (stack.back().position() - top).length()); };
            rig.run(180, watch);
            const osg::Vec3d resting = dropped.position();
            rig.run(casesOf(3420, 30), watch);
            CHECK(drift < 1e-3);
            CHECK((near(dropped.position(), resting, 1e-4) && near(resting.z(), 0.5, 1e-3)));
        }
    }

    TEST_CASE("a crate rests in the closed truck, and slides into a corner without hopping") {
        PhysicsRig rig;
        rig.physics.addStatic(*loadModel(sourceFile("data/truck.osgt")));
        const PhysicsRig::Crate crate = rig.add(at(0, -2, 1.501), cube(0.4F));
        rig.run(casesOf(120, 10));
        CHECK(near(crate.position(), {0, -2, 1.5}, 1e-3));

        rig.physics.setGravity({3, 6, -9.81F});
        // The box's edges are rounded by 5 cm, and the crate would climb those if it were driven hard.
        rig.run(casesOf(240, 130), [&] {
            if (crate.position().x() < 0.79 && crate.position().y() < 1.26)
                REQUIRE(near(crate.position().z(), 1.5, 1e-3));
            REQUIRE(crate.position().z() < 1.56);
        });
        CAPTURE(crate.position());
        CAPTURE(crate.velocity());
        CHECK((near(crate.position(), {0.82, 1.29, 1.51}, 0.06) && crate.velocity().length() < 0.01));

        PhysicsRig square;
        square.fix(box({-1.2F, -3, 0}, {1.2F, 2, 2.3F}));
        const PhysicsRig::Crate other = square.add(at(0, -2, 0.4), cube(0.4F));
        square.physics.setGravity({3, 6, -9.81F});
        square.run(130, [&] { REQUIRE(near(other.position().z(), 0.4, 2e-3)); });
        CHECK(near(other.position(), {0.8, 1.6, 0.4}, 2e-3));
    }

    TEST_CASE("a box crosses a tiled floor with no sideways kick") {
        for (const Soup& tile : {sheet(0.5F, 2), box({-0.5F, -0.5F, -0.1F}, {0.5F, 0.5F, 0})}) {
            PhysicsRig rig;
            for (int index = 0; index < 36; ++index)
                rig.fix(tile, at(index % 12, std::floor(index / 12.0) - 1, 0) * osg::Matrixd::rotate(0.05, osg::Z_AXIS))
                    .setFriction(0.1F);
            const PhysicsRig::Crate crate =
                rig.add(osg::Matrixd::rotate(0.3, osg::Z_AXIS) * at(0, 0.3, 0.3), cube(0.3F));
            crate.body->setLinearVelocity({5, 0, 0});
            const int steps = casesOf(120, 30);
            rig.run(steps,
                    [&] { REQUIRE((std::abs(crate.velocity().y()) < 5e-3 && near(crate.position().z(), 0.3, 1e-3))); });
            CHECK(near(crate.velocity().x(), 5 - 0.05 * 9.81 * steps / 60, 0.01));
        }
    }

    TEST_CASE("thin, curved and spinning bodies do not get out of a thin-walled room, and gain no energy") {
        Random random(7);
        const std::array shapes{cube(0.1F), ball(5), box({-0.5F, -0.3F, -0.005F}, {0.5F, 0.3F, 0.005F}),
                                sheet(0.4F, 1)};
        for (int round = 0; round < casesOf(200, 4); ++round) {
            CAPTURE(round);
            PhysicsRig rig;
            rig.physics.setGravity({0, 0, 0});
            rig.fix(cube(3)).setRestitution(1);
            const PhysicsRig::Crate thrown = rig.add(random.rigidPose(1), shapes[round % shapes.size()]);
            thrown.body->setRestitution(0.5F);
            thrown.body->setLinearVelocity(toBullet(random.point(40)));
            thrown.body->setAngularVelocity(toBullet(random.point(8)));
            const auto energy = [&] {
                const btVector3 spin = thrown.body->getAngularVelocity();
                return 20 * thrown.velocity().length2() +
                       spin.dot(thrown.body->getInvInertiaTensorWorld().solve33(spin));
            };
            const double atFirst = energy();
            rig.run(40, [&] {
                const osg::BoundingBoxd bounds = Mesh::fromNode(*thrown.node).bounds();
                for (int axis = 0; axis < 3; ++axis) REQUIRE(std::max(-bounds._min[axis], bounds._max[axis]) < 3.006);
                REQUIRE(energy() < atFirst * 1.001);
            });
        }
    }

    TEST_CASE("an impact has its parts, its time, its impulse and its energy, wherever it falls in a step") {
        for (const double gap : {0.1, 0.502, 0.57, 0.66}) {
            PhysicsRig rig;
            rig.physics.setGravity({0, 0, 0});
            const PhysicsRig::Crate thrown = rig.add({}, cube(), 10);
            const PhysicsRig::Crate struck = rig.add(at(1 + gap, 0, 0), cube(), 30);
            thrown.body->setLinearVelocity({10, 0, 0});
            thrown.body->setRestitution(1);
            struck.body->setRestitution(0.5F);
            std::vector<BulletImpact> impacts;
            rig.run(10,
                    [&] { impacts.insert(impacts.end(), rig.physics.impacts().begin(), rig.physics.impacts().end()); });
            CAPTURE(gap);
            REQUIRE(impacts.size() == 1);
            const BulletImpact& impact = impacts[0];
            CHECK((impact.bodyA == thrown.body && impact.b.object == rig.physics.objectOf(*struck.body)));
            CHECK((impact.a.part.name() == "crate" && near(impact.time, gap / 10, 1e-3) &&
                   near(impact.closingSpeed, 10, 0.01)));
            CHECK((near(impact.ownPointA.x(), 0.5, 1e-5) && near(impact.ownPointB.x(), -0.5, 1e-5)));
            CHECK(near(impact.impulse, {7.5 * 10 * 1.5, 0, 0}, 0.5));
            CHECK(near(impact.energy, 7.5 * 100 * 0.75 / 2, 2));
            CHECK(near(struck.velocity(), {3.75, 0, 0}, 0.02));
        }
    }

    TEST_CASE("bodies that start in each other part gently") {
        for (const osg::Matrixd& pose :
             {at(0.3, 0.1, 0.05), at(0, 0, 0), osg::Matrixd::rotate(0.7, osg::X_AXIS) * at(0.2, 0.3, 0)}) {
            PhysicsRig rig;
            rig.physics.setGravity({0, 0, 0});
            const std::array crates{rig.add({}), rig.add(pose)};
            osg::Vec3d last = crates[1].position();
            rig.run(casesOf(400, 5), [&] {
                REQUIRE((crates[1].position() - std::exchange(last, crates[1].position())).length() < 0.02);
                REQUIRE(crates[1].velocity().length() < 1e-3);
            });
            rig.world->step(0);
            CHECK(rig.world->touchingPairs().empty() == (casesOf(2) == 2));
        }
    }

    TEST_CASE("nodes and Bullet's own shapes carry each other in one world") {
        btStaticPlaneShape plane({0, 0, 1}, 0);
        btBoxShape block({1, 1, 0.25F});
        btSphereShape ballShape(0.2F);
        btRigidBody ground(0, nullptr, &plane);
        btRigidBody plinth(0, nullptr, &block);
        btRigidBody marble(1, nullptr, &ballShape, {0.016F, 0.016F, 0.016F});
        plinth.translate({5, 0, 0.25F});
        marble.translate({0, 0, 2});
        PhysicsRig rig;
        for (btRigidBody* body : {&ground, &plinth, &marble}) rig.physics.addRigidBody(body);
        const PhysicsRig::Crate onPlane = rig.add(at(0, 0, 0.6));
        const PhysicsRig::Crate onPlinth = rig.add(at(5, 0, 1.1));
        bool marbleStruck = false;
        rig.run(90, [&] {
            for (const BulletImpact& impact : rig.physics.impacts())
                marbleStruck = marbleStruck || (impact.bodyA == &marble && impact.b.part.name() == "crate") ||
                               (impact.bodyB == &marble && impact.a.part.name() == "crate");
        });
        CHECK((near(onPlane.position().z(), 0.5, 2e-3) && near(onPlinth.position().z(), 1, 0.02)));
        CHECK((near(marble.getWorldTransform().getOrigin().z(), 1.2, 0.02) && marbleStruck));

        rig.physics.removeRigidBody(&ground);
        rig.physics.remove(*onPlinth.body);
        rig.run(30);
        CHECK((onPlane.position().z() < -0.5 && rig.world->objects().size() == 1));
    }

    TEST_CASE("a kinematic node pushes and lifts, and poses go back through the transforms above") {
        PhysicsRig rig;
        const osg::ref_ptr<osg::MatrixTransform> lift = placed(sheet(2, 1).geometry());
        rig.physics.addKinematic(*lift);
        const osg::ref_ptr<osg::PositionAttitudeTransform> crate = new osg::PositionAttitudeTransform;
        crate->addChild(cube().geometry());
        crate->setScale({1, 2, 0.5});
        crate->setPivotPoint({0.1, 0, 0});
        const osg::ref_ptr<osg::Node> above = placed(crate, osg::Matrixd::scale(2, 2, 2) * at(0, 0, 0.6));
        rig.physics.addDynamic(*crate);
        rig.run(150); // it falls asleep
        rig.run(60, [&] { lift->postMult(at(0, 0, 1.0 / 60)); });
        rig.world->step(0);
        const osg::BoundingBoxd bounds = rig.world->bounds(rig.world->objects()[1]);
        CHECK(near(bounds._min, {-1.2, -2, 59.0 / 60}, 3e-3));
    }

    TEST_CASE("mass properties are those of the solid, or of the shell where it is open") {
        PhysicsRig rig;
        const PhysicsRig::Crate solid =
            rig.add({}, Soup().append(box({0, 0, 0}, {1, 2, 3}), osg::Matrixd::rotate(0.3, osg::Z_AXIS)), 12);
        const btVector3 inertia = solid.body->getLocalInertia();
        std::array moments{inertia.x(), inertia.y(), inertia.z()};
        std::ranges::sort(moments);
        CHECK(near({moments[0], moments[1], moments[2]}, {5, 10, 13}, 1e-3));
        CHECK(near(vehicles::toOsg(solid.body->getCenterOfMassPosition()),
                   osg::Vec3d(0.5, 1, 1.5) * osg::Matrixd::rotate(0.3, osg::Z_AXIS), 1e-5));
        CHECK(near(vehicles::toOsg(rig.add({}, sheet(1, 3), 3).body->getLocalInertia()), {1, 1, 2}, 1e-4));
        // The seams of OSG's sphere are open by rounding.
        const btRigidBody& sphere =
            rig.physics.addDynamic(*placed(new osg::ShapeDrawable(new osg::Sphere({}, 1))), {5});
        CHECK(near(vehicles::toOsg(sphere.getLocalInertia()), {2, 2, 2}, 0.03));
    }

    TEST_CASE("bad bodies and options are refused by their cause, and change nothing") {
        PhysicsRig rig;
        osg::Matrixd shear;
        shear(0, 1) = 0.3;
        for (const double mass : {0.0, -1.0, std::nan("")}) CHECK_REFUSED(rig.add({}, cube(), mass), "mass");
        CHECK_REFUSED(rig.add(osg::Matrixd::scale(-1, 1, 1)), "mirrored");
        CHECK_REFUSED(rig.add(shear), "sheared");
        CHECK_REFUSED(rig.physics.addDynamic(*placed(cube().geometry()), {.inertia = osg::Vec3d(1, 0, 1)}), "inertia");
        CHECK_REFUSED(BulletWorld(*rig.world, {.margin = -0.01}), "margin");
        CHECK_REFUSED(BulletWorld(*rig.world, {.skin = 0.1}), "skin");
        CHECK((rig.world->objects().empty() && rig.physics.getNumCollisionObjects() == 0));
        const PhysicsRig::Crate grown = rig.add({});
        grown.node->setMatrix(osg::Matrixd::scale(1, 2, 1));
        CHECK_REFUSED(rig.physics.refresh(*grown.body), "scaled");
        btCollisionObject foreign;
        CHECK_REFUSED(rig.physics.objectOf(foreign), "not made from a node");
    }
}

} // namespace test
