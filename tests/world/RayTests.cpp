#include "tests/support/BruteForce.h"

#include <thread>

namespace test {
namespace {

/// Objects of one piece and of many, some of whose parts are turned, and all their triangles for brute force.
class RayYard {
public:
    RayYard(Random& random, const osg::Vec3d& base, unsigned threads = 1)
        : world(World::create({.threads = threads})), _base(base) {
        for (const Soup& soup : _soups) _geometries.push_back(soup.geometry());
        for (int count = 0; count < 40; ++count) add(random);
    }

    void add(Random& random) {
        Thing& thing = _things.emplace_back();
        thing.node = new osg::MatrixTransform;
        for (std::size_t count = random.chance(0.5) ? 1 : 2 + random.below(12); count > 0; --count) {
            const std::size_t shape = random.below(_soups.size());
            const osg::Matrixd local =
                random.chance(0.5) ? random.affinePose(2) : osg::Matrixd::translate(random.point(2));
            thing.parts.emplace_back(shape, placed(_geometries[shape], local, "part"));
            thing.node->addChild(thing.parts.back().second);
        }
        move(random, thing);
        thing.id = world->add(*thing.node, {.group = 1U << random.below(2), .mask = 0});
    }

    /// Moves objects and parts, hides and shows some, and replaces one.
    void stir(Random& random, double time) {
        for (Thing& thing : _things) {
            if (random.chance(0.3)) move(random, thing);
            if (random.chance(0.3)) thing.parts[0].second->setMatrix(random.affinePose(2));
            if (random.chance(0.1)) thing.node->setNodeMask(~thing.node->getNodeMask());
        }
        if (random.chance(0.5)) {
            world->remove(_things.front().id);
            _things.erase(_things.begin());
            add(random);
        }
        world->step(time);
    }

    /// For each ray, the distance and the object of its nearest hit.
    std::vector<std::pair<double, ObjectId>> bruteForce(const std::vector<Ray>& rays, const QueryFilter& filter) const {
        std::vector<std::pair<double, ObjectId>> nearest(rays.size(), {core::kInfinity, ObjectId()});
        for (const Thing& thing : _things) {
            const bool isSeen = (world->options(thing.id).group & filter.mask) != 0 && thing.id != filter.exclude;
            if (!isSeen || thing.node->getNodeMask() == 0) continue;
            const osg::Matrixd pose = thing.node->getMatrix() * osg::Matrixd::translate(-_base);
            for (const auto& [shape, node] : thing.parts) {
                const Triangles triangles = trianglesOf(_soups[shape], node->getMatrix() * pose);
                for (std::size_t index = 0; index < rays.size(); ++index) {
                    const Ray& ray = rays[index];
                    const auto found = allCrossings(triangles, {ray.origin - _base, ray.direction, ray.length});
                    if (!found.empty()) nearest[index] = std::min(nearest[index], {found.front().first, thing.id});
                }
            }
        }
        return nearest;
    }

    ObjectId anyObject() const { return _things.back().id; }

    osg::ref_ptr<World> world;

private:
    struct Thing {
        osg::ref_ptr<osg::MatrixTransform> node;
        std::vector<std::pair<std::size_t, osg::ref_ptr<osg::MatrixTransform>>> parts;
        ObjectId id;
    };

    void move(Random& random, Thing& thing) const {
        const osg::Matrixd pose = random.chance(0.7) ? random.affinePose(9) : osg::Matrixd::translate(random.point(9));
        thing.node->setMatrix(pose * osg::Matrixd::translate(_base));
    }

    osg::Vec3d _base;
    std::array<Soup, 3> _soups{cube(), ball(4), sheet(1, 2)};
    std::vector<osg::ref_ptr<osg::Geometry>> _geometries;
    std::vector<Thing> _things;
};

struct ScanResult {
    ScanResult(const RangeSensor& sensor, const World& world, const osg::Matrixd& pose, const QueryFilter& filter = {})
        : ranges(sensor.directions().size()), objects(ranges.size()), triangles(ranges.size()),
          hits(sensor.scan(world, pose, {ranges.size(), ranges.data(), objects.data(), triangles.data()}, filter)) {}

    bool has(std::size_t ray, const std::optional<WorldRayHit>& hit) const {
        if (!hit) return ranges[ray] == core::kInfinity && !objects[ray] && triangles[ray] == 0;
        return ranges[ray] == hit->distance && objects[ray] == hit->surface.object && triangles[ray] == hit->triangle;
    }

