#include "core/queries/BodyQueries.h"
#include "core/queries/NearPair.h"
#include "nodevisitors/Convert.h"
#include "tests/support/BruteForce.h"

namespace test {
namespace {

/// Curved, open, thin or loose, and within about 1 of the origin.
Soup nearShape(Random& random, unsigned kind) {
    switch (kind % 4) {
    case 0:
        return ball(4 + random.below(4));
    case 1:
        return sheet(1, 2 + random.below(4));
    case 2:
        return box({-1, -0.01F, -0.002F}, {1, 0.01F, 0.002F}).append(ball(4), osg::Matrixd::scale(0.3, 0.3, 0.3));
    default:
        return scatter(random, 40);
    }
}

std::shared_ptr<core::TriangleMesh> sharedMeshOf(const Soup& soup, const core::Vec3& origin = core::Vec3::Zero()) {
    core::VertexSet vertices{{}, origin};
    for (const osg::Vec3f& vertex : soup.vertices) vertices.offsets.emplace_back(vertex.x(), vertex.y(), vertex.z());
    std::vector<core::Face> faces;
    for (std::size_t first = 0; first < soup.indices.size(); first += 3)
        faces.push_back({soup.indices[first], soup.indices[first + 1], soup.indices[first + 2]});
    return std::make_shared<core::TriangleMesh>(std::move(vertices), faces);
}

/// Asks a NearPair, and holds each answer to the distance query, which shares no walk with it.
struct NearPairAsker {
    core::NearPair near;
    int proved = 0;

