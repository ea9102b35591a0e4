#include "tests/support/Support.h"

#include <cstdlib>

// The sanitizers check more with their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

namespace {

thread_local std::size_t allocations = 0;

} // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(bytes, 1))) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*nothrow*/) noexcept {
    ++allocations;
    return std::malloc(std::max<std::size_t>(bytes, 1));
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace test {

TEST_SUITE("world") {
    TEST_CASE("a steady frame allocates nothing") {
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        const Mesh mesh = ball(8).mesh();
        const osg::ref_ptr<osg::Node> parts = group({cube().geometry("a"), placed(cube().geometry("b"), at(0, 0, 1))});
        std::vector<ObjectId> byHand;
        std::vector<osg::ref_ptr<osg::MatrixTransform>> inGraph;
        for (int index = 0; index < 100; ++index) {
            byHand.push_back(world->add(mesh, {}, {.continuous = index % 3 == 0}));
            world->add(*inGraph.emplace_back(placed(parts)));
        }

        // Each pair sways in touch, or just out of it.
        const auto sway = [&](int frames, int& frame) {
            for (const int end = frame + frames; frame < end; ++frame) {
                const double phase = 0.05 * std::sin(frame * osg::PI / 10);
                for (std::size_t index = 0; index < byHand.size(); ++index) {
                    const double x = 10.0 * static_cast<double>(index);
                    world->setPose(byHand[index], at(x, phase, 0));
                    inGraph[index]->setMatrix(index % 2 == 0 ? at(x + 1, 0, phase) : at(x + 1.4, 1.4, phase));
                }
                world->step(frame);
            }
        };
        int frame = 0;
        const std::size_t atFirst = allocations;
        sway(60, frame);
        const std::size_t settled = allocations;
        sway(60, frame);
        const std::size_t atLast = allocations;
        CHECK(settled > atFirst);
        CHECK(atLast == settled);
        CHECK((world->touchingPairs().size() == 50 && world->statistics().candidatePairs == 100));
    }

    TEST_CASE("the manifolds of resting and sliding pairs allocate nothing") {
        const osg::ref_ptr<World> world = World::create({.threads = 1, .describeEvents = false});
        world->add(sheet(4, 8).mesh(), {}, {.isStatic = true});
        world->add(cube().mesh(), at(2, 2, 0.499), {.manifoldMargin = 0.01});
        const ObjectId sliding = world->add(cube().mesh(), {}, {.manifoldMargin = 0.01});
        std::size_t settled = 0;
        for (int frame = 0; frame < 40; ++frame) {
            if (frame == 20) settled = allocations;
            world->setPose(sliding, at(0.1 * (frame % 10), 0, 0.501));
            world->step(frame);
        }
        const std::size_t atLast = allocations;
        CHECK(atLast == settled);
        CHECK(world->manifolds().size() == 2);
    }

    TEST_CASE("a scan allocates nothing, whatever has moved and whatever it comes to see") {
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        const osg::ref_ptr<osg::MatrixTransform> wheel = placed(ball(6).geometry("wheel"));
        const osg::ref_ptr<osg::Node> parts = group({cube().geometry("body"), wheel});
        std::vector<osg::ref_ptr<osg::MatrixTransform>> cars;
        for (int index = 0; index < 100; ++index) world->add(*cars.emplace_back(placed(parts)), {.mask = 0});
        const RangeSensor lidar = RangeSensor::lidar(8, 100, -30, 30, 15);
        const RangeSensor feeler({{0, 1, 0}});
        std::vector<double> ranges(lidar.directions().size());
        std::vector<ObjectId> objects(ranges.size());

        Random random(1);
        std::size_t hits = 0;
        for (int frame = 0; frame < 12; ++frame) {
            wheel->setMatrix(random.rigidPose(1));
            for (const auto& car : cars) car->setMatrix(frame % 3 == 0 ? random.rigidPose(20) : car->getMatrix());
            world->step(frame);
            const osg::Matrixd pose = random.rigidPose(15);
            const std::size_t before = allocations;
            hits += feeler.scan(*world, pose, {ranges.size(), ranges.data(), objects.data()});
            const std::size_t afterOneRay = allocations;
            hits += lidar.scan(*world, pose, {ranges.size(), ranges.data(), objects.data()});
            const std::size_t after = allocations;
            CHECK(afterOneRay == before); // not even at first, since one ray is not worth an index
            CHECK((after == before) == (frame > 0));
        }
        CHECK(hits > 100);
    }
}

} // namespace test

#endif
