#include "core/queries/Contacts.h"
#include "core/queries/Dispatch.h"
#include "core/queries/Impacts.h"
#include "core/queries/MeetingPairs.h"
#include "nodevisitors/Convert.h"
#include "tests/support/Support.h"

#include <map>

namespace test {
namespace {

/// A closed box from -half to half, with `cells` by `cells` squares on each face, and faces wound at random.
Soup rewoundBox(const osg::Vec3d& half, unsigned cells, Random& random) {
    Soup soup;
    for (int face = 0; face < 6; ++face) {
        Soup side = sheet(1, cells);
        for (osg::Vec3f& vertex : side.vertices) {
            const osg::Vec3f flat(vertex.x(), vertex.y(), face < 3 ? 1 : -1);
            for (int axis = 0; axis < 3; ++axis)
                vertex[axis] = flat[(axis + face) % 3] * static_cast<float>(half[axis]);
        }
        if (random.chance(0.5)) std::reverse(side.indices.begin(), side.indices.end());
        soup.append(side);
    }
    return soup;
}

/// A closed cylinder of radius 1, whose ends are fans.
Soup fannedCylinder(std::uint32_t sectors, float low, float high) {
    Soup soup{{{0, 0, low}, {0, 0, high}}, {}};
    for (std::uint32_t sector = 0; sector < sectors; ++sector) {
        const double angle = 2 * osg::PI * sector / sectors;
        for (const float z : {low, high}) soup.vertices.emplace_back(osg::Vec3d(std::cos(angle), std::sin(angle), z));
        const std::uint32_t own = 2 + 2 * sector;
        const std::uint32_t next = 2 + 2 * ((sector + 1) % sectors);
        soup.indices.insert(soup.indices.end(),
                            {0, next, own, 1, own + 1, next + 1, own, next, next + 1, own, next + 1, own + 1});
    }
    return soup;
}

/// Curved, open, thin, tangled or plain.
Soup anyContactShape(Random& random) {
    switch (random.below(6)) {
    case 0:
        return ball(3 + random.below(9));
    case 1:
        return sheet(1, 1 + random.below(4));
    case 2:
        return box({-1, -0.5F, -0.001F}, {1, 0.5F, 0.001F});
    case 3:
        return scatter(random, 1 + random.below(60));
    case 4:
        return fannedCylinder(5 + random.below(20), -0.5F, 0.5F);
    default:
        return cube();
    }
}

/// In one case of three the poses are unturned and on a grid, so that shapes touch and ties abound.
osg::Matrixd anyContactPose(Random& random, int round) {
    if (round % 3 != 0) return random.affinePose(0.7);
    return osg::Matrixd::translate(osg::Vec3d{random.below(3) * 0.5, random.below(2) * 0.5, random.below(3) * 0.5});
}

template <class Result>
void requireMirrored(const Result& one, const Result& other) {
    REQUIRE(one.normal == -other.normal);
    REQUIRE(one.point == other.point);
    REQUIRE(one.centre == other.centre);
    REQUIRE((one.triangles == TrianglePair{other.triangles.b, other.triangles.a}));
}

void requireMirroredContacts(const Contact& one, const Contact& other) {
    requireMirrored(one, other);
    REQUIRE(one.depth == other.depth);
    REQUIRE((one.segments == other.segments));
}

osg::Matrixd movedClear(const osg::Matrixd& pose, const Contact& found) {
    return pose * osg::Matrixd::translate(found.normal * found.depth);
}

std::shared_ptr<const core::TriangleMesh> coreMeshOf(const Soup& soup,
                                                     core::LayoutKind layout = core::LayoutKind::Wide) {
    std::vector<core::Face> faces;
    for (std::size_t first = 0; first < soup.indices.size(); first += 3)
        faces.push_back({soup.indices[first], soup.indices[first + 1], soup.indices[first + 2]});
    core::VertexSet vertices;
    for (const osg::Vec3f& vertex : soup.vertices) vertices.offsets.emplace_back(vertex.x(), vertex.y(), vertex.z());
    return std::make_shared<const core::TriangleMesh>(core::makeMesh(vertices, faces, {}, layout));
}

/// A body of small pieces in a few parts, some of which move within it, and some of those far.
struct Articulated {
    Articulated(Random& random, bool turns) : from(graph::toCore(random.affinePose(1))), to(from) {
        if (turns) to = graph::toCore(osg::Matrixd::rotate(random.between(0, 2), random.point(1))) * from;
        to.translation += graph::toCore(random.point(2));
        std::vector<core::Piece> pieces;
        for (int piece = 0; piece < 7; ++piece) {
            const auto place = [&](double reach) {
                return graph::toCore(osg::Matrixd::scale(0.4, 0.4, 0.4) * random.rigidPose(reach));
            };
            pieces.push_back({coreMeshOf(piece % 2 == 0 ? cube() : sheet(1, 1)), place(1.5), random.below(4)});
            starts.push_back(random.chance(0.6) ? pieces.back().local : place(random.chance(0.5) ? 2 : 6));
        }
        body = core::Body(pieces);
    }