    std::vector<double> ranges;
    std::vector<ObjectId> objects;
    std::vector<std::uint32_t> triangles;
    std::size_t hits;
};

std::vector<Ray> raysOfSensor(const RangeSensor& sensor, const osg::Matrixd& pose) {
    std::vector<Ray> rays;
    for (const osg::Vec3d& direction : sensor.directions())
        rays.push_back({pose.getTrans(), osg::Matrixd::transform3x3(direction, pose), sensor.maxRange()});
    return rays;
}

} // namespace

TEST_SUITE("world") {
    TEST_CASE("a world's rays and scans match brute force as objects move, bend, hide, come and go") {
        Random random(1);
        std::size_t hits = 0;
        for (const osg::Vec3d& base : {osg::Vec3d(), kFarAway}) {
            RayYard yard(random, base);
            const World& world = *yard.world;
            for (int frame = 0; frame < 5; ++frame) {
                yard.stir(random, frame);
                const RangeSensor sensor = RangeSensor::lidar(3, 11, -40, 40, frame % 2 == 0 ? core::kInfinity : 6);
                const osg::Matrixd pose = random.affinePose(5) * osg::Matrixd::translate(base);
                const QueryFilter filter{frame == 3 ? 1U : ~0U, yard.anyObject()};
                const std::vector<Ray> rays = raysOfSensor(sensor, pose);
                const auto expected = yard.bruteForce(rays, filter);
                const std::optional<WorldRayHit> byBroadPhase = world.castRay(rays[frame], filter);
                forEachInstructionSet([&] {
                    const ScanResult scan(sensor, world, pose, filter);
                    const std::vector<std::optional<WorldRayHit>> batch = world.castRays(rays, filter);
                    REQUIRE(scan.has(frame, byBroadPhase));
                    REQUIRE(scan.hits == rays.size() - std::count(batch.begin(), batch.end(), std::nullopt));
                    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
                        REQUIRE(scan.objects[ray] == expected[ray].second);
                        if (scan.objects[ray]) REQUIRE(near(scan.ranges[ray], expected[ray].first, 1e-6));
                        REQUIRE(scan.has(ray, batch[ray]));
                        const std::vector<WorldRayHit> all = world.castRayAll(rays[ray], filter);
                        REQUIRE(scan.has(ray, all.empty() ? std::nullopt : std::optional(all.front())));
                        REQUIRE(world.intersects(rays[ray], filter) == !all.empty());
                    }
                    hits += scan.hits;
                });
            }
        }
        CHECK(hits > 50);
    }

    TEST_CASE("rays that are cast as a fan hit what each hits alone, at corners, edges and layers too") {
        Random random(3);
        Soup layers;
        for (int layer = 0; layer < 40; ++layer) layers.append(sheet(1, 2), at(0, 0, layer % 3 * 1e-7));
        std::size_t hits = 0;
        for (const Soup& soup : {ball(10), sheet(1, 8), scatter(random, 200), layers}) {
            const osg::ref_ptr<World> world = World::create({.threads = 1});
            const osg::Matrixd turn = random.affinePose(1);
            const osg::ref_ptr<osg::Node> parts = group({soup.geometry("a"), placed(soup.geometry("b"), turn)});
            const osg::ref_ptr<osg::Node> turned = placed(parts, turn * at(1, 0, 0));
            world->add(soup.mesh());
            world->add(*turned);
            world->add(soup.mesh({.tree = TreeLayout::Binary}), at(0, 1, 0));

            // Each run of 16 shares an origin, which may be on an axis or in the plane of a sheet.
            std::vector<Ray> rays;
            for (int fan = 0; fan < 30; ++fan) {
                const osg::Matrixd pose =
                    std::array{osg::Matrixd(), turn * at(1, 0, 0), turn * turn * at(1, 0, 0)}[fan % 3];
                osg::Vec3d origin = random.point(std::array{0.5, 8.0, 20.0, 900.0, 1e7}[fan % 5]);
                if (fan % 4 == 0) origin = fan % 8 == 0 ? osg::Vec3d(0, 0, origin.z()) : osg::Vec3d(origin.x(), 0, 0);
                const osg::Vec3d centre = soup.vertices[random.below(soup.vertices.size())];
                for (int ray = 0; ray < 16; ++ray) {
                    const osg::Vec3d corner = soup.vertices[random.below(soup.vertices.size())];
                    const osg::Vec3d aim = fan % 5 == 0 ? centre + (corner - centre) * (ray % 4 * 1e-3) : corner;
                    const osg::Vec3d direction = (aim + random.point(ray % 3 * 1e-6)) * pose - origin;
                    rays.push_back(
                        {origin, direction, ray % 5 == 0 ? direction.length() : core::kInfinity, fan % 7 < 2});
                }
            }
            rays.resize(rays.size() - 5);
            forEachInstructionSet([&] {
                const std::vector<std::optional<WorldRayHit>> together = world->castRays(rays);
                for (std::size_t ray = 0; ray < rays.size(); ++ray) {
                    const std::optional<WorldRayHit> alone = world->castRay(rays[ray]);
                    REQUIRE(together[ray].has_value() == alone.has_value());
                    if (!alone) continue;
                    const auto key = [](const WorldRayHit& hit) {
                        return std::tie(hit.distance, hit.surface.object, hit.surface.instance, hit.triangle,
                                        hit.normal);
                    };
                    REQUIRE((key(*together[ray]) == key(*alone)));
                    ++hits;
                }
            });
        }
        CHECK(hits > 1000);
    }

