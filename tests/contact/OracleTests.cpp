// The contact rule against answers that are known by construction, and against the separating-axis depth of boxes.

#include "tests/contact/Machined.h"

namespace test {
namespace {

using machined::openAt;
using machined::Rig;
using machined::rod;
using machined::turned;

void forSeeds(unsigned count, const std::function<void(Random&)>& body) {
    for (unsigned seed = 0; seed < count; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        body(random);
    }
}

std::uint32_t someFacets(Random& random) {
    return 10 + random.below(30);
}

/// A strike is never early, and is late by no more than the default tolerance.
void checkStrikeAt(double travel, double touch) {
    CHECK(travel >= touch - 1e-4);
    CHECK(travel <= touch + 1.2e-3);
}

/// The least overlap of two boxes along the 15 axes, which is their penetration depth. The first is at the origin.
double depthOfBoxes(const osg::Vec3d& halfA, const osg::Vec3d& halfB, const osg::Matrixd& poseB) {
    const std::array<osg::Vec3d, 3> ofA{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::vector<osg::Vec3d> axes(ofA.begin(), ofA.end());
    for (const osg::Vec3d& own : ofA) axes.push_back(osg::Matrixd::transform3x3(own, poseB));
    for (std::size_t index = 0; index < 9; ++index) axes.push_back(axes[index / 3] ^ axes[3 + index % 3]);
    double depth = INFINITY;
    for (osg::Vec3d axis : axes) {
        if (axis.normalize() < 1e-9) continue;
        double reach = 0;
        for (int side = 0; side < 3; ++side)
            reach += halfA[side] * std::abs(axis[side]) + halfB[side] * std::abs(axis * axes[3 + side]);
        depth = std::min(depth, reach - std::abs(axis * poseB.getTrans()));
    }
    return depth;
}

} // namespace

TEST_SUITE("contact") {
    TEST_CASE("a peg leaves a bore of its own size, and stops at its shoulder or its blind end") {
        forSeeds(16, [](Random& random) {
            const double radius = random.between(0.004, 0.04);
            const double gap = random.between(0, 1) * radius;
            const double ledge = random.chance(0.5) ? 0 : radius * random.between(0.3, 0.85);
            Soup peg = rod(radius, gap, 4 * radius, someFacets(random), random.between(0, 1));
            std::vector<osg::Vec2d> profile{{0, -radius},         {3 * radius, -radius}, {3 * radius, 3 * radius},
                                            {radius, 3 * radius}, {radius, 0},           {ledge, 0}};
            if (ledge > 0) profile.front() = profile.emplace_back(ledge, -radius);
            if (random.chance(0.3)) profile.erase(profile.begin(), profile.begin() + 2);
            if (random.chance(0.3)) peg = openAt(peg, static_cast<float>(4 * radius));

            const Rig rig(random, peg, turned(profile, someFacets(random)));
            CHECK(rig.overlap() == 0);
            CHECK(rig.strike({0, 0, 5 * radius}) == -1);
            CHECK(rig.obstruction({{0, 0, 5 * radius}, 500}) == -1);
            checkStrikeAt(rig.strike({0, 0, -2 * radius}), gap);
            CHECK(rig.strike({radius / 3, 0, 0}) >= 0);
        });
    }

    TEST_CASE("a pin passes a round hole of its own size in a sheet, and its head does not") {
        forSeeds(8, [](Random& random) {
            const double radius = random.between(0.002, 0.02);
            const double gap = random.chance(0.5) ? 0 : radius;
            const Soup pin = turned({{0, -3 * radius},
                                     {radius, -3 * radius},
                                     {radius, gap},
                                     {1.5 * radius, gap},
                                     {1.5 * radius, gap + radius},
                                     {0, gap + radius}},
                                    someFacets(random), random.between(0, 1));
            const Rig rig(random, pin, turned({{radius, 0}, {20 * radius, 0}}, someFacets(random)));
            CHECK(rig.overlap() == 0);
            CHECK(rig.strike({0, 0, 9 * radius}) == -1);
            checkStrikeAt(rig.strike({0, 0, -9 * radius}), gap);
        });
    }

    TEST_CASE("a slider runs in a slot of its own size over a flush joint, and meets the smallest stop") {
        forSeeds(12, [](Random& random) {
            const auto proud = static_cast<float>(random.between(0.0025, 0.01));
            const auto across = static_cast<float>(random.between(-0.04, 0.04));
            Soup slot = box({-1, -0.08F, -0.01F}, {0.3F, 0.08F, 0});
            slot.append(box({0.3F, -0.07F, -0.02F}, {1, 0.07F, 0}));
            for (const float side : {-0.06F, 0.05F}) slot.append(box({-1, side, 0}, {1, side + 0.01F, 0.1F}));
            slot.append(rod(random.between(0.0005, 0.003), -0.005, proud, 12), at(0.7, across, 0));
            const Soup slider = box({-0.1F, -0.05F, 0}, {0.1F, 0.05F, 0.06F});

            const Rig rig(random, random.chance(0.5) ? slider : openAt(slider, random.chance(0.5) ? 0 : 0.06F), slot);
            CHECK(rig.assessment().severity == Severity::Contact);
            CHECK(rig.strike({-5, 0, 0}) == -1);
            CHECK(rig.strike({0.59, 0, 0}) == -1);
            CHECK(rig.strike({0, 0, 1}) == -1);
            const double stop = rig.strike({random.between(1, 1000), 0, 0});
            CHECK((stop > 0.5969 && stop < 0.6007));
            checkStrikeAt(rig.strike({0, 0.003, 0}), 0);
        });
    }

    TEST_CASE("a part in a closed skin slides on its floor, and meets its wall and its lid") {
        forSeeds(12, [](Random& random) {
            // A crate that a modeller has sunk into the floor is still in its room.
            const float sunk = random.chance(0.5) ? 0 : 0.01F;
            const bool round = random.chance(0.5);
            const Soup crate = box({-0.25F, -0.25F, -sunk}, {0.25F, 0.25F, 0.5F});
            const Soup room = round ? rod(2, 0, 3, 64) : box({-2, -2, 0}, {2, 2, 3});
            const Rig rig(random, crate, random.chance(0.3) ? openAt(room, 3).append(sheet(2, 1), at(0, 0, 3)) : room);
            CHECK(near(rig.overlap(), sunk, 0.001));
            CHECK(rig.strike({1, 0.5, 0}) == -1);
            CHECK(rig.strike({1, 0.5, 2}) == -1);
            checkStrikeAt(rig.strike({0, 0, 9}), 2.5);
            const double down = rig.strike({0, 0, -0.1});
            CHECK((down >= 0 && down <= (sunk > 0 ? 0.003 : 1.2e-3)));
            const double wall = rig.strike({9, 0, 0});
            CHECK((round ? wall > 1.73 && wall < 1.75 : near(wall, 1.75, 0.0012)));
        });
    }

    TEST_CASE("an overlap at rest is measured, and is excused only where it is and no deeper") {
        forSeeds(12, [](Random& random) {
            // The cavity of one turned shell has the floor that the pin is sunk in, and the lid above it.
            const double sunk = random.between(0.02, 0.06);
            const double gap = random.between(0.005, 0.2);
            const Soup hull = turned({{0, -0.2},
                                      {0.4, -0.2},
                                      {0.4, 0.12 + gap},
                                      {0.1, 0.12 + gap},
                                      {0.1, 0.1 + gap},
                                      {0.38, 0.1 + gap},
                                      {0.38, 0},
                                      {0, 0}},
                                     someFacets(random));
            const Soup pin = Soup().append(rod(0.01, -sunk, 0.1, someFacets(random)), at(0.25, 0, 0));
            const Rig rig(random, pin, hull);
            CHECK(near(rig.overlap(), sunk, 0.05 * sunk));
            CHECK(rig.strike({0, 0, 0.99 * gap}) == -1);
            checkStrikeAt(rig.strike({0, 0, 1}), gap);
            const double deeper = rig.strike({0, 0, -0.02});
            CHECK((deeper >= 0 && deeper < 0.05 * sunk + 0.002));
        });
    }

    TEST_CASE("a pin through a wall that has no hole comes out either way, unless it has a head") {
        forSeeds(6, [](Random& random) {
            const Soup wall = box({-1, -1, -0.005F}, {1, 1, 0.005F});
            const Rig plain(random, rod(0.01, -0.1, 0.3, someFacets(random)), wall);
            CHECK((plain.overlap() > 0.004 && plain.strike({0, 0, 1}) == -1 && plain.strike({0, 0, -1}) == -1));
            const Rig headed(random,
                             turned({{0, -0.1}, {0.01, -0.1}, {0.01, 0.3}, {0.02, 0.3}, {0.02, 0.31}, {0, 0.31}},
                                    someFacets(random)),
                             wall);
            CHECK(headed.strike({0, 0, 1}) == -1);
            checkStrikeAt(headed.strike({0, 0, -1}), 0.295);
        });
    }

    TEST_CASE("a ribbed pin leaves a plain nut that is too narrow for it, unless its end is wider than its ribs") {
        Random random(21);
        for (const double end : {0.003, 0.0036, 0.003, 0.005}) {
            CAPTURE(end);
            std::vector<osg::Vec2d> profile{{0, -0.004}};
            for (int rib = -4; rib < 10; ++rib) {
                const double crest = rib == -4 ? end : 0.003;
                profile.insert(profile.end(),
                               {{0.00245, 0.001 * rib}, {crest, 0.001 * rib + 0.00035}, {crest, 0.001 * rib + 0.0006}});
            }
            profile.emplace_back(0, profile.back().y());
            const Soup nut = turned({{0.0025, 0}, {0.006, 0}, {0.006, 0.005}, {0.0025, 0.005}, {0.0025, 0}}, 24);
            CHECK((Rig(random, turned(profile, 24), nut).strike({0, 0, 0.02}) < 0) == (end == 0.003));
        }
    }

    TEST_CASE("a sunk box slides off its table but not into a kerb, and a stepped axle leaves its wheel") {
        forSeeds(6, [](Random& random) {
            const Soup table = box({-1, -1, -0.05F}, {1, 1, 0}).append(box({-1, -1, -0.02F}, {-0.9F, 1, 0.004F}));
            const Rig sunk(random, box({-0.1F, -0.1F, -0.01F}, {0.1F, 0.1F, 0.2F}), table);
            CHECK(sunk.strike({3, 0.5, 0}) == -1);
            checkStrikeAt(sunk.strike({-3, 0, 0}), 0.8);
            CHECK(sunk.strike({3, 0, -0.1}) >= 0);

            const Soup axle =
                turned({{0, -1}, {0.02, -1}, {0.02, 0.06}, {0.01, 0.06}, {0.01, 0.07}, {0, 0.07}}, someFacets(random));
            CHECK(Rig(random, rod(0.2, -0.05, 0.05, someFacets(random)), axle).strike({0, 0, 1}) == -1);
        });
    }

    TEST_CASE("faces that are parallel or flush cannot slip through each other") {
        forSeeds(8, [](Random& random) {
            const double gap = std::array{0.0003, 0.3}[random.below(2)];
            const Rig sheets(random, Soup().append(sheet(0.2F, 2), at(0, 0, gap)), sheet(1, 3));
            checkStrikeAt(sheets.strike({0, 0, -1}), gap);
            CHECK(sheets.strike({0.3, 0, 0}) == -1);

            const Rig inLine(random, Soup().append(cube(), at(1, 0, 0)), cube());
            checkStrikeAt(inLine.strike({-0.01, 0, 0}), 0);
            CHECK(inLine.strike({0, 3, 0}) == -1);
        });
    }

    TEST_CASE("a box on a random screw is obstructed exactly when it goes too deep into another") {
        std::array<int, 2> verdicts{};
        forSeeds(40, [&](Random& random) {
            const osg::Vec3f halfStill = osg::Vec3d(0.35, 0.35, 0.35) + random.point(0.15);
            const osg::Vec3f half = osg::Vec3d(0.2, 0.2, 0.2) + random.point(0.1);
            const osg::Matrixd start = osg::Matrixd::rotate(random.rotation()) * at(1.2, 0, 0);
            Move move{osg::Vec3d(-2, 0, 0) + random.point(1.6), random.between(-400, 400), random.point(1),
                      start.getTrans() + random.point(0.2)};
            const auto firstDeeperThan = [&](double depth) {
                constexpr int kSamples = 600;
                for (int sample = 0; sample <= kSamples; ++sample) {
                    const double time = static_cast<double>(sample) / kSamples;
                    const osg::Matrixd pose = start * osg::Matrixd::translate(-*move.about) *
                                              osg::Matrixd::rotate(osg::DegreesToRadians(move.turn * time), move.axis) *
                                              osg::Matrixd::translate(*move.about + move.by * time);
                    if (depthOfBoxes(halfStill, half, pose) > depth) return time;
                }
                return 2.0;
            };
            const double found =
                Rig(random, Soup().append(box(-half, half), start), box(-halfStill, halfStill)).obstruction(move);
            ++verdicts[found < 0 ? 0 : 1];
            // Between two samples the depth changes by under 0.015.
            CHECK((found < 0 ? 2 : found) <= firstDeeperThan(0.0031));
            CHECK((found < 0 || found >= firstDeeperThan(-0.015) - 0.002));
        });
        CHECK((verdicts[0] >= 5 && verdicts[1] >= 10));
    }

    TEST_CASE("a rod's severity and depth follow from how far it is off its bore") {
        forSeeds(10, [](Random& random) {
            const double off = random.chance(0.3) ? 0 : random.between(0.002, 0.006);
            const Soup lug =
                turned({{0.01, 0}, {0.03, 0}, {0.03, 0.02}, {0.01, 0.02}, {0.01, 0}}, 20 + someFacets(random));
            const Soup shaft = rod(0.01, -random.between(0.02, 1), 0.06, 20 + someFacets(random), 0.3);
            const ClashAssessment found = Rig(random, Soup().append(shaft, at(off, 0, 0)), lug).assessment();
            CHECK(found.severity == (off == 0 ? Severity::Contact : Severity::Interference));
            CHECK(near(found.depth, off, 0.1 * off));
            CHECK((found.allowance > 0.0001 && found.allowance < 0.0006));
        });
    }

    TEST_CASE("a plug in a plate that has no hole interferes, and a crate in its room does not") {
        forSeeds(12, [](Random& random) {
            const Soup plate = box({-0.1F, -0.1F, 0}, {0.1F, 0.1F, 0.02F});
            const ClashAssessment plug = Rig(random, rod(0.015, 0, 0.02, someFacets(random)), plate).assessment();
            CHECK((plug.severity == Severity::Interference && near(plug.depth, 0.01, 0.001)));
            const ClashAssessment crate = Rig(random, rod(0.015, 0, 0.01, someFacets(random)), plate).assessment();
            CHECK(crate.severity == Severity::Contact);
            CHECK(Rig(random, plate, plate).assessment().severity == Severity::Duplicate);
        });
    }

    TEST_CASE("a single crease is no curve, and excuses nothing") {
        forSeeds(3, [](Random& random) {
            // A floor, and a ramp of 20 degrees, in one sheet. The crate is 5 mm into the floor.
            const Soup ground{{{-1, -1, 0}, {0, -1, 0}, {1, -1, 0.36F}, {-1, 1, 0}, {0, 1, 0}, {1, 1, 0.36F}},
                              {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4}};
            const Rig rig(random, box({-0.7F, -0.2F, -0.005F}, {-0.3F, 0.2F, 0.4F}), ground);
            CHECK(near(rig.assessment().depth, 0.005, 0.0005));
        });
    }
}

} // namespace test
