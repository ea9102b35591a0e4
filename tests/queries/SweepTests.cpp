#include "tests/contact/Machined.h"
#include "tests/support/BruteForce.h"

namespace test {
namespace {

/// A motion written down with OSG's own slerp, independently of the library's.
struct Way {
    Way(Random& random, const osg::Vec3d& base, bool turns, bool stretches)
        : from(base + random.point(2.5)), to(base + random.point(2.5)), start(random.rotation()),
          end(turns ? random.rotation() : start), startScale{random.between(0.5, 1.5), random.between(0.5, 1.5),
                                                             random.between(0.5, 1.5) * (random.chance(0.3) ? -1 : 1)},
          endScale(stretches ? osg::componentMultiply(startScale, {1.4, 0.8, 1}) : startScale) {}

    osg::Matrixd at(double time) const {
        osg::Quat rotation;
        rotation.slerp(time, start, end);
        return osg::Matrixd::scale(startScale + (endScale - startScale) * time) * osg::Matrixd::rotate(rotation) *
               osg::Matrixd::translate(from + (to - from) * time);
    }
    Sweep sweep() const { return {at(0), at(1)}; }

    osg::Vec3d from, to;
    osg::Quat start, end;
    osg::Vec3d startScale, endScale;
};

} // namespace

TEST_SUITE("queries") {

    TEST_CASE("the time of impact is never missed, never late, and hardly early") {
        Random random(1);
        int impacts = 0;
        for (int round = 0; round < 90; ++round) {
            const osg::Vec3d base = round % 4 == 0 ? kFarAway : osg::Vec3d();
            const Soup soupA = random.chance(0.5) ? ball(6) : scatter(random, 40);
            const Soup soupB = random.chance(0.3) ? cube() : scatter(random, 1 + random.below(40));
            const Mesh a = soupA.mesh();
            const Mesh b = soupB.mesh();
            const Way wayA(random, base, round % 3 != 0, round % 10 == 1);
            const Way wayB(random, base, round % 2 == 0, false);
            const std::optional<Impact> impact = firstImpact(a, wayA.sweep(), b, wayB.sweep());
            const auto touchesAt = [&](double time) { return intersects(a, wayA.at(time), b, wayB.at(time)); };
            CAPTURE(round);
            const double clearUntil = impact ? impact->time - 1e-8 : 1;
            for (int sample = 0; sample <= 400 && clearUntil > 0; ++sample)
                REQUIRE(!touchesAt(clearUntil * sample / 400));
            forEachInstructionSet([&] {
                REQUIRE(firstImpact(a, wayA.sweep(), b, wayB.sweep()).value_or(Impact{2}).time ==
                        impact.value_or(Impact{2}).time);
            });
            if (!impact) continue;
            ++impacts;
            // Triangles of no area cross in an instant, so they are only seen to come near.
            REQUIRE((touchesAt(impact->time) || touchesAt(impact->time + 1e-6) ||
                     isWithin(a, wayA.at(impact->time), b, wayB.at(impact->time), 1e-8)));
            REQUIRE(distanceTo(trianglesOf(soupA, wayA.at(impact->time), base), impact->point - base) < 1e-7);
            REQUIRE(distanceTo(trianglesOf(soupB, wayB.at(impact->time), base), impact->point - base) < 1e-7);
        }
        CHECK(impacts > 20);
    }

    TEST_CASE("a turning blade strikes at the angle and the speed that geometry gives") {
        const Mesh blade = Soup{{{0, 0, -1}, {2, 0, 0}, {0, 0, 1}}, {0, 1, 2}}.mesh();
        const Mesh wall = box({-5, 1, -5}, {5, 2, 5}).mesh();
        const Impact impact = firstImpact(wall, {}, blade, {{}, osg::Matrixd::rotate(3, osg::Z_AXIS)}).value();
        CHECK(near(impact.time, osg::PI / 6 / 3, 1e-8));
        CHECK(near(impact.point, {std::sqrt(3), 1, 0}, 1e-7));
        CHECK(near(impact.normal, {0, -1, 0}));
        CHECK(near(impact.closingSpeed, 3 * std::sqrt(3), 1e-6));
    }

    TEST_CASE("a shaft that spins in its bore is clear, until it drifts into the wall or onto its shoulder") {
        using namespace machined;
        Random random(4);
        const Mesh bore = turned({{1.01, 2}, {1.01, 0}, {2, 0}, {2, 2}, {1.01, 2}}, 48).mesh();
        const Mesh shaft = turned({{0, -1}, {1, -1}, {1, 2.1}, {1.5, 2.1}, {1.5, 3}, {0, 3}}, 40).mesh();
        for (const auto& [drift, least, most] : {std::tuple(osg::Vec3d(0.003, 0, -0.05), 2.0, 2.0),
                                                 {{0, 0, -0.125}, 0.8, 0.8},
                                                 {{0.0125, 0, 0}, 0.6, 1.0},
                                                 {{0, 0, 0.5}, 2.0, 2.0}}) {
            const osg::Matrixd tilt = random.rigidPose(5);
            const osg::Matrixd turn = osg::Matrixd::rotate(3, osg::Z_AXIS);
            const osg::Matrixd shift = osg::Matrixd::translate(drift);
            const osg::Matrixd back = osg::Matrixd::translate(-drift);
            // The shaft does both, or each of the two does one.
            for (const auto& [ofBore, ofShaft] :
                 {std::pair(osg::Matrixd(), turn * shift), {back, turn}, {turn, shift}}) {
                const double time =
                    firstImpact(bore, {tilt, ofBore * tilt}, shaft, {tilt, ofShaft * tilt}).value_or(Impact{2}).time;
                CHECK_MESSAGE((time >= least - 1e-5 && time <= most + 1e-5), shift.getTrans(), " gives ", time);
            }
        }
    }

    TEST_CASE("flat faces meet with their own normal, centred, even when they come at a slant") {
        const Impact impact =
            firstImpact(sheet(4, 8).mesh(), {}, cube().mesh(), {at(-3, 0, 1.5), at(3, 0, -0.5)}).value();
        CHECK(near(impact.normal, {0, 0, 1}));
        CHECK(near(impact.centre, {0, 0, 0}, 1e-3));
        CHECK(near(impact.closingSpeed, 2));
    }

    TEST_CASE("surfaces that slide and turn close by each other neither touch nor stall") {
        const Mesh floor = sheet(20, 60).mesh();
        const Mesh slider = cube().append(sheet(0.5F, 8), at(0, 0, -0.5)).mesh();
        const osg::Matrixd tilt = osg::Matrixd::rotate(0.7, osg::Vec3d(1, 2, 3));
        const auto sweepTo = [&](double endGap) {
            return Sweep{at(-15, -9, 0.5 + 2e-6) * tilt,
                         osg::Matrixd::rotate(2.5, osg::Z_AXIS) * at(15, 9, 0.5 + endGap) * tilt};
        };
        CHECK(!firstImpact(floor, {tilt, tilt}, slider, sweepTo(2e-6)));
        CHECK(near(firstImpact(floor, {tilt, tilt}, slider, sweepTo(-2e-6)).value().time, 0.5, 1e-5));
        CHECK(near(firstImpact(floor, {tilt, tilt}, slider, sweepTo(-2e-6), {1e-3}).value().time, 0.5, 1e-5));
    }
}

} // namespace test
