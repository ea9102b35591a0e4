#include "tests/support/Support.h"

namespace test {

TEST_SUITE("world") {
    TEST_CASE("every function refuses another world's id") {
        const osg::ref_ptr<World> world = World::create();
        const osg::ref_ptr<World> other = World::create();
        const Mesh mesh = cube().mesh();
        const ObjectId first = world->add(mesh);
        const ObjectId foreign = other->add(mesh);
        const ObjectId own = world->add(mesh, at(0.5, 0, 0));
        REQUIRE(foreign.index == first.index);
        REQUIRE(!world->has(foreign));

        const Ray ray{{0, 0, 5}, {0, 0, -1}};
        const SurfaceRef hit = other->castRay(ray).value().surface;
        const QueryFilter filter{.exclude = foreign};
        const Volume sphere = Sphere{{}, 1};
        const std::vector<std::function<void()>> calls{
            [&] { world->remove(foreign); },
            [&] { world->options(foreign); },
            [&] { world->setOptions(foreign, {}); },
            [&] { world->ignorePair(own, foreign); },
            [&] { world->pose(foreign); },
            [&] { world->setPose(foreign, {}); },
            [&] { world->setMesh(foreign, mesh); },
            [&] { world->teleport(foreign); },
            [&] { world->refresh(foreign); },
            [&] { world->isPresent(foreign); },
            [&] { world->bounds(foreign); },
            [&] { world->parts(foreign); },
            [&] { world->skipped(foreign); },
            [&] { world->corners(hit); },
            [&] { world->moveVertices({hit}, [](const osg::Vec3d& point) { return point; }); },
            [&] { world->intersects(own, foreign); },
            [&] { world->touchingParts(foreign, own); },
            [&] { world->closestPoints(own, foreign); },
            [&] { world->isWithin(own, foreign, 1); },
            [&] { world->contact(own, foreign); },
            [&] { world->contactRegions(own, foreign); },
            [&] { world->nearest(foreign); },
            [&] { world->objectsWithin(foreign, 1); },
            [&] { world->firstImpact(foreign, {}); },
            [&] { world->nearest(own, 1, filter); },
            [&] { world->objectsWithin(own, 1, filter); },
            [&] { world->firstImpact(own, {}, filter); },
            [&] { world->objectsContaining({}, filter); },
            [&] { world->castRay(ray, filter); },
            [&] { world->intersects(ray, filter); },
            [&] { world->castRayAll(ray, filter); },
            [&] { world->castRays(std::vector(1000, ray), filter); },
            [&] { world->intersects(sphere, filter); },
            [&] { world->firstTriangle(sphere, filter); },
            [&] { world->intersectingTriangles(sphere, filter); },
            [&] { Isector(*world, filter).z(0, 0); },
        };
        for (std::size_t index = 0; index < calls.size(); ++index) {
            CAPTURE(index);
            CHECK_REFUSED(calls[index](), "not of this world");
        }
        CHECK(world->objects() == std::vector{first, own});
    }

    TEST_CASE("ids that reuse an index rise, and stay apart from those of a world that is as busy") {
        const std::array worlds{World::create(), World::create()};
        const Mesh mesh = cube().mesh();
        std::array<std::vector<ObjectId>, 2> past;
        for (int round = 0; round < 40; ++round) {
            for (std::size_t side = 0; side < 2; ++side) {
                World& world = *worlds[side];
                const ObjectId id = world.add(mesh);
                CHECK((id.index == 0 && (past[side].empty() || past[side].back() < id)));
                for (const ObjectId foreign : past[1 - side]) REQUIRE(!world.has(foreign));
                // A filter may go on excluding an object that has been removed.
                for (const ObjectId stale : past[side])
                    REQUIRE((!world.has(stale) && world.intersects(Ray{{0, 0, 5}, {0, 0, -1}}, {.exclude = stale})));
                world.remove(past[side].emplace_back(id));
            }
        }
    }
}

} // namespace test
