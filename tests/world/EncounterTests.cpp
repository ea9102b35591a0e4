// A world's encounters, against every triangle of one object tried with every triangle of the other.

#include "tests/support/BruteForce.h"

namespace test {
namespace {

/// Goes along an arc and turns with it, at a pace that changes.
struct Drive {
    Soup shape;
    osg::Vec3d passes; ///< At the time `when`.
    double when;
    double heading;
    double speed;
    double turnRate;

    osg::Matrixd poseAt(double time) const {
        const double since = time - when;
        const osg::Matrixd turn = osg::Matrixd::rotate(heading + turnRate * since, osg::Z_AXIS);
        return turn * osg::Matrixd::translate(passes + osg::Vec3d(speed * since * (1 - 0.1 * since), 0, 0) * turn);
    }
};

/// When two triangles first touch if the one moves straight, by their separating axes.
double timeToTouch(const core::Triangle& a, const core::Triangle& b, const core::Vec3& velocity) {
    std::vector<core::Vec3> axes{core::areaNormal(a), core::areaNormal(b)};
    if (axes[0].norm() < 1e-6 || axes[1].norm() < 1e-6)
        return core::kInfinity; // at a ball's pole, where it is another's edge
    for (int edge = 0; edge < 3; ++edge) {
        axes.insert(axes.end(), {core::edgeOf(a, edge).cross(axes[0]), core::edgeOf(b, edge).cross(axes[1])});
        for (int other = 0; other < 3; ++other) axes.push_back(core::edgeOf(a, edge).cross(core::edgeOf(b, other)));
    }
    core::Interval overlap{0, core::kInfinity};
    for (const core::Vec3& axis : axes) {
        const double low = core::project(b, axis).min - core::project(a, axis).max - 1e-12;
        const double high = core::project(b, axis).max - core::project(a, axis).min + 1e-12;
        const double speed = axis.dot(velocity);
        if (speed == 0 && (low > 0 || high < 0)) return core::kInfinity;
        if (speed != 0)
            overlap = {std::max(overlap.min, std::min(low / speed, high / speed)),
                       std::min(overlap.max, std::max(low / speed, high / speed))};
        if (overlap.min > overlap.max) return core::kInfinity;
    }
    return overlap.min;
}

struct SlowEncounter {
    double clearance = core::kInfinity;
    double time = 0;
    double timeToCollision = core::kInfinity;