    bool isWithin(const core::BodyPair& pair, double distance) {
        core::BodyWitness witness;
        bool asked = false;
        const auto query = [&](core::TestCounts* counts) {
            asked = true;
            if (counts) counts->boxes += 100000; // so that proofs seem to pay, even for these few triangles
            return core::bodiesWithin(pair, distance, witness, counts);
        };
        const bool within = near.isWithin([&]() -> const core::BodyPair& { return pair; }, distance, query);
        proved += asked ? 0 : 1;
        REQUIRE(within == core::nearestPoints(pair, distance, witness).has_value());
        return within;
    }
};

} // namespace

TEST_SUITE("queries") {

    TEST_CASE("isWithin turns from no to yes at the distance that brute force finds") {
        Random random(21);
        for (unsigned round = 0; round < 48; ++round) {
            const Soup soupA = nearShape(random, round);
            const Soup soupB = nearShape(random, round / 4);
            const osg::Vec3d base = round % 5 == 0 ? kFarAway : osg::Vec3d();
            const osg::Matrixd poseA = random.affinePose(1) * osg::Matrixd::translate(base);
            osg::Matrixd poseB = random.affinePose(2) * osg::Matrixd::translate(base);
            const Mesh a = soupA.mesh();
            const Mesh b = soupB.mesh();
            const ClosestPoints far = closestPoints(a, poseA, b, poseB);
            poseB.postMultTranslate((far.pointA - far.pointB) * (1 - std::pow(0.03, round % 3)));
            const double gap = leastDistance(trianglesOf(soupA, poseA, base), trianglesOf(soupB, poseB, base));
            CAPTURE(round);
            forEachInstructionSet([&] {
                REQUIRE(isWithin(a, poseA, b, poseB, gap * (1 + 1e-7) + 1e-12));
                REQUIRE(isWithin(b, poseB, a, poseA, gap * (1 + 1e-7) + 1e-12));
                REQUIRE(isWithin(a, poseA, b, poseB, gap * (1 - 1e-7)) == (gap == 0));
                REQUIRE(isWithin(a, poseA, b, poseB, 1e12));
            });
        }
    }

    TEST_CASE("isWithin and proofs hold for large curved meshes, at any scale") {
        const Mesh globe = ball(72).mesh();
        REQUIRE(globe.triangleCount() > 8192);
        Random random(22);
        for (int round = 0; round < 12; ++round) {
            const double size = std::pow(1e9, round % 3 - 1);
            const osg::Matrixd scale = osg::Matrixd::scale(size, size, size);
            const osg::Matrixd poseA = osg::Matrixd::rotate(random.rotation()) * scale;
            const osg::Matrixd poseB =
                osg::Matrixd::rotate(random.rotation()) * at(2 + std::pow(0.1, round % 4), 0, 0) * scale;
            const double gap = closestPoints(globe, poseA, globe, poseB).distance;
            REQUIRE(gap > 0);
            REQUIRE(isWithin(globe, poseA, globe, poseB, gap));
            REQUIRE(!isWithin(globe, poseA, globe, poseB, std::nextafter(gap, 0.0)));
        }

        // By now the mesh has its slabs. Each pass just grazes, and turns as it goes.
        int within = 0;
        for (int round = 0; round < 8; ++round) {
            const double distance = round % 2 == 0 ? 0 : 0.01;
            const osg::Matrixd turn = osg::Matrixd::rotate(random.rotation());
            const osg::Vec3d axis = random.point(1);
            PairCache cache;
            for (int frame = -50; frame < 20; ++frame) {
                const osg::Matrixd pose =
                    osg::Matrixd::rotate(0.001 * frame, axis) * at(1.998 + distance, 0.003 * frame, 0) * turn;
                const bool expected = isWithin(globe, {}, globe, pose, distance);
                REQUIRE(isWithin(globe, {}, globe, pose, distance, &cache) == expected);
                within += expected ? 1 : 0;
            }
        }
        CHECK(within > 40);
        CHECK(within < 400);
    }

    TEST_CASE("a very small limit gives the closest points that no limit gives") {
        Random random(25);
        int meeting = 0;
        int apart = 0;
        for (unsigned round = 0; round < 60; ++round) {
            const auto bodyOf = [&](unsigned kind) {
                return core::Body({{sharedMeshOf(nearShape(random, kind)), {}, 1},
                                   {sharedMeshOf(sheet(1, 3)), core::Affine::shift({0.3, 0, 0}), 0}});
            };
            const core::Body a = bodyOf(round % 2 == 0 ? 1 : round / 2);
            const core::Body b = bodyOf(round % 2 == 0 ? 1 : round / 8);
            const osg::Matrixd pose = random.affinePose(1);
            const osg::Matrixd moved =
                at(random.between(0, 1), 0, round % 3 == 0 ? 0 : std::pow(1e-3, round % 5)) * pose;
            const core::BodyPair pair(a, graph::toCore(pose), b, graph::toCore(moved));
            core::BodyWitness stale;
            const core::BodyNearest expected = core::nearestPoints(pair, core::kInfinity, stale).value();
            ++(expected.distance == 0 ? meeting : apart);
            forEachInstructionSet([&] {
                core::BodyWitness fresh;
                for (core::BodyWitness* witness : {&fresh, &stale}) {
                    const std::optional<core::BodyNearest> found = core::nearestPoints(pair, 1e-4, *witness);
                    REQUIRE(found.has_value() == (expected.distance <= 1e-4));
                    const core::BodyNearest same = found.value_or(expected);
                    REQUIRE((same.distance == expected.distance && same.points.onA == expected.points.onA &&
                             same.features.a == expected.features.a && same.features.b == expected.features.b));
                }
            });
        }
        CHECK(meeting > 10);
        CHECK(apart > 10);
    }

    TEST_CASE("a certificate covers no pose at which the bodies are within its distance") {
        Random random(23);
        int proofs = 0;
        int covered = 0;
        int nearby = 0;
        for (unsigned round = 0; round < 60; ++round) {
            const auto bodyOf = [&](unsigned kind) {
                if (round % 3 != 0) return core::Body(sharedMeshOf(nearShape(random, kind)));
                return core::Body({{sharedMeshOf(nearShape(random, kind)), graph::toCore(random.affinePose(0.5)), 0},
                                   {sharedMeshOf(nearShape(random, kind + 1), {0.25, 0, 0}), {}, 1}});
            };
            const core::Body a = bodyOf(round);
            const core::Body b = bodyOf(round / 4);
            const core::Affine poseA = graph::toCore(random.affinePose(0.1));
            const osg::Matrixd start = random.affinePose(0.1) * at(6, 0, 0);
            core::BodyWitness witness;
            const auto far = core::nearestPoints({a, poseA, b, graph::toCore(start)}, core::kInfinity, witness).value();
            if (far.distance == 0) continue;

            // B heads for A, askew and turning, and the corridor shrinks a little at a time until it is clear.
            const double distance = round % 2 == 0 ? 0 : 0.05;
            const core::Vec3 toward = (far.points.onA - far.points.onB) / far.distance;
            const core::Affine from = graph::toCore(start).shifted(toward * (far.distance - 0.15));
            const core::Affine to = (from * graph::toCore(osg::Matrixd::rotate(0.2, random.point(1))))
                                        .shifted(toward * 0.3 + graph::toCore(random.point(0.3)));
            const auto pairAt = [&](double share, const osg::Vec3d& aside) {
                const core::Affine blend{from.linear + share * (to.linear - from.linear),
                                         from.translation + share * (to.translation - from.translation)};
                return core::BodyPair(a, poseA, b, blend.shifted(graph::toCore(aside)));
            };
            forEachInstructionSet([&] {
                core::SweptCertificate certificate;
                certificate.bind(pairAt(0, {}));
                const core::PoseMatrix first = certificate.poseOf(pairAt(0, {}));
                core::Corridor corridor{first, certificate.poseOf(pairAt(1, {})) - first, core::Vec3(0.01, 0.02, 0.01)};
                double share = 1;
                const auto shorter = [&]() -> std::optional<core::Corridor> {
                    share *= 0.95;
                    corridor.way *= 0.95;
                    return share > 0.01 ? std::optional(corridor) : std::nullopt;
                };
                core::TestCounts counts;
                if (!certificate.prove(pairAt(0, {}), distance, corridor, shorter, counts, core::kNoBudget)) return;
                ++proofs;
                for (int sample = 0; sample < 30; ++sample) {
                    const core::BodyPair pair = pairAt(share * random.between(0.7, 1.4), random.point(0.015));
                    const bool within = core::nearestPoints(pair, distance, witness).has_value();
                    nearby += within ? 1 : 0;
                    if (!certificate.covers(pair, certificate.poseOf(pair), distance)) continue;
                    ++covered;
                    REQUIRE(!within);
                    REQUIRE(!certificate.covers(pair, certificate.poseOf(pair), 1.01 * distance + 1e-9));
                }
            });
        }
        CHECK(proofs > 30);
        CHECK(covered > proofs);
        CHECK(nearby > proofs / 2);
    }

    TEST_CASE("proofs answer most frames of a smooth path, and change no answer") {
        Random random(24);
        NearPairAsker asker;
        int apart = 0;
        int within = 0;
        for (unsigned round = 0; round < 16; ++round) {
            const core::Body a(sharedMeshOf(nearShape(random, round)));
            const core::Body b(sharedMeshOf(nearShape(random, round / 4)));
            const osg::Matrixd base = osg::Matrixd::translate(round % 3 == 0 ? kFarAway : osg::Vec3d());
            const osg::Matrixd poseA = random.affinePose(0.1);
            const osg::Matrixd poseB = random.affinePose(0.1);
            const osg::Vec3d axis = random.point(1);
            double time = 0;
            asker.near.restart();
            for (int frame = 0; frame < 120; ++frame) {
                time += round % 2 == 0 ? 0.01 : random.between(0.008, 0.012);
                const osg::Vec3d place(2.8 - 1.7 * time, 0.3 * std::sin(2 * time), 0);
                const osg::Matrixd moved = poseB * osg::Matrixd::rotate(0.3 * time, axis) *
                                           osg::Matrixd::translate(frame == 40 ? osg::Vec3d() : place);
                const core::BodyPair pair(a, graph::toCore(poseA * base), b, graph::toCore(moved * base));
                ++(asker.isWithin(pair, round % 3 == 1 ? 0.1 : 0) ? within : apart);
            }
        }
        CHECK(within > 100);
        CHECK(asker.proved > apart * 2 / 3);
    }

    TEST_CASE("a proof ends with any change of either body, of the distance or of the scale") {
        const auto ground = sharedMeshOf(sheet(4, 8));
        const auto globe = sharedMeshOf(ball(6));
        core::Body a(ground);
        core::Body b(globe);
        NearPairAsker asker;
        double scale = 1;
        double distance = 0.05;
        int frame = 0;
        const auto ask = [&] {
            const osg::Matrixd sized = osg::Matrixd::scale(scale, scale, scale);
            const osg::Matrixd pose = at(0.001 * ++frame, 0, 1.1) * sized;
            return asker.isWithin({a, graph::toCore(sized), b, graph::toCore(pose)}, distance);
        };
        while (frame < 12) REQUIRE(!ask());
        REQUIRE(asker.proved > 5);

        const auto moveVertices = [](core::TriangleMesh& mesh, float up) {
            std::vector<core::Vec3f> vertices(mesh.vertices().begin(), mesh.vertices().end());
            for (core::Vec3f& vertex : vertices) vertex.z() += up;
            mesh.setVertices(vertices, mesh.origin());
        };
        SUBCASE("vertices of A") {
            moveVertices(*ground, 0.3F);
        }
        SUBCASE("vertices of B") {
            moveVertices(*globe, -0.3F);
        }
        SUBCASE("a split") {
            globe->splitTriangle(core::TriangleId{3}, {0, 0, -2});
        }
        SUBCASE("a piece's pose") {
            b.setLocal(0, core::Affine::shift({0, 0, -0.3}));
        }
        SUBCASE("another mesh") {
            b = core::Body(sharedMeshOf(cube(1.2F)));
        }
        SUBCASE("the distance") {
            distance = 0.2;
        }
        SUBCASE("the scale") {
            scale = 0.25;
        }
        a.refit();
        b.refit();
        CHECK(ask());
    }

    TEST_CASE("a cache changes no answer along a path, when it is copied, shared or outlives an edit") {
        const Mesh outer = ball(14).mesh();
        Mesh inner = ball(12).mesh();
        PairCache cache;
        int meeting = 0;
        for (int frame = 0; frame < 200; ++frame) {
            const osg::Matrixd pose = osg::Matrixd::scale(0.93, 0.93, 0.93) *
                                      osg::Matrixd::rotate(0.002 * frame, osg::Z_AXIS) *
                                      at(0.08 * std::sin(0.015 * frame), 0, 0);
            if (frame == 190) inner = ball(5).append(cube(1)).mesh();
            const double gap = closestPoints(outer, {}, inner, pose).distance;
            meeting += gap == 0 ? 1 : 0;
            PairCache copy = cache;
            REQUIRE(isWithin(outer, {}, inner, pose, 0.02, &copy) == (gap <= 0.02));
            REQUIRE(intersects(outer, {}, inner, pose, &cache) == (gap == 0));
            if (frame % 50 > 40) REQUIRE(isWithin(inner, pose, outer, {}, 0.01, &cache) == (gap <= 0.01));
        }
        CHECK(meeting > 20);
        CHECK(meeting < 150);
    }
}

} // namespace test
