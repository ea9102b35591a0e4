#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"

namespace bench {
namespace {

using namespace osgcollide;

/// Does the work, and gives a number that sums up its answer.
using Job = std::function<double()>;

/// `prepare` makes the job for a number of threads.
void addOnTwoThreads(const std::string& work, const std::string& workload,
                     const std::function<Job(unsigned)>& prepare) {
    addContest(work, workload, [=] {
        const auto answers = std::make_shared<std::array<double, 2>>();
        const auto on = [&](unsigned threads) {
            return [=, job = prepare(threads)] { (*answers)[threads - 1] = job(); };
        };
        return Contest{1,
                       {"ours", on(2)},
                       {{"one thread", on(1)}},
                       [=] { return agreement((*answers)[0] == (*answers)[1] ? 0 : 1, 1, 0); },
                       15};
    });
}

Job building(std::size_t triangles, unsigned threads) {
    const Soup soup = terrain(triangles);
    return [=, vertices = verticesOf(soup.vertices)] {
        return static_cast<double>(Mesh::fromTriangles(vertices, soup.indices, {.threads = threads}).treeBytes());
    };
}

Job refitting(std::size_t triangles, unsigned threads) {
    const Soup soup = terrain(triangles);
    return [mesh = meshOf(soup, threads), vertices = verticesOf(soup.vertices)]() mutable {
        mesh.setVertices(vertices);
        return mesh.bounds().radius();
    };
}

Job casting(std::size_t count, unsigned threads) {
    std::vector<Ray> rays;
    for (const Beam& beam : beamsAt(unitModel("bunny00"), count)) rays.push_back(rayOf(beam));
    return [=, mesh = meshOf(unitModel("bunny00"))] {
        const std::vector<std::optional<RayHit>> hits = castRays(mesh, {}, rays, threads);
        return static_cast<double>(
            std::count_if(hits.begin(), hits.end(), [](const auto& hit) { return hit.has_value(); }));
    };
}

/// Two terrains, one just over the other or sunk into it.
Job pairing(std::size_t triangles, bool meeting, unsigned threads) {
    return [=, mesh = meshOf(terrain(triangles), threads)] {
        const osg::Matrixd pose = osg::Matrixd::translate(meeting ? 0.003 : 0, 0, 0.0005);
        return meeting ? static_cast<double>(intersectingTriangles(mesh, {}, mesh, pose).size())
                       : intersects(mesh, {}, mesh, pose);
    };
}

Job clashing(unsigned threads) {
    return [product = Product::load(modelFile("spitfireIIa.ac"), {.textures = false}, {threads})] {
        return static_cast<double>(product->clashes(0.02).size());
    };
}

} // namespace

void addThreadContests() {
    addOnTwoThreads("two threads", "build, 1M triangles",
                    [](unsigned threads) { return building(1'000'000, threads); });
    addOnTwoThreads("two threads", "refit, 1M triangles",
                    [](unsigned threads) { return refitting(1'000'000, threads); });
    addOnTwoThreads("two threads", "200k rays", [](unsigned threads) { return casting(200'000, threads); });
    addOnTwoThreads("two threads", "one heavy pair, yes/no",
                    [](unsigned threads) { return pairing(200'000, false, threads); });
    addOnTwoThreads("two threads", "one heavy pair, all pairs",
                    [](unsigned threads) { return pairing(200'000, true, threads); });
    addOnTwoThreads("two threads", "clash", clashing);
    addFrameOnTwoThreads();

    const std::string small = "two threads, small jobs";
    addOnTwoThreads(small, "build, 2k triangles", [](unsigned threads) { return building(2000, threads); });
    addOnTwoThreads(small, "refit, 2k triangles", [](unsigned threads) { return refitting(2000, threads); });
    addOnTwoThreads(small, "200 rays", [](unsigned threads) { return casting(200, threads); });
    addOnTwoThreads(small, "a light pair", [](unsigned threads) { return pairing(200, true, threads); });
}

} // namespace bench