    SlowEncounter(const Drive& a, const Drive& b, int steps, double step) {
        const osg::Vec3d middleA = a.shape.mesh().bounds().center();
        const osg::Vec3d middleB = b.shape.mesh().bounds().center();
        for (int index = 0; index <= steps; ++index) {
            const double now = index * step;
            const Triangles ofA = trianglesOf(a.shape, a.poseAt(now));
            const Triangles ofB = trianglesOf(b.shape, b.poseAt(now));
            if (const double distance = leastDistance(ofA, ofB); distance < clearance)
                std::tie(clearance, time) = std::pair(distance, now);
            const osg::Vec3d move = middleA * a.poseAt(now) - middleA * a.poseAt(now - step) - middleB * b.poseAt(now) +
                                    middleB * b.poseAt(now - step);
            for (const core::Triangle& one : index > 0 ? ofA : Triangles()) {
                for (const core::Triangle& other : ofB)
                    timeToCollision = std::min(
                        timeToCollision, timeToTouch(one, other, core::Vec3(move.x(), move.y(), move.z()) / step));
            }
        }
    }
};

/// The least lag on a grid of both times, with poses between the steps as a sweep has them.
double slowEncroachment(const Drive& a, const Drive& b, int steps, double step, int parts) {
    const auto posesOf = [&](const Drive& drive) {
        std::vector<osg::Matrixd> poses;
        for (int index = 0; index <= steps * parts; ++index) {
            const int whole = index / parts;
            const double share = static_cast<double>(index % parts) / parts;
            osg::Matrixd& pose = poses.emplace_back(drive.poseAt((whole + share) * step));
            pose.setTrans(drive.poseAt(whole * step).getTrans() * (1 - share) +
                          drive.poseAt((whole + 1) * step).getTrans() * share);
        }
        return poses;
    };
    const std::vector<osg::Matrixd> ofA = posesOf(a);
    const std::vector<osg::Matrixd> ofB = posesOf(b);
    const Mesh meshA = a.shape.mesh();
    const Mesh meshB = b.shape.mesh();
    const auto touch = [&](std::size_t first, std::size_t second) {
        return (ofA[first].getTrans() - ofB[second].getTrans()).length2() < 12 &&
               intersects(meshA, ofA[first], meshB, ofB[second]);
    };
    for (std::size_t lag = 0; lag < ofA.size(); ++lag) {
        for (std::size_t early = 0; early + lag < ofA.size(); ++early) {
            if (touch(early, early + lag) || touch(early + lag, early)) return static_cast<double>(lag) * step / parts;
        }
    }
    return core::kInfinity;
}

/// Steps it at 10 Hz, with the poses that `move` gives it.
std::vector<Encounter> encountersUpTo(World& world, double seconds, const std::function<void(double time)>& move) {
    for (int step = 0; step <= static_cast<int>(std::lround(10 * seconds)); ++step) {
        move(step / 10.0);
        world.step(step / 10.0);
    }
    return world.encounters();
}

const Soup kCarBox = box({-2, -1, 0}, {2, 1, 1.5F});

TEST_SUITE("world") {

    TEST_CASE("clearance, time to collision and post-encroachment time are those of brute force, on curved, open and "
              "thin shapes") {
        const std::array shapes{
            ball(3), Soup().append(sheet(1, 1), osg::Matrixd::rotate(1.2, osg::X_AXIS)),
            box({-1.5F, -0.01F, -0.5F}, {1.5F, 0.01F, 0.5F}),
            Soup{{{-1, -1, 0}, {1, -1, 0}, {1, -1, 1}, {-1, 1, -1}, {-1, 1, 0}}, {0, 1, 2, 0, 3, 4}}};
        Random random(5);
        std::array<int, 3> seen{};
        for (std::size_t round = 0; round < 32; ++round) {
            CAPTURE(round);
            const auto driveOf = [&](std::size_t shape, double when, double heading) {
                return Drive{shapes[shape % shapes.size()], random.point(0.3),        when, heading,
                             random.between(5, 8),          random.between(-0.3, 0.3)};
            };
            const Drive a = driveOf(round, 1, 0);
            const Drive b = driveOf(round / 4, random.between(1.15, 1.7), random.between(0, 2));
            const osg::Matrixd far = osg::Matrixd::translate(round % 2 == 0 ? osg::Vec3d() : kFarAway);
            const osg::ref_ptr<World> world = World::create({.threads = 1, .nearMiss = 6});
            const ObjectId first = world->add(a.shape.mesh());
            const ObjectId second = world->add(b.shape.mesh());
            const std::vector<Encounter> found = encountersUpTo(*world, 2.5, [&](double time) {
                world->setPoses({first, second}, {a.poseAt(time) * far, b.poseAt(time) * far});
            });
            const SlowEncounter slow(a, b, 25, 0.1);
            REQUIRE(found.size() == 1);
            const Encounter& encounter = found.front();
            CHECK((near(encounter.clearance, slow.clearance, 1e-7) && near(encounter.time, slow.time)));
            CHECK(near((encounter.pointA - encounter.pointB).length(), slow.clearance, 1e-7));
            if (slow.clearance == 0) {
                CHECK((encounter.timeToCollision == 0 && encounter.postEncroachmentTime == 0));
                ++seen[0];
                continue;
            }
            CHECK(near(encounter.timeToCollision.value_or(-1),
                       std::isinf(slow.timeToCollision) ? -1 : slow.timeToCollision, 1e-5));
            const double lag = slowEncroachment(a, b, 25, 0.1, 8);
            CHECK((encounter.postEncroachmentTime.value_or(core::kInfinity) <= lag + 0.01 &&
                   encounter.postEncroachmentTime.value_or(lag) >= lag - 0.05));
            seen[1] += encounter.timeToCollision ? 1 : 0;
            seen[2] += encounter.postEncroachmentTime ? 1 : 0;
        }
        for (const int count : seen) CHECK(count >= 4);
    }

    TEST_CASE(
        "the times of an encounter include what happened while the two were still far apart, or after one had gone") {
        const osg::ref_ptr<World> world = World::create({.threads = 1, .nearMiss = 1.5});
        const Mesh mesh = kCarBox.mesh();
        const ObjectId waiting = world->add(mesh);
        const ObjectId braking = world->add(mesh);
        const ObjectId beside = world->add(mesh);
        // At 20 m/s until 10 m are left, at 1 m/s until 1 m is, and after a long wait 2 s behind the other.
        const std::vector<Encounter> found = encountersUpTo(*world, 280, [&](double time) {
            if (time < 276) world->setPose(waiting, at(10 * std::max(time - 270, 0.0), 0, 0));
            if (time == 276) world->remove(waiting);
            world->setPose(
                braking,
                at(time < 2 ? 20 * time - 54 : std::min(time - 16, -5.0) + 10 * std::max(time - 272, 0.0), 0, 0));
            world->setPose(beside, at(-10 * time, 3.25, 0));
        });
        REQUIRE(found.size() == 3);
        CHECK((found[0].a.object == waiting && found[0].b.object == braking && near(found[0].clearance, 1) &&
               found[0].time == 11));
        CHECK((near(found[0].timeToCollision.value(), 0.5, 1e-6) &&
               near(found[0].postEncroachmentTime.value(), 2.1, 0.01)));
        CHECK((near(found[1].clearance, 1.25) && found[1].time == 0 && !found[1].timeToCollision &&
               !found[1].postEncroachmentTime));
        world->clearEncounters();
        CHECK(world->encounters().empty());
        CHECK_REFUSED(World::create()->encounters(), "set WorldOptions::nearMiss");
        CHECK_REFUSED(World::create({.nearMiss = -1}), "near miss");
    }

    TEST_CASE("a pair that meets between two steps has no clearance, and a jump has no velocity") {
        for (const bool jumps : {false, true}) {
            const osg::ref_ptr<World> world = World::create({.threads = 1, .nearMiss = 5});
            world->add(sheet(3, 1).mesh(), osg::Matrixd::rotate(osg::PI_2, osg::Y_AXIS));
            const ObjectId shot = world->add(cube().mesh(), {}, {.continuous = true});
            const Encounter found = encountersUpTo(*world, 0.2, [&](double time) {
                                        world->setPose(shot, at(60 * time - 8.5, 0, 0));
                                        if (jumps) world->teleport(shot);
                                    }).at(0);
            CHECK((near(found.clearance, jumps ? 2 : 0) && near(found.time, jumps ? 0.1 : 8.0 / 60, 1e-6) &&
                   found.timeToCollision.has_value() == !jumps));
        }
    }

    TEST_CASE("what an object rests on does not count, in any axes, but what it meets or passes over does") {
        Soup town = box({-40, -9, -0.2F}, {40, 9, 0});
        town.append(box({8, 2.25F, 0}, {12, 6, 5})).append(box({30, -5, 0}, {31, 5, 5}));
        for (const osg::Matrixd& axes : {osg::Matrixd(), osg::Matrixd::rotate(-osg::PI_2, osg::X_AXIS)}) {
            for (const double seconds : {2.0, 3.0}) {
                const osg::ref_ptr<World> world = World::create({.threads = 1, .nearMiss = 2});
                world->add(town.mesh(), axes);
                world->add(box({-20, -9, -0.2F}, {40, -1.5F, 0}).mesh(), axes, {.mask = 2, .isStatic = true});
                const ObjectId car = world->add(kCarBox.mesh(), {}, {.group = 3});
                const std::vector<Encounter> found = encountersUpTo(
                    *world, seconds, [&](double time) { world->setPose(car, at(10 * time, 0, 0) * axes); });
                REQUIRE(found.size() == 1);
                CHECK((near(found[0].clearance, seconds == 2 ? 1.25 : 0) &&
                       near(found[0].time, seconds == 2 ? 0.6 : 2.8, 1e-6)));
                CHECK(near(found[0].timeToCollision.value(), seconds == 2 ? 0.8 : 0, 1e-6));
            }
        }

        // A boom passes over a low wing while both stand on an apron, and a walker appears within a bus.
        const osg::ref_ptr<World> world = World::create({.threads = 1, .nearMiss = 0.5});
        world->add(sheet(60, 1).mesh(), {}, {.isStatic = true, .ground = GroundOptions()});
        world->add(Soup(ball(8)).append(box({-9, 9, -1}, {9, 10, 1})).mesh(), at(0, 5, 1), {.isStatic = true});
        const ObjectId crane = world->add(Soup(kCarBox).append(box({-1, 0, 2.25F}, {1, 7, 5})).mesh());
        world->add(box({30, -2, 0}, {42, 2, 3}).mesh(), {}, {.solid = true});
        world->add(box({35, 0, 0}, {35.5F, 0.5F, 2}).mesh());
        const std::vector<Encounter> found =
            encountersUpTo(*world, 1, [&](double time) { world->setPose(crane, at(10 * time - 5, 0, 0)); });
        REQUIRE(found.size() == 2);
        CHECK((found[0].clearance == 0 && found[0].a.object.index == 3 && near(found[1].clearance, 0.25, 1e-6) &&
               found[1].b.object == crane));
    }

    TEST_CASE("an encounter follows the parts that move within an object, and keeps to the masks of parts") {
        const osg::ref_ptr<osg::MatrixTransform> door = placed(cube().geometry("door"), at(2, 0, 0));
        const osg::ref_ptr<osg::Group> van = group({door, placed(cube().geometry("aerial"), at(4, 0, 0))}, "van");
        const osg::ref_ptr<World> world = World::create({.threads = 1, .nearMiss = 1});
        world->add(*van, {.parts = {{.name = "aerial", .mask = 0U}}});
        world->add(cube().mesh(), at(5, 0, 0));
        const Encounter found =
            encountersUpTo(*world, 1, [&](double time) { door->setMatrix(at(2 + 1.75 * time, 0, 0)); }).at(0);
        CHECK((found.a.part.name() == "door" && near(found.clearance, 0.25) && found.time == 1));
        CHECK(near(found.timeToCollision.value_or(-1), 0.25 / 1.75, 1e-6));
    }
}

} // namespace
} // namespace test
