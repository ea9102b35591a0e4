#include "examples/vehicles/Simulation.h"
#include "tests/support/Program.h"

namespace test {
namespace {

using vehicles::Kind;
using vehicles::Simulation;

struct Totals {
    osg::Vec2d momentum;
    double angularMomentum = 0;
    double energy = 0;

    void add(const vehicles::RigidBody& body) {
        momentum += body.velocity * body.attributes.mass;
        angularMomentum += body.attributes.mass * (vehicles::leftOf(body.position) * body.velocity) +
                           body.attributes.inertia * body.spin;
        energy +=
            (body.attributes.mass * body.velocity.length2() + body.attributes.inertia * body.spin * body.spin) / 2;
    }
};

Totals totalsOf(Simulation& simulation) {
    Totals totals;
    for (const vehicles::Vehicle& vehicle : simulation.vehicles()) totals.add(vehicle.body);
    return totals;
}

void advance(Simulation& simulation, double seconds) {
    while (simulation.time() < seconds) simulation.advance();
}

} // namespace

TEST_SUITE("examples") {
    TEST_CASE("an impulse conserves momentum and angular momentum, and adds no energy") {
        Random random(1);
        const auto flat = [&](double reach) {
            return osg::Vec2d{random.between(-reach, reach), random.between(-reach, reach)};
        };
        for (int round = 0; round < 2000; ++round) {
            std::array<vehicles::RigidBody, 2> bodies{};
            std::array<Totals, 2> totals;
            for (vehicles::RigidBody& body : bodies) {
                const vehicles::Attributes attributes{random.between(500, 9000), random.between(500, 50000),
                                                      random.between(0, 1), random.between(0, 2), 0};
                body = {attributes, flat(3), 0, flat(20), random.between(-3, 3)};
                totals[0].add(body);
            }
            const double angle = random.between(0, 7);
            vehicles::collide(bodies[0], bodies[1], flat(3), {std::cos(angle), std::sin(angle)});
            for (const vehicles::RigidBody& body : bodies) totals[1].add(body);
            CHECK((totals[1].momentum - totals[0].momentum).length() < 1e-6);
            CHECK(near(totals[1].angularMomentum, totals[0].angularMomentum, 1e-6));
            CHECK(totals[1].energy <= totals[0].energy * (1 + 1e-12));
        }
    }

    TEST_CASE("two free vehicles keep their momentum through a crash, and lose energy") {
        Simulation simulation(sourceFile("data"), {.tyres = false});
        for (const vehicles::Scenario& scenario : std::span(vehicles::scenarios()).first(2)) {
            CAPTURE(scenario.name);
            simulation.start(scenario);
            const Totals before = totalsOf(simulation);
            for (double energy = before.energy; simulation.time() < 2.5; simulation.advance()) {
                const Totals now = totalsOf(simulation);
                CHECK((now.momentum - before.momentum).length() < 1e-6);
                CHECK(now.energy <= std::exchange(energy, now.energy) * (1 + 1e-12));
            }
            CHECK(totalsOf(simulation).energy < 0.98 * before.energy);
        }
    }

    TEST_CASE("nothing tunnels at 200 km/h") {
        Simulation simulation(sourceFile("data"));
        for (int phase = 0; phase < 4; ++phase) {
            const double start = -12 - 0.23 * phase; // a frame is 0.93 m
            simulation.start({"", {{Kind::Car, {0.2, start}, 0, 200}, {Kind::Barrier, {0, 0}, 0, 0}}});
            advance(simulation, 0.6);
            CHECK(simulation.vehicles()[0].body.position.y() < -1);

            simulation.start({"", {{Kind::Car, {0, start}, 0, 200}, {Kind::Car, {0, 12}, 180, 200}}});
            advance(simulation, 0.6);
            CHECK(simulation.vehicles()[0].body.position.y() < simulation.vehicles()[1].body.position.y() - 2);
        }
    }

    TEST_CASE("a dent is in the drawn geometry, and queries see it") {
        Simulation simulation(sourceFile("data"));
        simulation.start({"", {{Kind::Car, {0, -5}, 0, 70}, {Kind::Barrier, {0, 0}, 0, 0}}});
        const vehicles::Vehicle& car = simulation.vehicles()[0];
        const auto noseByWorld = [&](const osg::Vec3d& onCar) {
            const osg::Matrixd pose = car.node->getMatrix();
            const QueryFilter notBarrier{.exclude = simulation.vehicles()[1].id};
            const Ray ray = Ray::between((onCar + osg::Vec3d(0, 0.5, 0)) * pose, osg::Vec3d(0, 0, 0.5) * pose);
            return simulation.world().castRay(ray, notBarrier).value().point * osg::Matrixd::inverse(pose);
        };

        std::optional<osg::Vec3d> struck;
        simulation.onImpact = [&](const vehicles::Impact& impact) {
            if (!struck) struck = noseByWorld(impact.pointAfter * osg::Matrixd::inverse(car.node->getMatrix()));
        };
        const Mesh before = Mesh::fromNode(*car.node->getChild(0));
        advance(simulation, 0.5);
        REQUIRE(struck);

        const osg::Vec3d dented = noseByWorld(*struck);
        CHECK(dented.y() < struck->y() - 0.1);
        CHECK(intersects(Mesh::fromNode(*car.node->getChild(0)), {}, Sphere{dented, 1e-5}));
        CHECK(!intersects(before, {}, Sphere{dented, 1e-5}));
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
