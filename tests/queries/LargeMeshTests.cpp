#include "core/support/Workers.h"
#include "tests/support/Support.h"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace test {
namespace {

Soup ripples(float height) {
    Soup soup = sheet(1, 100);
    for (osg::Vec3f& vertex : soup.vertices)
        vertex.z() = height * std::sin(40 * vertex.x()) * std::cos(30 * vertex.y());
    return soup;
}

} // namespace

TEST_SUITE("threads") {
    TEST_CASE("the tests' four threads really are four, whatever the cores") {
        const core::Workers& workers = core::Workers::upTo(4);
        REQUIRE(workers.count() == 4);
        std::mutex mutex;
        std::condition_variable arrived;
        std::set<std::thread::id> threads;
        workers.forEach(4, 1, [&](std::size_t /*index*/) {
            std::unique_lock lock(mutex);
            threads.insert(std::this_thread::get_id());
            arrived.notify_all();
            arrived.wait_for(lock, std::chrono::seconds(30), [&] { return threads.size() == 4; });
        });
        CHECK(threads.size() == 4);
    }

    TEST_CASE("builds, refits and heavy pairs give the same answers on any number of threads") {
        const Soup soup = ripples(0.02F);
        const auto answersOn = [&](unsigned threads) {
            Mesh mesh = Mesh::fromTriangles(soup.vertices, soup.indices, {.threads = threads});
            const std::size_t bytes = mesh.treeBytes();
            mesh.splitTriangle(9000, mesh.corners(9000)[0]);
            std::vector<osg::Vec3f> moved = ripples(0.03F).vertices;
            moved.emplace_back(0, 0, 0);
            mesh.setVertices(moved);

            const Mesh spike = box({0.99F, 0.99F, -1}, {1, 1, 1}).append(ripples(0.03F)).mesh();
            const Mesh clear = Mesh::fromTriangles(ripples(0.03F).vertices, soup.indices, {.threads = threads});
            CHECK(!intersects(clear, {}, clear, at(0, 0, 1e-4)));
            CHECK(intersects(clear, {}, spike, at(0, 0, 1e-4)));
            return std::pair(bytes, intersectingTriangles(mesh, {}, mesh, at(0.002, 0, 0.0005)));
        };
        const auto expected = answersOn(1);
        CHECK(expected.second.size() > 5000);
        CHECK((answersOn(4) == expected));

        const Mesh fresh = ripples(0.03F).mesh();
        Mesh refitted = soup.mesh();
        refitted.setVertices(ripples(0.03F).vertices);
        CHECK((intersectingTriangles(refitted, {}, fresh, at(0.002, 0, 0)) ==
               intersectingTriangles(fresh, {}, fresh, at(0.002, 0, 0))));
    }

    TEST_CASE("clashes and removals are the same on any number of threads") {
        const auto answersOn = [](unsigned threads) {
            const osg::ref_ptr<Product> product = Product::load(sourceFile("data/aircraft.xml"), {}, {threads});
            std::vector<osg::Vec3d> ofClashes;
            for (const Clash& clash : product->clashes(0.05)) ofClashes.push_back(clash.pointA);
            std::vector<osg::Vec3d> ofRemoval;
            for (const RemovalEvent& event : pull(*product, product->breakdown().find("propeller"), {at(0, -0.1, 0)}))
                ofRemoval.push_back(event.point);
            return std::pair(ofClashes, ofRemoval);
        };
        const auto expected = answersOn(1);
        CHECK(expected.first.size() > 30);
        CHECK(!expected.second.empty());
        CHECK((answersOn(4) == expected));
    }
}

} // namespace test
