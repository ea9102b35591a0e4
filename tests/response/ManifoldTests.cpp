#include "tests/support/Support.h"

#include <set>

namespace test {
namespace {

constexpr double kManifoldMargin = 0.02;

/// The manifolds of `b` at a pose, on a static `a`.
struct Resting {
    Resting(const Soup& still, const Soup& moving, double chosenMargin = kManifoldMargin)
        : a(world->add(still.mesh(), {}, {.isStatic = true})), b(world->add(moving.mesh())), margin(chosenMargin) {}

    const std::vector<Manifold>& at(const osg::Matrixd& pose) {
        return world->manifolds(a, {}, b, pose, margin, cache);
    }
    const std::vector<Manifold>& afresh(const osg::Matrixd& pose) {
        cache = {};
        return at(pose);
    }

    osg::ref_ptr<World> world = World::create({.threads = 1});
    ObjectId a;
    ObjectId b;
    double margin;
    ManifoldCache cache;
};

double leastSeparation(const std::vector<Manifold>& faces) {
    double least = std::numeric_limits<double>::infinity();
    for (const Manifold& face : faces) {
        for (const ManifoldPoint& point : face) least = std::min(least, point.separation);
    }
    return least;
}

std::set<std::uint64_t> idsOf(const Manifold& face) {
    std::set<std::uint64_t> ids;
    for (const ManifoldPoint& point : face) ids.insert(point.id);
    return ids;
}

/// A unit cube stands on the face, with this gap at each of its four corners.
void checkStands(const Manifold& face, const osg::Vec3d& normal, double gap) {
    CHECK(near(face.normal, normal, 1e-6));
    REQUIRE(face.pointCount == 4);
    CHECK(idsOf(face).size() == 4);
    for (const ManifoldPoint& point : face) {
        CHECK(near(point.separation, gap, 1e-6));
        CHECK(near(point.pointB - point.pointA, normal * gap, 1e-6));
        for (const ManifoldPoint& other : face)
            CHECK((&other == &point || (other.pointA - point.pointA).length() > 0.97));
    }
}

} // namespace

TEST_SUITE("response") {
    TEST_CASE("a box on a floor has one face with its four corners, above it, on it and in it") {
        for (const Soup& floor : {sheet(5, 1), sheet(5, 37), box({-5, -5, -1}, {5, 5, 0})}) {
            Resting pair(floor, cube());
            for (const double gap : {0.015, 1e-4, 0.0, -1e-4, -0.01, -0.1}) {
                CAPTURE(gap);
                const osg::Matrixd pose = osg::Matrixd::rotate(0.4, osg::Z_AXIS) * at(0.3, 0.2, 0.5 + gap);
                REQUIRE(pair.afresh(pose).size() == 1);
                checkStands(pair.at(pose)[0], osg::Z_AXIS, gap);
            }
            CHECK(pair.at(at(0, 0, 0.5201)).empty());
        }
    }

    TEST_CASE("inside a van, a corner has a normal for each wall, and a slot with no play has both") {
        Resting van(box({-2, -1, 0}, {2, 1, 2}), cube());
        for (const double gap : {0.005, 0.0, -0.002}) {
            const std::vector<Manifold>& faces = van.afresh(at(1.5 - gap, 0.5 - gap, 0.5 + gap));
            REQUIRE(faces.size() == 3);
            for (const osg::Vec3d& normal : {osg::Vec3d(-1, 0, 0), osg::Vec3d(0, -1, 0), osg::Vec3d(0, 0, 1)}) {
                const auto face =
                    std::ranges::find_if(faces, [&](const Manifold& one) { return one.normal * normal > 0.9; });
                REQUIRE(face != faces.end());
                checkStands(*face, normal, gap);
            }
        }
        Resting slot(box({-3, -0.5F, 0}, {3, 0.5F, 3}), cube());
        CHECK(slot.at(at(0, 0, 0.5)).size() == 3);
        CHECK(near(leastSeparation(slot.at(at(0, 0, 0.5))), 0, 1e-6));
    }

    TEST_CASE("a sliding box keeps its ids, and gets no normal from inner edges or from the seams of tiles") {
        for (const Soup& tile : {sheet(0.5F, 3), box({-0.5F, -0.5F, -0.1F}, {0.5F, 0.5F, 0})}) {
            for (const double gap : {0.001, 0.0, -0.003}) {
                CAPTURE(gap);
                const osg::ref_ptr<World> world = World::create({.threads = 1, .describeEvents = false});
                for (int index = 0; index < 8; ++index)
                    world->add(tile.mesh(), at(index % 4, index < 4 ? 0 : 1, 0), {.isStatic = true});
                const ObjectId crate = world->add(cube(0.3F).mesh(), {}, {.manifoldMargin = kManifoldMargin});
                for (int frame = 0; frame < casesOf(300, 40); ++frame) {
                    world->setPose(crate, at(0.1 + 0.007 * frame, 0.17 + 0.002 * frame, 0.3 + gap));
                    world->step(frame);
                    REQUIRE(!world->manifolds().empty());
                    for (const Manifold& face : world->manifolds()) REQUIRE(near(face.normal, osg::Z_AXIS, 1e-5));
                }
            }
        }
        Resting pair(sheet(5, 23), cube());
        const std::set<std::uint64_t> ids = idsOf(pair.at(at(0, 0, 0.501)).at(0));
        for (int frame = 1; frame < 30; ++frame)
            CHECK(idsOf(pair.at(osg::Matrixd::rotate(0.03 * frame, osg::Z_AXIS) * at(0.07 * frame, 0, 0.501)).at(0)) ==
                  ids);
    }

    TEST_CASE("a wall that stands on the floor is no seam, even for a thin plate") {
        for (const float height : {1.0F, 0.004F}) {
            const osg::ref_ptr<World> world = World::create();
            world->add(sheet(5, 2).mesh(), {}, {.isStatic = true});
            const ObjectId wall = world->add(box({1, -2, 0}, {1.2F, 2, 2}).mesh(), {}, {.isStatic = true});
            world->add(box({0, 0, 0}, {1, 1, height}).mesh(), at(-0.004, 0, 0.001),
                       {.manifoldMargin = kManifoldMargin});
            world->step(0);
            REQUIRE(world->manifolds().size() == 2);
            CHECK((world->manifolds()[1].a == wall && near(world->manifolds()[1].normal, {-1, 0, 0}, 1e-6)));
        }
    }

    TEST_CASE(
        "a ball has a normal for each side of a groove, and a body keeps to the side of a sheet that it came from") {
        Soup groove;
        for (const double side : {-1.0, 1.0})
            groove.append(sheet(2, 9), at(2 * side, 0, 0) * osg::Matrixd::rotate(-0.6 * side, osg::Y_AXIS));
        Resting resting(groove, ball(24));
        const std::vector<Manifold>& faces = resting.at(at(0, 0, 1.005 / std::cos(0.6)));
        REQUIRE(faces.size() == 2);
        CHECK((near(std::abs(faces[0].normal.x()), std::sin(0.6), 1e-5) &&
               near(faces[0].normal.x(), -faces[1].normal.x(), 1e-5)));

        Resting sinking(sheet(5, 4), cube());
        for (int frame = 0; frame < 17; ++frame) {
            const double gap = 0.01 - 0.05 * frame;
            REQUIRE(sinking.at(at(0, 0, 0.5 + gap)).size() == 1);
            checkStands(sinking.at(at(0, 0, 0.5 + gap))[0], osg::Z_AXIS, gap);
        }
    }

    TEST_CASE("manifolds agree with the closest points, on curved, open and thin shapes") {
        Random random(18);
        const std::array shapes{ball(9), cube(), sheet(1, 4), scatter(random, 40),
                                box({-1, -1, -0.002F}, {1, 1, 0.002F})};
        for (int round = 0; round < casesOf(1500, 50); ++round) {
            const Mesh meshA = shapes[random.below(shapes.size())].mesh();
            const Mesh meshB = shapes[random.below(shapes.size())].mesh();
            const osg::Matrixd poseA =
                random.affinePose(1) * osg::Matrixd::translate(round % 7 == 0 ? kFarAway : osg::Vec3d());
            osg::Matrixd poseB =
                random.affinePose(1) * osg::Matrixd::translate(poseA.getTrans() + osg::Vec3d(12, 0, 0));
            ClosestPoints closest = closestPoints(meshA, poseA, meshB, poseB);
            const double gap = round % 10 == 0 ? -random.between(0, 1) : random.between(-0.03, 0.03);
            poseB.postMultTranslate((closest.pointA - closest.pointB) * (1 - gap / closest.distance));
            closest = closestPoints(meshA, poseA, meshB, poseB);

            CAPTURE(round);
            const osg::ref_ptr<World> world = World::create({.threads = 1});
            const std::array ids{world->add(meshA), world->add(meshB)};
            std::array<ManifoldCache, 2> caches;
            const std::vector<Manifold>& faces =
                world->manifolds(ids[0], poseA, ids[1], poseB, kManifoldMargin, caches[0]);
            const std::vector<Manifold>& reversed =
                world->manifolds(ids[1], poseB, ids[0], poseA, kManifoldMargin, caches[1]);
            REQUIRE(faces.empty() == (closest.distance > kManifoldMargin));
            REQUIRE(faces.size() == reversed.size());
            if (faces.empty()) continue;
            CHECK((closest.distance > 0 ? near(leastSeparation(faces), closest.distance, 1e-5)
                                        : leastSeparation(faces) <= 1e-5));
            CHECK(faces[0].normal == -reversed[0].normal);
            for (const Manifold& face : faces) {
                for (const ManifoldPoint& point : face) {
                    CHECK(intersects(meshA, poseA, Sphere{point.pointA, 1e-5}));
                    CHECK(intersects(meshB, poseB, Sphere{point.pointB, 1e-5}));
                    CHECK(near((point.pointB - point.pointA) * face.normal, point.separation, 1e-7));
                }
            }
        }
    }

    TEST_CASE("a world keeps manifolds for the pairs that ask, with their parts, and follows their changes") {
        const osg::ref_ptr<osg::Node> table = group({placed(cube(0.1F).geometry("left"), at(-1, 0, 0.101)),
                                                     placed(cube(0.1F).geometry("right"), at(1, 0, 0.101))});
        const osg::ref_ptr<World> world = World::create();
        const ObjectId floor = world->add(sheet(5, 1).mesh(), {}, {.group = 2, .isStatic = true});
        const ObjectId object = world->add(*table);
        const auto partsOnFloor = [&] {
            world->step(0);
            std::set<std::string> names;
            for (const Manifold& face : world->manifolds()) {
                for (const ManifoldPoint& point : face) names.insert(point.b.part.name());
            }
            return names;
        };
        CHECK(partsOnFloor().empty());
        world->setOptions(object, {.manifoldMargin = 0.01});
        CHECK(partsOnFloor() == std::set<std::string>{"left", "right"});
        world->setOptions(object, {.parts = {{.name = "left", .mask = 1}}, .manifoldMargin = 0.01});
        CHECK(partsOnFloor() == std::set<std::string>{"right"});
        world->setMesh(floor, sheet(0.5F, 1).mesh());
        CHECK(partsOnFloor().empty());

        ManifoldCache cache;
        CHECK_REFUSED(world->setOptions(object, {.manifoldMargin = -1}), "manifold margin");
        CHECK_REFUSED(world->manifolds(floor, {}, object, {}, -1, cache), "margin");
        CHECK_REFUSED(world->manifolds(floor, {}, floor, {}, 1, cache), "both objects");
    }
}

TEST_SUITE("threads") {
    TEST_CASE("manifolds do not depend on the threads") {
        std::array<std::vector<double>, 2> found;
        for (const unsigned threads : {1U, 2U}) {
            const osg::ref_ptr<World> world = World::create({.threads = threads, .describeEvents = false});
            world->add(sheet(50, 5).mesh(), {}, {.isStatic = true});
            const Mesh crate = cube().mesh();
            for (int index = 0; index < 40; ++index)
                world->add(crate, at(1.005 * index, 0, 0.501), {.manifoldMargin = 0.01});
            world->step(0);
            for (const Manifold& face : world->manifolds()) found[threads - 1].push_back(face.points[0].pointA.x());
        }
        CHECK((found[0].size() == 79 && found[0] == found[1]));
    }
}

} // namespace test
