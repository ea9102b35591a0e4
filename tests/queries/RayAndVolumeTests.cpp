#include "core/geometry/LocalRay.h"
#include "nodevisitors/Convert.h"
#include "tests/support/BruteForce.h"

namespace test {
namespace {

/// A triangle touches a solid box if it has a corner in it or meets its surface.
bool touchesBox(const core::Triangle& triangle, const osg::Matrixd& unitCubeToWorld) {
    const osg::Vec3d corner = graph::toOsg(triangle[0]) * osg::Matrixd::inverse(unitCubeToWorld);
    return core::largestMagnitude(graph::toCore(corner)) <= 1 ||
           !allMeeting({triangle}, trianglesOf(cube(1), unitCubeToWorld)).empty();
}

PlaneSet planesOfBox(const osg::Matrixd& unitCubeToWorld, const osg::Vec3d& base) {
    PlaneSet set;
    for (int face = 0; face < 6; ++face) {
        osg::Vec4d plane(0, 0, 0, 1);
        plane[face % 3] = face < 3 ? 1 : -1;
        plane = osg::Matrixd::inverse(unitCubeToWorld) * plane;
        const osg::Vec3d normal(plane[0], plane[1], plane[2]);
        set.planes.emplace_back(normal, plane[3] - normal * base);
    }
    return set;
}

} // namespace

TEST_SUITE("queries") {

    TEST_CASE("rays match brute force under any affine pose") {
        Random random(1);
        std::size_t hits = 0;
        for (int round = 0; round < 24; ++round) {
            const osg::Vec3d base = round % 3 == 0 ? kFarAway : osg::Vec3d();
            const Soup soup = scatter(random, round % 8 == 0 ? 2 : 400).append(round % 8 == 0 ? Soup() : ball(9));
            const Mesh mesh = soup.mesh();
            const osg::Matrixd pose = random.affinePose(1) * osg::Matrixd::translate(base);
            const Triangles triangles = trianglesOf(soup, pose, base);
            std::vector<Ray> rays;
            for (int count = 0; count < 40; ++count) {
                const osg::Vec3d origin = base + random.point(count % 10 == 0 ? 1e5 : 2);
                const osg::Vec3d direction = count % 7 == 0 ? osg::Vec3d(0, 0, -3) : random.point(0.8) * pose - origin;
                rays.push_back({origin, direction, count % 3 == 0 ? random.between(0, 3) : core::kInfinity});
            }
            forEachInstructionSet([&] {
                const std::vector<std::optional<RayHit>> batch = castRays(mesh, pose, rays);
                for (std::size_t index = 0; index < rays.size(); ++index) {
                    const Ray& ray = rays[index];
                    const auto expected = allCrossings(triangles, {ray.origin - base, ray.direction, ray.length});
                    const std::vector<RayHit> all = castRayAll(mesh, pose, ray);
                    REQUIRE(all.size() == expected.size());
                    for (std::size_t hit = 0; hit < all.size(); ++hit) {
                        REQUIRE(all[hit].triangle == expected[hit].second);
                        REQUIRE(near(all[hit].distance, expected[hit].first, 1e-7));
                        REQUIRE(distanceTo({triangles[all[hit].triangle]}, all[hit].point - base) < 1e-7);
                        REQUIRE(all[hit].normal * ray.direction < 0);
                    }
                    REQUIRE(intersects(mesh, pose, ray) == !all.empty());
                    REQUIRE(batch[index].has_value() == !all.empty());
                    if (!all.empty()) REQUIRE(castRay(mesh, pose, ray).value().triangle == all.front().triangle);
                    if (!all.empty()) REQUIRE(batch[index]->distance == all.front().distance);
                    hits += all.size();
                }
            });
        }
        CHECK(hits > 1000);
    }

    TEST_CASE("the nearest hit is that of the double test on every triangle, at corners, edges and layers too") {
        Random random(4);
        Soup layers;
        for (int layer = 0; layer < 40; ++layer) layers.append(sheet(1, 2), at(0, 0, layer % 3 * 1e-7));
        std::size_t hits = 0;
        for (const Soup& soup : {ball(12), sheet(1, 12), scatter(random, 300), layers, sheet(1, 1)}) {
            const Mesh mesh = soup.mesh();
            const Triangles triangles = trianglesOf(soup, {});
            std::vector<Ray> rays;
            std::vector<std::optional<std::pair<double, std::uint32_t>>> expected;
            for (int count = 0; count < 150; ++count) {
                const core::Triangle& aim = triangles[random.below(triangles.size())];
                const double share = std::array{0.0, 0.5, 1e-7, random.between(0, 1)}[count % 4];
                const core::Vec3 inward = (aim[2] - aim[0]) * std::array{0.0, 1e-6, 0.2}[count % 3];
                const osg::Vec3d target = graph::toOsg(core::Vec3(aim[0] + share * (aim[1] - aim[0]) + inward));
                osg::Vec3d offset = random.point(std::array{1e-6, 0.3, 4.0, 1e4, 1e9}[count % 5]);
                if (count % 7 == 0) offset.x() = offset.y() = 0;
                if (count % 11 == 0) offset.z() *= 1e-4;
                const Ray& ray = rays.emplace_back(Ray{target + offset, -offset, core::kInfinity, count % 13 < 4});
                const core::LocalRay exact(graph::toCore(ray.origin), graph::toCore(ray.direction));
                auto& nearest = expected.emplace_back();
                for (std::uint32_t index = 0; index < triangles.size(); ++index) {
                    const std::optional<core::RayCrossing> crossing = exact.cross(triangles[index]);
                    if (crossing && !(ray.cullBackFaces && crossing->facing < 0) &&
                        (!nearest || crossing->enters < nearest->first))
                        nearest = {crossing->enters, index};
                }
            }
            forEachInstructionSet([&] {
                const std::vector<std::optional<RayHit>> batch = castRays(mesh, {}, rays);
                for (std::size_t index = 0; index < rays.size(); ++index) {
                    for (const std::optional<RayHit>& hit : {batch[index], castRay(mesh, {}, rays[index])}) {
                        REQUIRE(hit.has_value() == expected[index].has_value());
                        if (!hit) continue;
                        REQUIRE(hit->triangle == expected[index]->second);
                        REQUIRE(hit->distance == expected[index]->first * rays[index].direction.length());
                        ++hits;
                    }
                }
            });
        }
        CHECK(hits > 1000);
    }

    TEST_CASE("no ray slips out through a corner or an edge of a closed mesh, however it is posed") {
        Random random(2);
        const Soup soup = ball(10);
        const Mesh mesh = soup.mesh();
        for (std::size_t index = 0; index + 1 < soup.vertices.size(); ++index) {
            const osg::Matrixd pose = random.affinePose(3);
            const osg::Vec3d origin = random.point(0.3) * pose;
            for (const osg::Vec3d target :
                 {soup.vertices[index], (soup.vertices[index] + soup.vertices[index + 1]) / 2}) {
                REQUIRE(castRayAll(mesh, pose, {origin, target * pose - origin}).size() == 1);
            }
        }
    }

    TEST_CASE("touching counts for rays: at their ends, and in a triangle's plane") {
        const Mesh mesh = sheet(1, 4).mesh();
        CHECK(castRay(mesh, {}, Ray::between({0.1, 0.2, 0.7}, {0.3, 0.1, 0})));
        CHECK(castRay(mesh, {}, {{0.1, 0.2, 0}, {0.3, 0.2, 1}, 0}).value().distance == 0);
        CHECK(!castRay(mesh, {}, Ray::between({0.1, 0.2, 0.7}, {0.3, 0.1, 1e-12})));
        const std::vector<RayHit> along = castRayAll(mesh, {}, {{-3, 0.1, 0}, {1e-200, 0, 0}});
        REQUIRE(along.size() == 1);
        CHECK(near(along.front().distance, 2));
        CHECK(castRayAll(sheet(1, 1).append(sheet(1, 1)).mesh(), {}, {{0.5, 0.1, 1}, {0, 0, -1}}).size() == 1);
    }

    TEST_CASE("back faces are culled on request, and a mirror keeps the outside outside") {
        for (const osg::Matrixd& pose : {osg::Matrixd(), osg::Matrixd::scale(-1, 1, 1)}) {
            for (const osg::Vec3d& direction : {osg::Vec3d(1, 0, 0), osg::Vec3d(0, -1, 0), osg::Vec3d(0, 0, 1)}) {
                const std::vector<RayHit> both = castRayAll(cube().mesh(), pose, {direction * -2, direction});
                REQUIRE(both.size() == 2);
                CHECK((both[0].frontFace && !both[1].frontFace));
                CHECK((near(both[0].normal, -direction) && near(both[1].normal, -direction)));
                CHECK(castRayAll(cube().mesh(), pose, {direction * -2, direction, 9, true}).size() == 1);
                CHECK(!castRay(cube().mesh(), pose, {{}, direction, 9, true}));
            }
        }
    }

    TEST_CASE("volumes match brute force under any affine pose") {
        Random random(3);
        std::size_t found = 0;
        for (int round = 0; round < 40; ++round) {
            const osg::Vec3d base = round % 3 == 0 ? kFarAway : osg::Vec3d();
            const Soup soup = scatter(random, 250);
            const Mesh mesh = soup.mesh();
            const osg::Matrixd pose = random.affinePose(0.3) * osg::Matrixd::translate(base);
            const Triangles triangles = trianglesOf(soup, pose, base);
            const auto check = [&](const Volume& volume, const std::function<bool(const core::Triangle&)>& touches) {
                std::vector<std::uint32_t> expected;
                for (std::uint32_t index = 0; index < triangles.size(); ++index) {
                    if (touches(triangles[index])) expected.push_back(index);
                }
                found += expected.size();
                CAPTURE(volume.index());
                forEachInstructionSet([&] {
                    REQUIRE(intersectingTriangles(mesh, pose, volume) == expected);
                    REQUIRE(intersects(mesh, pose, volume) == !expected.empty());
                    REQUIRE(firstTriangle(mesh, pose, volume) ==
                            (expected.empty() ? std::nullopt : std::optional(expected.front())));
                });
            };
            const osg::Vec3d start = random.point(1);
            const osg::Vec3d end = random.point(1);
            const double radius = random.between(0, 0.5);
            const osg::Vec3d half{random.between(0.01, 0.6), random.between(0.01, 0.6), random.between(0.01, 0.6)};
            const osg::Matrixd boxPose = random.affinePose(0.8);
            const osg::Matrixd scale = osg::Matrixd::scale(half);
            const core::Triangle axis{graph::toCore(start), graph::toCore(end), graph::toCore(end)};
            check(Sphere{base + start, radius},
                  [&](const core::Triangle& t) { return distanceTo({t}, start) <= radius; });
            check(Capsule{base + start, base + end, radius},
                  [&](const core::Triangle& t) { return leastDistance({t}, {axis}) <= radius; });
            check(AlignedBox{base + start - half, base + start + half},
                  [&](const core::Triangle& t) { return touchesBox(t, scale * osg::Matrixd::translate(start)); });
            check(OrientedBox{boxPose * osg::Matrixd::translate(base), half},
                  [&](const core::Triangle& t) { return touchesBox(t, scale * boxPose); });
            check(planesOfBox(scale * boxPose, base),
                  [&](const core::Triangle& t) { return touchesBox(t, scale * boxPose); });
        }
        CHECK(found > 1000);
    }

    TEST_CASE("touching counts for volumes") {
        const Mesh mesh = cube().mesh();
        for (const double gap : {0.0, 0x1p-40}) {
            const double x = 0.5 + gap;
            for (const Volume& volume :
                 std::vector<Volume>{Sphere{{x + 1, 0, 0}, 1}, Capsule{{x + 1, -3, 0}, {x + 1, 3, 0}, 1},
                                     AlignedBox{{x, 0.5, 0.5}, {2, 2, 2}}, OrientedBox{at(x + 1, 0, 0), {1, 0, 0}},
                                     PlaneSet{{osg::Plane(1, 0, 0, -x)}}}) {
                CHECK(intersects(mesh, {}, volume) == (gap == 0));
            }
        }
    }
}

} // namespace test