    TEST_CASE("of objects and parts that a ray meets at one point, it hits the first, also among many in one place") {
        const osg::ref_ptr<World> world = World::create();
        const osg::ref_ptr<osg::Group> twins = group({cube().geometry("first"), cube().geometry("second")});
        const ObjectId first = world->add(*twins);
        const Mesh mesh = cube().mesh();
        for (int count = 0; count < 100; ++count) world->add(mesh);
        // The first rays go through the broad phase, and the later ones through the index.
        for (int count = 0; count < 12; ++count) {
            const WorldRayHit hit = world->castRay({{0.5, count % 9 / 8.0 - 0.5, 3}, {0, 0, -1}}).value();
            CHECK((hit.distance == 2.5 && hit.surface.object == first && hit.surface.part.name() == "first"));
        }
        CHECK(world->castRay({{0.5, 0, 0}, {1, 0, 0}, -0.0}));
    }

    TEST_CASE("rays find objects whose sizes and places span many orders of magnitude") {
        const osg::ref_ptr<World> world = World::create();
        const Mesh mesh = cube().mesh();
        std::vector<ObjectId> ids;
        std::vector<Ray> rays;
        for (int power = -90; power < 90; ++power) {
            const double size = std::ldexp(1.0, power);
            ids.push_back(world->add(mesh, osg::Matrixd::scale(size, size, size) * at(4 * size, 0, 0)));
            for (int ray = 0; ray < 16; ++ray) rays.push_back({{4.1 * size, 0, 8 * size}, {0, ray * 1e-3, -1}});
        }
        const std::vector<std::optional<WorldRayHit>> hits = world->castRays(rays);
        for (std::size_t index = 0; index < rays.size(); ++index)
            REQUIRE(hits[index].value().surface.object == ids[index / 16]);
    }

    TEST_CASE("a lidar's rays are laid out as promised, and bad sensors and scans are refused") {
        const RangeSensor lidar = RangeSensor::lidar(3, 4, -90, 0);
        CHECK((near(lidar.directions()[0], {0, 0, -1}) && near(lidar.directions()[8], {0, 1, 0})));
        CHECK(near(lidar.directions()[5], osg::Vec3d(-1, 0, -1) / std::sqrt(2.0)));
        CHECK(near(RangeSensor({{0, 3e-200, 4e-200}}).directions()[0], {0, 0.6, 0.8}));
        CHECK_REFUSED(RangeSensor({{1, 0, 0}, {0, 0, 0}}), "direction 1");
        CHECK_REFUSED(RangeSensor({{1, 0, 0}}, -1), "range");
        CHECK_REFUSED(RangeSensor::lidar(0, 4, 0, 0), "channel");
        CHECK_REFUSED(RangeSensor::lidar(2, 4, 10, -10), "elevations");

        const osg::ref_ptr<World> world = World::create();
        CHECK(ScanResult(lidar, *world, {}).hits == 0);
        CHECK_REFUSED(lidar.scan(*world, {}, {11}), "room for 11 rays");
        CHECK_REFUSED(lidar.scan(*world, osg::Matrixd::scale(1, 1, 0), {12}), "the sensor's pose");
        std::vector<Ray> rays(2000, {{}, {1, 0, 0}});
        rays[700].direction = rays[1900].direction = {};
        CHECK_REFUSED(world->castRays(rays), "ray 700");
        CHECK_REFUSED(castRays(cube().mesh(), {}, rays), "ray 700");
    }
}

TEST_SUITE("threads") {
    TEST_CASE("threads that scan a world which has just changed all get the same answers") {
        Random random(2);
        RayYard yard(random, {}, 4);
        const RangeSensor sensor = RangeSensor::lidar(8, 140, -60, 60);
        const std::vector<Ray> rays = raysOfSensor(sensor, {});
        for (int frame = 0; frame < 3; ++frame) {
            yard.stir(random, frame);
            std::vector<std::optional<WorldRayHit>> singly;
            std::optional<ScanResult> theirs;
            std::thread caster([&] {
                for (const Ray& ray : rays) singly.push_back(yard.world->castRay(ray));
            });
            std::thread scanner([&] { theirs.emplace(sensor, *yard.world, osg::Matrixd()); });
            const ScanResult ours(sensor, *yard.world, {});
            caster.join();
            scanner.join();
            CHECK(ours.hits > 100);
            for (std::size_t ray = 0; ray < rays.size(); ++ray)
                REQUIRE((ours.has(ray, singly[ray]) && theirs->has(ray, singly[ray])));
        }
    }
}

} // namespace test