    core::MovingBody moving() const { return {body, from, to, starts}; }

    core::Affine from, to;
    std::vector<core::Affine> starts;
    core::Body body;
};

/// Every piece against every other.
std::map<core::Parts, double> firstTouchesOf(const core::MovingBody& a, const core::MovingBody& b) {
    std::map<core::Parts, double> times;
    for (std::uint32_t inA = 0; inA < a.body().pieces().size(); ++inA) {
        for (std::uint32_t inB = 0; inB < b.body().pieces().size(); ++inB) {
            const core::Piece& ofA = a.body().pieces()[inA];
            const core::Piece& ofB = b.body().pieces()[inB];
            const auto touch = core::firstImpact(*ofA.mesh, a.motionOf(inA), *ofB.mesh, b.motionOf(inB), 1e-6, 1);
            if (!touch) continue;
            double& time = times.try_emplace({ofA.part, ofB.part}, 1).first->second;
            time = std::min(time, touch->time);
        }
    }
    return times;
}

} // namespace

TEST_SUITE("queries") {

    TEST_CASE(
        "cargo in a closed room comes off its floor and walls by the shortest move, at any tilt, size and facets") {
        Random random(1);
        for (int round = 0; round < 90; ++round) {
            const double unit = std::pow(10.0, random.between(-3, 3));
            const osg::Vec3d room = osg::Vec3d(4, 3, 2) * unit;
            // Every fourth is a thin plate, for which the way through the floor may be the shorter one.
            const osg::Vec3d half = osg::Vec3d(0.5, 0.3, round % 4 == 0 ? 0.005 : 0.4) * unit;
            const Mesh skin = rewoundBox(room, 1U << random.below(4), random).mesh();
            const Mesh cargo = rewoundBox(half, 1U << random.below(3), random).mesh();
            const osg::Vec3d sunk = osg::Vec3d(round % 3 > 0 ? 0.03 : 0, round % 3 > 1 ? 0.01 : 0, 0.002) * unit;
            osg::Vec3d place = half - room - sunk;
            for (int axis = 0; axis < 2; ++axis) {
                if (sunk[axis] == 0) place[axis] = random.between(-2, 2) * unit;
            }
            const osg::Matrixd tilt = round < 12 ? osg::Matrixd() : random.rigidPose(10 * unit);
            const osg::Matrixd pose = osg::Matrixd::translate(place) * tilt;
            const Contact found = contact(skin, tilt, cargo, pose).value();
            CAPTURE(round);
            REQUIRE(near(found.normal * found.depth, osg::Matrixd::transform3x3(sunk, tilt), 2e-6 * unit));
            REQUIRE(!intersects(skin, tilt, cargo, movedClear(pose, found)));
        }
    }

    TEST_CASE("cargo that is flush with a wall and sunk in the floor goes up") {
        const Mesh room = box({0, 0, 0}, {4, 4, 3}).mesh();
        const Contact found = contact(room, {}, cube().mesh(), at(0.5, 2, 0.498)).value();
        CHECK(near(found.normal, {0, 0, 1}, 1e-5));
        CHECK(near(found.depth, 0.002, 1e-7));
        const Contact resting = contact(room, {}, cube().mesh(), at(0.5, 2, 0.5)).value();
        CHECK(resting.depth == 0);
        CHECK((resting.normal.x() > 0 && resting.normal.z() > 0));
    }

    TEST_CASE("cargo that has poked through a curved skin stays inside it") {
        Random random(2);
        for (int round = 0; round < 40; ++round) {
            const Mesh skin =
                (round % 2 == 0 ? ball(8 + random.below(20)) : fannedCylinder(12 + random.below(40), -1, 1)).mesh();
            const Mesh cargo = (round % 3 == 0 ? ball(10) : cube(1)).mesh();
            const osg::Matrixd start = osg::Matrixd::scale(0.2, 0.3, 0.1) * osg::Matrixd::rotate(random.rotation());
            const osg::Vec3d way = random.rotation() * osg::Vec3d(2, 0, 0);
            const Impact touch = firstImpact(skin, {}, cargo, {start, start * osg::Matrixd::translate(way)}).value();
            CAPTURE(round);
            REQUIRE(touch.normal * way < 0);
            const osg::Matrixd pose = start * osg::Matrixd::translate(way * (touch.time + 0.01));
            const Contact found = contact(skin, {}, cargo, pose).value();
            REQUIRE(found.depth < 0.02 + 1e-6);
            REQUIRE(contains(skin, {}, cargo, movedClear(pose, found)));
        }
    }

    TEST_CASE("a car meets the wall of a closed garage from within") {
        Random random(3);
        for (int round = 0; round < 20; ++round) {
            const Mesh garage = rewoundBox({3, 5, 2}, 1U << random.below(3), random).mesh();
            const Mesh car = (round % 2 == 0 ? rewoundBox({1, 1, 1}, 2, random) : ball(8)).mesh();
            const osg::Matrixd tilt = random.rigidPose(20);
            const Impact impact = firstImpact(garage, {tilt, tilt}, car, {tilt, at(1, 8, 0) * tilt}).value();
            REQUIRE(near(impact.time, 0.5, 1e-5));
            REQUIRE(near(impact.normal, osg::Matrixd::transform3x3(osg::Vec3d(0, -1, 0), tilt), 1e-6));
            REQUIRE(near(impact.closingSpeed, 8, 1e-5));
        }
    }

    TEST_CASE("a part that is mostly outside a solid is pushed out, even if the way in is shorter") {
        // A spike 1 long under a head 0.3 high, with 0.8 of the spike in the block.
        Soup tack = box({-1, -1, 0}, {1, 1, 0.3F});
        tack.append(box({-0.02F, -0.02F, -1}, {0.02F, 0.02F, 0.1F}));
        Random random(4);
        for (int round = 0; round < 10; ++round) {
            const osg::Matrixd tilt = random.rigidPose(5);
            const Mesh block = rewoundBox({9, 9, 9}, round < 8 ? 2 : 14, random).mesh();
            const Contact found = contact(block, tilt, tack.mesh(), at(0.3, 0.1, 9.2) * tilt).value();
            REQUIRE(near(found.normal * found.depth, osg::Matrixd::transform3x3(osg::Vec3d(0, 0, 0.8), tilt), 1e-6));
        }
    }

    TEST_CASE("contacts and impacts have the same bits for either order of arguments") {
        Random random(5);
        int contacts = 0;
        int impacts = 0;
        for (int round = 0; round < 120; ++round) {
            const Soup soupA = anyContactShape(random);
            // A twin with its triangles in another order differs in nothing else.
            Soup soupB = round % 4 == 0 ? soupA : anyContactShape(random);
            std::reverse(soupB.indices.begin(), soupB.indices.end());
            const Mesh a = soupA.mesh();
            const Mesh b = soupB.mesh();
            const osg::Matrixd poseA = anyContactPose(random, round);
            const osg::Matrixd poseB = round % 8 == 0 ? poseA : anyContactPose(random, round);
            CAPTURE(round);
            if (const std::optional<Contact> found = contact(a, poseA, b, poseB)) {
                ++contacts;
                requireMirroredContacts(*found, contact(b, poseB, a, poseA).value());
                REQUIRE((found->depth == 0 || !intersects(a, poseA, b, movedClear(poseB, *found))));
            }
            const std::vector<Contact> regions = contactRegions(a, poseA, b, poseB);
            const std::vector<Contact> reversed = contactRegions(b, poseB, a, poseA);
            REQUIRE(regions.size() == reversed.size());
            for (std::size_t index = 0; index < regions.size(); ++index)
                requireMirroredContacts(regions[index], reversed[index]);

            const Sweep sweepA{poseA, poseA};
            const Sweep sweepB{poseB * at(0, 0, round % 5 == 0 ? 0 : 4), poseB};
            const std::optional<Impact> impact = firstImpact(a, sweepA, b, sweepB);
            const std::optional<Impact> other = firstImpact(b, sweepB, a, sweepA);
            REQUIRE(impact.has_value() == other.has_value());
            if (!impact || !other) continue;
            ++impacts;
            requireMirrored(*impact, *other);
            REQUIRE((impact->time == other->time && impact->closingSpeed == other->closingSpeed));
        }
        CHECK(contacts > 60);
        CHECK(impacts > 60);
    }

    TEST_CASE("fans that touch at their hubs give a sample of pairs that no tree changes, and the right contact") {
        const Soup lower = fannedCylinder(400, -1, 0);
        const Soup upper = fannedCylinder(400, 0, 1);
        const auto sampleWith = [&](core::LayoutKind layout) {
            const auto a = coreMeshOf(lower, layout);
            const auto b = coreMeshOf(upper, layout);
            const core::MeshPair pair(*a, {}, *b, {});
            std::vector<core::TriangleIdPair> ids;
            core::visitMeetingPairs(pair, core::Coverage::Bounded, [&](const core::LeafOrderPair& indices) {
                if (!pair.meet(indices)) FAIL("the sample holds triangles that do not meet");
                ids.push_back(pair.ids(indices));
            });
            return ids;
        };
        const std::vector<core::TriangleIdPair> sample = sampleWith(core::LayoutKind::Wide);
        CHECK(sample.size() >= core::kMostListedPairs);
        CHECK(sample.size() < 400 * 400 / 4);
        CHECK((sampleWith(core::LayoutKind::Oriented) == sample));
        forEachInstructionSet([&] { CHECK((sampleWith(core::LayoutKind::Wide) == sample)); });

        const core::Body a(coreMeshOf(lower));
        const core::Body b(coreMeshOf(upper));
        const core::BodyContact found = core::boundedContact({a, {}, b, {}}).value();
        CHECK(found.normal == core::Vec3::UnitZ());
        CHECK(found.depth == 0);
        CHECK(found.centre.norm() < 0.1);
    }

    TEST_CASE("the contact of two parts is that of their pieces alone") {
        Random random(6);
        int contacts = 0;
        for (int round = 0; round < 30; ++round) {
            const Articulated a(random, false);
            const Articulated b(random, false);
            const core::BodyPair pair(a.body, a.from, b.body, b.from);
            const std::vector<core::Parts> meeting = core::meetingParts(pair);
            for (const core::Parts& parts : meeting) {
                ++contacts;
                const core::BodyContact found = core::partContact(pair, parts).value();
                REQUIRE((pair.parts({found.features.a.piece, found.features.b.piece}) == parts));
                const core::MeshPair meshes = pair.meshes({found.features.a.piece, found.features.b.piece});
                const std::span<const core::TriangleIdPair> ids = core::meetingIds(meshes);
                REQUIRE(std::count(ids.begin(), ids.end(),
                                   core::TriangleIdPair{found.features.a.triangle, found.features.b.triangle}) == 1);
                const std::vector<core::Parts> after =
                    core::meetingParts(pair.withBMovedBy(found.depth * found.normal));
                REQUIRE(std::count(after.begin(), after.end(), parts) == 0);
            }
            REQUIRE(!core::partContact(pair, {9, 0}));
        }
        CHECK(contacts > 15);
    }

    TEST_CASE("pieces that move within moving bodies have the impacts that brute force finds, in either order") {
        Random random(7);
        std::size_t count = 0;
        for (int round = 0; round < 24; ++round) {
            const Articulated ofA(random, round % 2 == 0);
            const Articulated ofB(random, round % 3 == 0);
            const core::MovingBody a = ofA.moving();
            const core::MovingBody b = ofB.moving();
            const auto any = [](const core::Parts& /*parts*/) { return true; };
            const std::vector<core::BodyImpact> impacts = core::partImpacts(a, b, 1e-6, any);
            const std::vector<core::BodyImpact> reversed = core::partImpacts(b, a, 1e-6, any);
            const std::map<core::Parts, double> expected = firstTouchesOf(a, b);
            CAPTURE(round);
            REQUIRE(impacts.size() == expected.size());
            count += impacts.size();
            for (const core::BodyImpact& impact : impacts) {
                REQUIRE(near(impact.time, expected.at(impact.features.parts()), 1e-7));
                REQUIRE(core::grown(a.sweptBounds().intersection(b.sweptBounds()), 1e-6).contains(impact.point));
                REQUIRE(std::any_of(reversed.begin(), reversed.end(), [&](const core::BodyImpact& other) {
                    return other.features.a == impact.features.b && other.features.b == impact.features.a &&
                           other.time == impact.time && other.normal == -impact.normal && other.centre == impact.centre;
                }));
            }
        }
        CHECK(count > 35);
    }
}

} // namespace test
