#include "tests/support/BruteForce.h"

#include <numeric>
#include <thread>

namespace test {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

} // namespace

TEST_SUITE("queries") {

    TEST_CASE("an empty mesh never collides") {
        const Mesh solid = cube().mesh();
        Mesh emptied = solid;
        std::vector<std::uint32_t> all(12);
        std::iota(all.begin(), all.end(), 0U);
        emptied.removeTriangles(all);
        for (const Mesh& empty : {Mesh(), Mesh::fromTriangles({}, {}), emptied}) {
            CHECK(empty.empty());
            CHECK(!empty.bounds().valid());
            CHECK(!intersects(empty, {}, solid, {}));
            CHECK(intersectingTriangles(solid, {}, empty, {}).empty());
            CHECK(std::isinf(closestPoints(empty, {}, solid, {}).distance));
            CHECK(!isWithin(empty, {}, solid, {}, core::kInfinity));
            CHECK(!contact(solid, {}, empty, {}));
            CHECK(!contains(solid, {}, empty, {}));
            CHECK(!contains(empty, {}, osg::Vec3d()));
            CHECK(!firstImpact(solid, {}, empty, {}));
            CHECK(!castRay(empty, {}, {{}, {1, 0, 0}}));
            CHECK(!intersects(empty, {}, Sphere{{}, 9}));
            CHECK(selfIntersections(empty).empty());
        }
    }

    TEST_CASE("bad meshes are refused with the cause, and an edit that fails changes nothing") {
        Soup soup = cube();
        Mesh mesh = soup.mesh();
        CHECK_REFUSED(Mesh::fromTriangles(soup.vertices, {0, 1, 2, 3, 8, 4}), "triangle 1 has the index 8");
        CHECK_REFUSED(Mesh::fromTriangles(soup.vertices, {0, 1}), "not a multiple of 3");
        CHECK_REFUSED(Mesh::fromTriangles(std::vector<osg::Vec3d>{{0, 0, 0}, {1e300, 0, 0}}, {}), "vertex 1");
        CHECK_REFUSED(mesh.setVertices(ball(4).vertices), "vertex count");
        CHECK_REFUSED(mesh.removeTriangles({1, 12}), "triangle 12 is out of range");
        CHECK_REFUSED(mesh.splitTriangle(0, {kNaN, 0, 0}), "NaN");
        for (const float bad : {std::nanf(""), HUGE_VALF}) {
            soup.vertices[5].y() = bad;
            CHECK_REFUSED(soup.mesh(), "vertex 5 is not finite");
            CHECK_REFUSED(mesh.setVertices(soup.vertices), "vertex 5 is not finite");
        }
        CHECK((intersectingTriangles(mesh, {}, mesh, {}) == intersectingTriangles(cube().mesh(), {}, mesh, {})));
        mesh.removeTriangles({3, 3});
        CHECK(mesh.triangleCount() == 11);
        CHECK_REFUSED(mesh.corners(3), "has been removed");
    }

    TEST_CASE("bad poses, rays and volumes are refused with the cause") {
        const Mesh mesh = cube().mesh();
        CHECK_REFUSED(intersects(mesh, at(kNaN, 0, 0), mesh, {}),
                      "pose A cannot be used: the matrix is NaN or infinite");
        CHECK_REFUSED(intersects(Mesh(), {}, mesh, at(core::kInfinity, 0, 0)), "pose B");
        CHECK_REFUSED(closestPoints(mesh, {}, mesh, osg::Matrixd::scale(1, 0, 1)), "singular");
        CHECK_REFUSED(contact(mesh, osg::Matrixd::perspective(40, 1, 1, 9), mesh, {}), "not affine");
        CHECK_REFUSED(isWithin(mesh, {}, mesh, {}, -1), "the distance is negative");
        CHECK_REFUSED(firstImpact(mesh, {}, mesh, {{}, osg::Matrixd::scale(-1, 1, 1)}),
                      "sweep B is mirrored at one end only");
        CHECK_REFUSED(firstImpact(mesh, {}, mesh, {}, {kNaN}), "tolerance");
        CHECK_REFUSED(castRay(mesh, {}, {{}, {}}), "direction has zero length");
        CHECK_REFUSED(castRay(mesh, {}, {{kNaN, 0, 0}, {1, 0, 0}}), "origin is not finite");
        CHECK_REFUSED(castRays(mesh, {}, {{{}, {1, 0, 0}}, {{}, {1, 0, 0}, -1}}),
                      "ray 1: the ray's length is negative");
        CHECK_REFUSED(intersects(mesh, {}, Sphere{{}, -1}), "radius is negative");
        CHECK_REFUSED(intersects(mesh, {}, Capsule{{}, {}, kNaN}), "radius is not finite");
        CHECK_REFUSED(intersects(mesh, {}, AlignedBox{{1, 1, 1}, {2, 0, 2}}), "negative");
        CHECK_REFUSED(intersects(mesh, {}, PlaneSet{{osg::Plane(0, 0, 0, 1)}}), "plane 0 has zero length");
    }

    TEST_CASE("double vertices keep their precision far from the origin") {
        std::vector<osg::Vec3d> vertices;
        for (const osg::Vec3f& vertex : cube(0.0625F).vertices)
            vertices.push_back(kFarAway + osg::Vec3d(0.01, 0, 0) + vertex);
        const Mesh mesh = Mesh::fromTriangles(vertices, cube().indices);
        CHECK(near(closestPoints(mesh, {}, cube().mesh(), osg::Matrixd::translate(kFarAway + osg::Vec3d(0.573, 0, 0)))
                       .distance,
                   0.0005, 1e-8));
        CHECK(near(castRay(mesh, {}, {kFarAway, {1, 0, 0}}).value().distance, 0.0725, 1e-8));
        CHECK(near(firstImpact(mesh, {}, mesh, {at(1, 0, 0), {}}).value().time, 0.875, 1e-6));
    }

    TEST_CASE("after any edits a mesh answers as a fresh one, and its copies keep the old shape") {
        Random random(1);
        Soup soup = ball(9);
        Mesh mesh = soup.mesh();
        const Mesh original = mesh;
        const Soup probe = scatter(random, 150);
        std::vector<std::uint32_t> alive(mesh.triangleCount());
        std::iota(alive.begin(), alive.end(), 0U);
        for (int round = 0; round < 90; ++round) {
            const std::uint32_t chosen = alive[random.below(alive.size())];
            if (round % 3 == 0) {
                for (osg::Vec3f& vertex : soup.vertices) vertex += random.point(round % 30 == 0 ? 0.5 : 0.02);
                mesh.setVertices(soup.vertices);
            } else if (round % 3 == 1) {
                const std::size_t count = round < 60 ? 3 : alive.size() / 3;
                mesh.removeTriangles({alive.begin(), alive.begin() + static_cast<std::ptrdiff_t>(count)});
                alive.erase(alive.begin(), alive.begin() + static_cast<std::ptrdiff_t>(count));
            } else {
                soup.vertices.emplace_back(mesh.corners(chosen)[0] + random.point(0.2));
                const auto pieces = mesh.splitTriangle(chosen, soup.vertices.back());
                CHECK(mesh.source(pieces[2]).triangle == mesh.source(chosen).triangle);
                alive.insert(alive.end(), {pieces[1], pieces[2]});
            }
            soup.indices.clear();
            for (const std::uint32_t triangle : alive) {
                for (const std::uint32_t index : mesh.vertexIndices(triangle)) soup.indices.push_back(index);
            }
            std::vector<TrianglePair> expected = allMeeting(trianglesOf(soup, {}), trianglesOf(probe, {}));
            for (TrianglePair& pair : expected) pair.a = alive[pair.a];
            REQUIRE(mesh.triangleCount() == alive.size());
            REQUIRE((intersectingTriangles(mesh, {}, probe.mesh(), {}) == expected));
            REQUIRE(near(closestPoints(mesh, {}, cube().mesh(), at(4, 0, 0)).distance,
                         leastDistance(trianglesOf(soup, {}), trianglesOf(cube(), at(4, 0, 0)))));
            REQUIRE((mesh.bounds() == soup.mesh().bounds()));
        }
        CHECK(original.vertices() == ball(9).mesh().vertices());
        CHECK(original.isClosed());
        CHECK(!mesh.isClosed());
    }
}

TEST_SUITE("threads") {

    TEST_CASE("const queries on shared meshes are safe from several threads") {
        const Mesh a = ball(20).mesh();
        const Mesh b = cube(0.1F).mesh();
        const std::vector<Ray> rays(2000, Ray{{}, {1, 2, 3}});
        std::array<bool, 4> right{};
        {
            std::vector<std::jthread> threads;
            threads.reserve(right.size());
            for (bool& answer : right) {
                threads.emplace_back([&] {
                    answer = contains(a, {}, b, {}) && contact(a, {}, b, at(1, 0, 0)) &&
                             a.corners(5) == ball(20).mesh().corners(5) && castRays(a, {}, rays).back();
                });
            }
        }
        CHECK(std::count(right.begin(), right.end(), true) == 4);
    }
}

} // namespace test
