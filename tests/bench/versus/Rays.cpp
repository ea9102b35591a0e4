// Rays in a world of 10,000 moving cars. The answers are a hash of every bit of every hit.

#include <osgcollide/osgcollide.h>

#include <chrono>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <iostream>

namespace {

using namespace osgcollide;

class Row {
public:
    template <class Job>
    auto timed(const Job& job) {
        const auto start = std::chrono::steady_clock::now();
        auto result = job();
        _seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        return result;
    }

    void note(const std::optional<WorldRayHit>& hit) {
        ++_rays;
        if (!hit) return;
        for (const double value :
             {hit->distance, hit->point.x(), hit->normal.y(), 1.0 * hit->surface.object.index, 1.0 * hit->triangle}) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            _hash = (_hash ^ bits ^ bits >> 32U) * 0x100000001b3U;
        }
    }

    void print(const char* name) const { std::cout << name << '\t' << _seconds / _rays << '\t' << _hash << '\n'; }

private:
    double _seconds = 0;
    double _rays = 0;
    std::uint64_t _hash = 1;
};

/// From above the middle of the cars, turning and dipping as `index` rises.
Ray rayAt(int index) {
    const double heading = index * 0.004;
    return {{405, 403, 3}, {std::sin(heading), std::cos(heading), -0.01 - index * 4e-6}, 200};
}

} // namespace

int main() try {
    const std::filesystem::path data = std::filesystem::path(__FILE__).parent_path() / "../../../data";
    const Mesh car = Mesh::fromNode(*loadModel((data / "car.osgt").string()));
    WorldOptions options;
    options.threads = 1;
    const osg::ref_ptr<World> world = World::create(options);
    std::vector<ObjectId> cars(10'000);
    for (ObjectId& id : cars) id = world->add(car);
    const auto moveAll = [&](int frame) {
        for (const ObjectId id : cars) {
            const std::uint32_t row = id.index / 100;
            world->setPose(id, osg::Matrixd::rotate(id.index + 0.01 * frame, osg::Z_AXIS) *
                                   osg::Matrixd::translate(8.0 * (id.index % 100) + 0.02 * frame, 8.0 * row, 0));
        }
    };

    Row few;
    for (int frame = 0; frame < 200; ++frame) {
        moveAll(frame);
        few.note(few.timed([&] { return world->castRay(rayAt(100 * frame)); }));
    }
    few.print("one ray a frame");

    std::vector<Ray> rays(50'000);
    for (std::size_t index = 0; index < rays.size(); ++index) rays[index] = rayAt(static_cast<int>(index));
    Row singly;
    Row together;
    for (int frame = 200; frame < 206; frame += 2) {
        moveAll(frame);
        for (const Ray& ray : rays) singly.note(singly.timed([&] { return world->castRay(ray); }));
        moveAll(frame + 1);
        for (const auto& hit : together.timed([&] { return world->castRays(rays); })) together.note(hit);
    }
    singly.print("50,000 rays a frame, one by one");
    together.print("50,000 rays a frame, by castRays");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
