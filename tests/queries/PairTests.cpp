#include "core/geometry/TriangleIntersection.h"
#include "nodevisitors/Convert.h"
#include "tests/support/BruteForce.h"

namespace test {
namespace {

/// Two random meshes under random affine poses, near the origin or far from it, with their triangles in the world.
struct Scenario {
    Scenario(Random& random, double reach)
        : base(random.chance(0.3) ? kFarAway : osg::Vec3d()), soupA(anySoup(random)), soupB(anySoup(random)),
          poseA(random.affinePose(reach) * osg::Matrixd::translate(base)),
          poseB(random.affinePose(reach) * osg::Matrixd::translate(base)) {}

    static Soup anySoup(Random& random) {
        return random.chance(0.3) ? ball(3 + random.below(7))
                                  : scatter(random, 1 + random.below(random.chance(0.2) ? 6 : 180));
    }

    osg::Vec3d base;
    Soup soupA, soupB;
    osg::Matrixd poseA, poseB;
    Mesh a = soupA.mesh();
    Mesh b = soupB.mesh();
    Triangles worldA = trianglesOf(soupA, poseA, base);
    Triangles worldB = trianglesOf(soupB, poseB, base);
};

std::vector<TrianglePair> swapped(std::vector<TrianglePair> pairs) {
    for (TrianglePair& pair : pairs) std::swap(pair.a, pair.b);
    std::sort(pairs.begin(), pairs.end(),
              [](const TrianglePair& p, const TrianglePair& q) { return std::tie(p.a, p.b) < std::tie(q.a, q.b); });
    return pairs;
}

} // namespace

TEST_SUITE("queries") {

    TEST_CASE("yes/no and all pairs match brute force under any affine pose") {
        Random random(1);
        PairCache stale;
        int colliding = 0;
        for (int round = 0; round < 150; ++round) {
            const Scenario s(random, 0.9);
            const std::vector<TrianglePair> expected = allMeeting(s.worldA, s.worldB);
            colliding += expected.empty() ? 0 : 1;
            forEachInstructionSet([&] {
                REQUIRE((intersectingTriangles(s.a, s.poseA, s.b, s.poseB) == expected));
                REQUIRE((intersectingTriangles(s.b, s.poseB, s.a, s.poseA) == swapped(expected)));
                REQUIRE(intersects(s.a, s.poseA, s.b, s.poseB) == !expected.empty());
                REQUIRE(intersects(s.b, s.poseB, s.a, s.poseA, &stale) == !expected.empty());
            });
        }
        CHECK(colliding > 40);
        CHECK(colliding < 130);
    }

    TEST_CASE("contacts within rounding are found at every scale, in either order") {
        Random random(2);
        for (const double size : {1e-20, 1e-3, 1.0, 1e20}) {
            const Soup soup = Soup().append(ball(8).append(sheet(1, 6)), osg::Matrixd::rotate(random.rotation()) *
                                                                             osg::Matrixd::scale(size, size, size));
            const Mesh mesh = soup.mesh();
            for (const double shift : {0.0, 1e-17, 1e-9, 1e-7, 1e-5}) {
                const osg::Matrixd pose = osg::Matrixd::translate(osg::Vec3d(1, 1, 1) * shift * size);
                const std::vector<TrianglePair> expected = allMeeting(trianglesOf(soup, {}), trianglesOf(soup, pose));
                forEachInstructionSet([&] {
                    REQUIRE((intersectingTriangles(mesh, {}, mesh, pose) == expected));
                    REQUIRE((intersectingTriangles(mesh, pose, mesh, {}) == swapped(expected)));
                });
            }
        }
    }

    TEST_CASE("a speck is found on a mesh that is far beyond a float's range of it") {
        for (const float size : {1e-3F, 1e-9F, 1e-25F}) {
            const Mesh ground = sheet(1e6F, 7).mesh();
            const Mesh speck = Soup().append(ball(6), osg::Matrixd::scale(size, size, size)).mesh();
            CHECK(intersects(ground, {}, speck, at(0, 0, 0.5 * size)));
            CHECK(!intersects(ground, {}, speck, at(0, 0, 1.5 * size)));
        }
    }

    TEST_CASE("meshes with equal poses stay flush however they are turned") {
        Random random(3);
        const Mesh lower = box({0, 0, 0}, {1, 1, 0.3F}).mesh();
        const Mesh upper = box({0.1F, 0.1F, 0.3F}, {0.7F, 0.9F, 1}).mesh();
        const std::size_t expected = intersectingTriangles(lower, {}, upper, {}).size();
        REQUIRE(expected > 0);
        for (int round = 0; round < 50; ++round) {
            const osg::Matrixd pose = random.affinePose(6e6);
            REQUIRE(intersectingTriangles(lower, pose, upper, pose).size() == expected);
        }
    }

    TEST_CASE("distances match brute force, whatever the cache holds") {
        Random random(4);
        PairCache stale;
        for (int round = 0; round < 120; ++round) {
            const Scenario s(random, round % 10 == 0 ? 1e5 : 1.6);
            const double expected = leastDistance(s.worldA, s.worldB);
            const ClosestPoints reference = closestPoints(s.a, s.poseA, s.b, s.poseB);
            CAPTURE(round);
            REQUIRE(near(reference.distance, expected, 1e-9 * (1 + expected)));
            REQUIRE(near((reference.pointB - reference.pointA).length(), expected, 1e-8));
            REQUIRE(distanceTo({s.worldA[reference.triangles.a]}, reference.pointA - s.base) < 1e-8);
            REQUIRE(distanceTo({s.worldB[reference.triangles.b]}, reference.pointB - s.base) < 1e-8);
            forEachInstructionSet([&] {
                const ClosestPoints again = closestPoints(s.a, s.poseA, s.b, s.poseB, &stale);
                REQUIRE(again.distance == reference.distance);
                REQUIRE((again.triangles == reference.triangles));
                REQUIRE(closestPoints(s.b, s.poseB, s.a, s.poseA).distance == reference.distance);
                REQUIRE(isWithin(s.a, s.poseA, s.b, s.poseB, reference.distance));
                REQUIRE(isWithin(s.a, s.poseA, s.b, s.poseB, expected * 0.999999, &stale) == (expected == 0));
            });
        }
    }

    TEST_CASE("inside matches the box that the mesh is, and a cavity is outside") {
        Random random(5);
        const Mesh shell = cube(2).append(cube(1)).mesh();
        for (int round = 0; round < 400; ++round) {
            // Whole numbers put the test's ray through edges and corners, and points on the surface.
            const bool onGrid = round % 2 == 0;
            const osg::Vec3d point =
                onGrid ? osg::Vec3d{random.below(11) - 5.0, random.below(11) - 5.0, random.below(11) - 5.0} / 2
                       : random.point(2.5);
            const osg::Matrixd pose = onGrid ? osg::Matrixd() : random.affinePose(6e6);
            const double reach = core::largestMagnitude(graph::toCore(point));
            REQUIRE(contains(shell, pose, point * pose) == (reach >= 1 && reach <= 2));
        }
        CHECK(contains(shell, {}, sheet(0.2F, 2).mesh(), at(1.5, 0, 0)));
        CHECK(!contains(shell, {}, cube(0.1F).append(cube(0.1F), at(1.5, 0, 0)).mesh(), {}));
        CHECK(!contains(shell, {}, cube(0.5F).mesh(), at(1.5, 0, 0)));
        CHECK(contains(cube(2).append(cube(2)).mesh(), {}, osg::Vec3d()));
        CHECK_REFUSED(contains(sheet(1, 1).append(sheet(1, 1)).mesh(), {}, osg::Vec3d()), "not closed");
    }

    TEST_CASE("self-intersections match brute force, with neighbours left out") {
        Random random(6);
        const Soup soup = ball(7).append(scatter(random, 120));
        const Triangles triangles = trianglesOf(soup, {});
        std::vector<TrianglePair> expected = allMeeting(triangles, triangles);
        std::erase_if(expected, [&](const TrianglePair& pair) {
            return pair.a >= pair.b || core::shareCorner(triangles[pair.a], triangles[pair.b]);
        });
        REQUIRE(expected.size() > 10);
        CHECK((selfIntersections(soup.mesh()) == expected));
        CHECK(selfIntersections(cube().mesh()).empty());
    }

    TEST_CASE("a contact's point is on both surfaces, and its move clears it") {
        Random random(7);
        int contacts = 0;
        for (int round = 0; round < 60; ++round) {
            const Scenario s(random, 0.9);
            const std::optional<Contact> found = contact(s.a, s.poseA, s.b, s.poseB);
            REQUIRE(found.has_value() == intersects(s.a, s.poseA, s.b, s.poseB));
            if (!found) continue;
            ++contacts;
            REQUIRE(distanceTo({s.worldA[found->triangles.a]}, found->point - s.base) < 1e-8);
            REQUIRE(distanceTo({s.worldB[found->triangles.b]}, found->point - s.base) < 1e-8);
            REQUIRE(near(found->normal.length(), 1));
            REQUIRE(allMeeting(
                        s.worldA,
                        trianglesOf(s.soupB, s.poseB * osg::Matrixd::translate(found->normal * found->depth), s.base))
                        .empty());
            forEachInstructionSet([&] { REQUIRE(contact(s.a, s.poseA, s.b, s.poseB).value().depth == found->depth); });
        }
        CHECK(contacts > 15);
    }

    TEST_CASE("shallow contacts of boxes have the least depth of all fifteen axes") {
        Random random(8);
        const Soup soup = box({-0.5F, -0.3F, -0.7F}, {0.5F, 0.3F, 0.7F});
        for (int round = 0; round < 100; ++round) {
            const osg::Matrixd turn = osg::Matrixd::rotate(random.rotation());
            const osg::Vec3d away = random.rotation() * osg::Vec3d(3, 0, 0);
            const double touch =
                firstImpact(soup.mesh(), {}, soup.mesh(), {turn * osg::Matrixd::translate(away), turn}).value().time;
            const osg::Matrixd pose = turn * osg::Matrixd::translate(away * (1 - touch - 0.001));
            const core::Affine b = graph::toCore(pose);
            const core::Vec3 half(0.5F, 0.3F, 0.7F);
            double least = core::kInfinity;
            for (int index = 0; index < 15; ++index) {
                const core::Vec3 own = core::Vec3::Unit(index % 3);
                const core::Vec3 axis =
                    index < 9 ? own.cross(b.linear.col(index / 3)).normalized() : (index < 12 ? own : b.direction(own));
                least = std::min(least, half.dot(axis.cwiseAbs() + (b.linear.transpose() * axis).cwiseAbs()) -
                                            std::abs(axis.dot(b.translation)));
            }
            REQUIRE(near(contact(soup.mesh(), {}, soup.mesh(), pose).value().depth, least, 1e-7));
        }
    }

    TEST_CASE("each wheel in an open road is a region with its own depth, under either winding") {
        Soup wheels;
        for (int wheel = 0; wheel < 4; ++wheel)
            wheels.append(ball(16), at(wheel % 2 == 0 ? 0 : 4, wheel < 2 ? 0 : 6, 1 - 0.05 * (wheel + 1)));
        for (const double side : {1.0, -1.0}) {
            const std::vector<Contact> regions =
                contactRegions(sheet(20, 1).mesh(), osg::Matrixd::scale(side, 1, 1), wheels.mesh(), {});
            REQUIRE(regions.size() == 4);
            for (const Contact& region : regions) {
                CHECK(near(region.normal, {0, 0, 1}));
                CHECK(near(region.depth,
                           0.05 * (1 + std::round(region.centre.x() / 4) + 2 * std::round(region.centre.y() / 6)),
                           1e-6));
            }
        }
        CHECK(near(contact(sheet(20, 1).mesh(), {}, wheels.mesh(), {}).value().depth, 0.2, 1e-6));
    }

    TEST_CASE("a body that is deep across a closed skin goes to the side that most of it is on") {
        for (const double side : {1.0, -1.0}) {
            const Contact found =
                contact(box({-9, -9, -9}, {9, 9, 0}).mesh(), {}, ball(40).mesh(), at(0, 0, 0.2 * side)).value();
            CHECK(near(found.normal, {0, 0, side}));
            CHECK(near(found.depth, 0.8, 1e-6));
        }
    }
}

} // namespace test
