#include "examples/vehicles/Simulation.h"
#include "osgcollide/bullet/Convert.h"
#include "tests/support/Program.h"

namespace test {
namespace {

using vehicles::Kind;
using vehicles::Simulation;

struct Totals {
    osg::Vec3d momentum;
    double energy = 0;
};

/// Of all bodies, the debris too.
Totals totalsOf(const Simulation& simulation) {
    Totals totals;
    for (int index = 0; index < simulation.physics().getNumCollisionObjects(); ++index) {
        const btRigidBody& body = *btRigidBody::upcast(simulation.physics().getCollisionObjectArray()[index]);
        const osg::Vec3d velocity = vehicles::toOsg(body.getLinearVelocity());
        const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
        totals.momentum += velocity * body.getMass();
        totals.energy += (body.getMass() * velocity.length2() + spin.dot(spin * body.getLocalInertia())) / 2;
    }
    return totals;
}

const vehicles::Scenario& scenarioCalled(const std::string& name) {
    return *std::ranges::find(vehicles::scenarios(), name, &vehicles::Scenario::name);
}

osg::Vec3d upOf(const vehicles::Thing& thing) {
    return osg::Matrixd::transform3x3(osg::Vec3d(osg::Z_AXIS), thing.node->getMatrix());
}

void checkShallow(const std::array<Mesh, 2>& meshes, const std::array<Sweep, 2>& sweeps, double time) {
    std::array<osg::Matrixd, 2> poses;
    for (const int side : {0, 1}) {
        osg::Quat turn;
        turn.slerp(time, sweeps[side].from.getRotate(), sweeps[side].to.getRotate());
        poses[side] = osg::Matrixd(turn) * osg::Matrixd::translate(sweeps[side].from.getTrans() * (1 - time) +
                                                                   sweeps[side].to.getTrans() * time);
    }
    // Meshes of the whole models are asked, by the search for a parting move, which the bridge does not rely on.
    if (const std::optional<Contact> found = contact(meshes[0], poses[0], meshes[1], poses[1]))
        REQUIRE(found->depth < 0.01);
}

void advance(Simulation& simulation, double seconds) {
    while (simulation.time() < seconds) simulation.advance();
}

} // namespace

TEST_SUITE("examples") {
    TEST_CASE("momentum balances in a head-on crash, debris and all, and the log accounts for it") {
        Simulation simulation(sourceFile("data"), {.ground = false, .threads = 1});
        simulation.start({"", {{Kind::Car, {0.4, -4}, 0, 90}, {Kind::Truck, {-0.3, 5}, 180, 40}}});
        osg::Vec3d change;
        simulation.onImpact = [&](const vehicles::Impact& impact) { change += impact.changeB; };
        const Totals before = totalsOf(simulation);
        const osg::Vec3d ofTruck = simulation.things()[1].velocity();
        advance(simulation, 0.4);
        CHECK(simulation.debrisCount() > 0);
        CHECK(near(totalsOf(simulation).momentum, before.momentum, 1e-5 * before.momentum.length()));
        CHECK(totalsOf(simulation).energy < 0.8 * before.energy);
        CHECK(near(simulation.things()[1].velocity() - ofTruck, change, 0.05 * change.length()));
    }

    TEST_CASE("a thousand crashes at up to 50 m/s have no tunnelling, and gain no energy") {
        const osg::ref_ptr<World> world = World::create({.threads = 1, .describeEvents = false});
        BulletWorld physics(*world);
        physics.setGravity({0, 0, 0});
        std::vector<btRigidBody*> bodies;
        std::vector<Mesh> meshes;
        for (const Kind kind : {Kind::Car, Kind::Car, Kind::Truck, Kind::Barrier}) {
            const vehicles::Specification& one = vehicles::specificationOf(kind);
            const auto node = placed(loadModel(sourceFile("data/" + one.name + ".osgt")));
            btRigidBody& body = one.mass > 0
                                    ? physics.addDynamic(*node, {one.mass, one.centre, one.inertia}, {.rigid = true})
                                    : physics.addStatic(*node);
            meshes.push_back(Mesh::fromNode(*node));
            body.setRestitution(0.45F);
            physics.removeRigidBody(&body);
            bodies.push_back(&body);
        }
        const auto energyOf = [](const btRigidBody& body) {
            const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
            return body.getMass() * body.getLinearVelocity().length2() + spin.dot(spin * body.getLocalInertia());
        };

        Random random(1000);
        const int crashes = casesOf(1000, 6);
        int struck = 0;
        for (int crash = 0; crash < crashes; ++crash) {
            CAPTURE(crash);
            btRigidBody& car = *bodies[0];
            btRigidBody& other = *bodies[1 + crash % 3];
            const osg::Quat heading(random.between(0, 7), osg::Z_AXIS);
            const osg::Quat attitude =
                crash % 4 == 0 ? random.rotation() : osg::Quat(random.between(-1, 1), osg::Z_AXIS) * heading;
            const double speed = random.between(15, 50);
            const osg::Vec3d start = heading * osg::Vec3d(random.between(-1, 1), -8, 0.55);
            car.setCenterOfMassTransform(osgcollide::bullet::Frame{start, attitude}.transform());
            car.setLinearVelocity(vehicles::toBullet(heading * osg::Vec3d(0, speed, 0)));
            car.setAngularVelocity({0, 0, 0});
            if (!other.isStaticObject())
                other.setCenterOfMassTransform(
                    btTransform(btQuaternion::getIdentity(), {0, 0, crash % 3 == 0 ? 0.52F : 1.6F}));
            other.setLinearVelocity({0, 0, 0});
            other.setAngularVelocity({0, 0, 0});
            for (btRigidBody* body : {&car, &other}) physics.addRigidBody(body);

            const double atFirst = energyOf(car);
            const std::array ids{physics.objectOf(car), physics.objectOf(other)};
            std::array<Sweep, 2> sweeps;
            for (int step = 0, left = 8; left > 0 && step < 60; ++step) {
                physics.stepSimulation(1.0F / 60, 0);
                world->step(0);
                for (const int side : {0, 1}) sweeps[side] = {sweeps[side].to, world->pose(ids[side])};
                REQUIRE(energyOf(car) + energyOf(other) < atFirst * (1 + 1e-4));
                if (left < 8 || energyOf(car) < 0.999 * atFirst) --left;
                if (left == 7) ++struck;
                // Wherever the straight way between two frames crosses a surface, it must be by a hair.
                for (int quarter = 1; quarter <= 4 && step > 0; ++quarter)
                    checkShallow({meshes[0], meshes[1 + crash % 3]}, sweeps, quarter / 4.0);
            }
            for (btRigidBody* body : {&car, &other}) physics.removeRigidBody(body);
        }
        CHECK(struck > 0.95 * crashes);
    }

    TEST_CASE("a dent is in the drawn geometry, and is deeper for more energy") {
        Simulation simulation(sourceFile("data"), {.ground = false, .threads = 1});
        const auto dentAt = [&](double speed) {
            simulation.start({"", {{Kind::Car, {0, -3}, 0, speed}, {Kind::Barrier, {0, 0}, 0, 0}}});
            osg::Node& model = *simulation.things()[0].node->getChild(0);
            const std::vector<osg::Vec3d> before = Mesh::fromNode(model).vertices();
            double energy = 0;
            simulation.onImpact = [&](const vehicles::Impact& impact) { energy = impact.event.energy; };
            while (energy == 0 && simulation.time() < 1) simulation.advance();
            const std::vector<osg::Vec3d> after = Mesh::fromNode(model).vertices();
            REQUIRE(after.size() == before.size());
            double deepest = 0;
            for (std::size_t index = 0; index < after.size(); ++index)
                deepest = std::max(deepest, (after[index] - before[index]).length());
            CHECK(near(deepest, energy / vehicles::crushForceOf("trim"), 0.3 * deepest));
            return deepest;
        };
        CHECK(dentAt(44) > 2.5 * dentAt(25));
    }

    TEST_CASE("the truck rolls over, and its cargo shifts but stays in it") {
        Simulation simulation(sourceFile("data"), {.threads = 1});
        simulation.start(scenarioCalled("roll-over"));
        advance(simulation, 3);
        CHECK((upOf(simulation.things()[0]).z() < 0.3 && upOf(simulation.things()[1]).z() > 0.98));

        simulation.start(scenarioCalled("cargo"));
        advance(simulation, casesOf(2) == 2 ? 6 : 2.3);
        const osg::Matrixd intoTruck = osg::Matrixd::inverse(simulation.things()[0].node->getMatrix());
        for (std::size_t crate = 2; crate < simulation.things().size(); ++crate) {
            const osg::Vec3d middle = osg::Vec3d(0, 0, 0.4) * simulation.things()[crate].node->getMatrix() * intoTruck;
            CHECK(osg::BoundingBoxd(-0.9, -1.5, 1.45, 0.9, 1.35, 3).contains(middle));
        }
    }

    TEST_CASE("the program logs each impact without a window") {
        const Scratch scratch;
        const Finished finished = runProgram(
            "vehicles", {"barrier", "--data", sourceFile("data"), "--no-window", "--csv", scratch.path("log.csv")});
        CHECK((finished.status == 0 && holds(finished.output, "barrier 1: middle_block")));
        const std::string log = readFile(scratch.path("log.csv"));
        CHECK((holds(log, "closing_speed,a_dv_x") && holds(log, "\n\"barrier\",1.")));
    }
}

} // namespace test
