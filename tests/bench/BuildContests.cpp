#include "nodevisitors/ExtractedTriangles.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <iomanip>
#include <sstream>

namespace bench {
namespace {

using osgcollide::Mesh;

/// Trees agree if rays find the same in them.
std::string compareByRays(const Mesh& mesh, const Soup& soup, const PeerMesh& scene) {
    const std::vector<Beam> beams = beamsAt(soup, 1000);
    const auto differs = [&](const Beam& beam) {
        const auto hit = castRay(mesh, {}, rayOf(beam));
        const float theirs = embreeNearest(scene, beam);
        return hit ? !(std::abs(hit->distance - theirs) < 1e-4) : std::isfinite(theirs);
    };
    return agreement(static_cast<std::size_t>(std::count_if(beams.begin(), beams.end(), differs)), beams.size(), 0.002);
}

Contest build(const Soup& soup) {
    const auto mesh = std::make_shared<Mesh>();
    const auto scene = std::make_shared<PeerMeshPtr>();
    return {1,
            {"ours",
             [=, &soup, vertices = verticesOf(soup.vertices)] {
                 *mesh = Mesh::fromTriangles(vertices, soup.indices, {.threads = 1});
             },
             [=] { *mesh = {}; }},
            {{"Embree", [=, &soup] { *scene = embreeScene(soup); }, [=] { scene->reset(); }}},
            [=, &soup] { return compareByRays(*mesh, soup, **scene); },
            15};
}

/// The model bends one way, and then the other.
Contest refit(const Soup& soup) {
    const auto shapes = std::make_shared<std::array<Soup, 2>>(std::array{soup, soup});
    for (std::size_t side = 0; side < 2; ++side) {
        for (Point& vertex : (*shapes)[side].vertices)
            vertex[1] += (side == 0 ? 0.03F : -0.03F) * std::sin(4 * vertex[0] + 3 * vertex[2]);
    }
    const auto mesh = std::make_shared<Mesh>(meshOf(soup));
    const PeerMeshPtr scene = embreeScene(soup, true);
    const auto both = [=](const auto& apply) {
        return [=] {
            for (const Soup& shape : *shapes) apply(shape.vertices);
        };
    };
    return {2,
            {"ours",
             [=, vertices = std::array{verticesOf((*shapes)[0].vertices), verticesOf((*shapes)[1].vertices)}] {
                 for (const auto& shape : vertices) mesh->setVertices(shape);
             }},
            {{"Embree", both([=](const auto& points) { embreeRefit(*scene, points); })},
             {"Bullet GImpact", both([peer = gimpactMesh(soup)](const auto& points) { gimpactRefit(*peer, points); })}},
            [=] { return compareByRays(*mesh, shapes->back(), *scene); },
            31};
}

std::string memoryOf(const Mesh& mesh) {
    const auto count = static_cast<double>(mesh.triangleCount());
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << "tree " << static_cast<double>(mesh.treeBytes()) / count << ", whole "
         << static_cast<double>(mesh.totalBytes()) / count;
    return text.str();
}

std::string growth(std::size_t triangles) {
    const Soup soup = terrain(triangles);
    const std::vector<osg::Vec3f> vertices = verticesOf(soup.vertices);
    Mesh mesh;
    const auto each = [&](const std::function<void()>& job) {
        return duration(medianSecondsOf(job, 3) / static_cast<double>(soup.triangleCount()));
    };
    const std::string building = each([&] { mesh = Mesh::fromTriangles(vertices, soup.indices, {.threads = 1}); });
    return "a triangle: build " + building + ", refit " + each([&] { mesh.setVertices(vertices); }) + ", bytes of " +
           memoryOf(mesh);
}

std::string extraction(const std::string& name) {
    const osg::ref_ptr<osg::Node> model = osgcollide::loadModel(modelFile(name + ".ac"), {.textures = false});
    return duration(medianSecondsOf([&] { osgcollide::graph::ExtractedTriangles::of(*model, {}); }, 31)) + " for " +
           std::to_string(osgcollide::inspect(*model).triangles) + " triangles";
}

} // namespace

void addBuildContests() {
    for (const char* name : kSingleModels) addContest("build", name, [name] { return build(unitModel(name)); });
    for (const char* name : kSingleModels) addContest("refit", name, [name] { return refit(unitModel(name)); });
    for (const char* name : {"Goldhofert", "bae125", "Forklift", "Cessna337_SkymasterN53472", "armadillo", "bunny00"}) {
        addFigure("bytes a triangle", name, [name] { return memoryOf(meshOf(unitModel(name))); });
    }
    addFigure("growth", "500,000 triangles", [] { return growth(500'000); });
    addFigure("growth", "5,000,000 triangles", [] { return growth(5'000'000); });
    for (const char* name : {"Goldhofert", "bae125"})
        addFigure("extraction", name, [name] { return extraction(name); });
}

} // namespace bench
