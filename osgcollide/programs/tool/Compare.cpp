#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/Input.h"

#include <chrono>
#include <random>

namespace osgcollide::tool {
namespace {

using Seconds = std::chrono::duration<double>;

/// The least of a few runs, which take a tenth of a second in all unless one alone is longer.
double secondsOf(const std::function<void()>& job) {
    constexpr int kMostRuns = 50;
    Seconds least = Seconds::max();
    Seconds total{};
    for (int run = 0; run < kMostRuns && total.count() < 0.1; ++run) {
        const auto start = std::chrono::steady_clock::now();
        job();
        const Seconds taken = std::chrono::steady_clock::now() - start;
        least = std::min(least, taken);
        total += taken;
    }
    return least.count();
}

/// A mesh's own arrays, so that building can be timed apart from reading the graph.
struct Arrays {
    std::vector<osg::Vec3d> vertices;
    std::vector<std::uint32_t> indices;

    explicit Arrays(const Mesh& mesh) : vertices(mesh.vertices()) {
        for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
            for (const std::uint32_t index : mesh.vertexIndices(triangle)) indices.push_back(index);
        }
    }

    Mesh build(TreeLayout tree) const { return Mesh::fromTriangles(vertices, indices, {.threads = 1, .tree = tree}); }
};

struct Measures {
    std::size_t bytes = 0;
    double buildSeconds = 0;
    // For one pose, on average:
    double yesNoSeconds = 0;
    double allPairsSeconds = 0;
    double distanceSeconds = 0;
    double boxTests = 0;
    double triangleTests = 0;
    std::vector<std::tuple<bool, std::vector<TrianglePair>, double>> answers;
};

class Comparison {
public:
    Comparison(const CompareRequest& request, const AnalysisMonitor& monitor, const InputMesh& a, const InputMesh& b)
        : _a(a.mesh), _b(b.mesh), _poseA(a.placement * poseOf(request.poseA, "--pose-a")) {
        if (request.poseB) {
            _posesB.push_back(b.placement * poseOf(*request.poseB, "--pose-b"));
        } else {
            scatter(request.poses, b.placement);
        }
        for (std::size_t layout = 0; layout < kLayoutNames.size(); ++layout) {
            monitor.onProgress({"tree", layout, kLayoutNames.size()});
            _measures.push_back(measure(static_cast<TreeLayout>(layout)));
            if (_measures.back().answers != _measures.front().answers)
                throw Error(std::string("the tree '") + kLayoutNames[layout] +
                            "' gives other answers than the default, which is a fault of osgcollide");
        }
    }

    std::string text() const {
        std::vector<Row> rows{{"tree", "bytes", "a triangle", "build ms", "yes/no us", "all pairs us", "distance us",
                               "box tests", "triangle tests"}};
        for (const Measures& one : _measures) {
            rows.push_back({kLayoutNames[rows.size() - 1], std::to_string(one.bytes), fixed(bytesPerTriangle(one), 1),
                            fixed(1e3 * one.buildSeconds, 2), fixed(1e6 * one.yesNoSeconds, 1),
                            fixed(1e6 * one.allPairsSeconds, 1), fixed(1e6 * one.distanceSeconds, 1),
                            fixed(one.boxTests, 0), fixed(one.triangleTests, 0)});
        }
        return table(rows) + '\n' + counted(triangleCount(), "triangle") + " in both models. They touch in " +
               std::to_string(collidingCount()) + " of " + counted(_posesB.size(), "pose") +
               ", and all trees agree.\nQueries are for one pose on one thread, and the tests are those of finding all "
               "pairs.\n";
    }

    Json json() const {
        Json json{{"triangles", triangleCount()},
                  {"poses", _posesB.size()},
                  {"touching", collidingCount()},
                  {"layouts", Json::array()}};
        for (const Measures& one : _measures) {
            json["layouts"].push_back({{"name", kLayoutNames[json["layouts"].size()]},
                                       {"bytes", one.bytes},
                                       {"bytesPerTriangle", bytesPerTriangle(one)},
                                       {"buildSeconds", one.buildSeconds},
                                       {"yesNoSeconds", one.yesNoSeconds},
                                       {"allPairsSeconds", one.allPairsSeconds},
                                       {"distanceSeconds", one.distanceSeconds},
                                       {"boxTests", one.boxTests},
                                       {"triangleTests", one.triangleTests}});
        }
        return json;
    }

private:
    /// A corner of B comes near one of A, so that they touch or nearly do whatever their sizes.
    void scatter(unsigned count, const osg::Matrixd& placementB) {
        std::mt19937_64 random(count);
        std::normal_distribution<double> normal;
        const auto cornerOf = [&](const Arrays& mesh) {
            return mesh.vertices[mesh.indices[random() % mesh.indices.size()]];
        };
        const auto sizeOf = [](const Arrays& mesh, const osg::Matrixd& pose) {
            osg::BoundingBoxd bounds;
            for (const std::uint32_t index : mesh.indices) bounds.expandBy(mesh.vertices[index] * pose);
            return bounds.radius();
        };
        const double spread = 0.6 * std::min(sizeOf(_a, _poseA), sizeOf(_b, placementB));
        while (_posesB.size() < count) {
            const osg::Quat turn{normal(random), normal(random), normal(random), normal(random)};
            const osg::Vec3d offset{normal(random), normal(random), normal(random)};
            osg::Matrixd pose = placementB * osg::Matrixd::rotate(turn / turn.length());
            const osg::Vec3d target = cornerOf(_a) * _poseA + offset * spread;
            pose.postMultTranslate(target - cornerOf(_b) * pose);
            _posesB.push_back(pose);
        }
    }

    Measures measure(TreeLayout tree) const {
        Measures found;
        Mesh a;
        Mesh b;
        found.buildSeconds = secondsOf([&] {
            a = _a.build(tree);
            b = _b.build(tree);
        });
        found.bytes = a.treeBytes() + b.treeBytes();
        const auto poses = static_cast<double>(_posesB.size());
        for (const osg::Matrixd& pose : _posesB) {
            found.answers.emplace_back(intersects(a, _poseA, b, pose), intersectingTriangles(a, _poseA, b, pose),
                                       closestPoints(a, _poseA, b, pose).distance);
            const TestCounts counts = countTests(a, _poseA, b, pose);
            found.boxTests += static_cast<double>(counts.boxes) / poses;
            found.triangleTests += static_cast<double>(counts.triangles) / poses;
        }
        const auto timeOf = [&](const auto& query) {
            return secondsOf([&] { std::for_each(_posesB.begin(), _posesB.end(), query); }) / poses;
        };
        found.yesNoSeconds = timeOf([&](const osg::Matrixd& pose) { intersects(a, _poseA, b, pose); });
        found.allPairsSeconds = timeOf([&](const osg::Matrixd& pose) { intersectingTriangles(a, _poseA, b, pose); });
        found.distanceSeconds = timeOf([&](const osg::Matrixd& pose) { closestPoints(a, _poseA, b, pose); });
        return found;
    }

    std::size_t triangleCount() const { return (_a.indices.size() + _b.indices.size()) / 3; }
    double bytesPerTriangle(const Measures& one) const {
        return static_cast<double>(one.bytes) / static_cast<double>(triangleCount());
    }
    std::size_t collidingCount() const {
        const auto& answers = _measures.front().answers;
        return static_cast<std::size_t>(
            std::count_if(answers.begin(), answers.end(), [](const auto& answer) { return std::get<bool>(answer); }));
    }

    Arrays _a;
    Arrays _b;
    osg::Matrixd _poseA;
    std::vector<osg::Matrixd> _posesB;
    std::vector<Measures> _measures; ///< By TreeLayout.
};

} // namespace

Outcome compare(const CompareRequest& request, const Context& context) {
    const auto [a, b] = loadMeshes(request.modelA, request.modelB, TreeLayout::Wide, context);
    const Comparison comparison(request, context.monitor, a, b);
    return {request.json ? document(comparison.json()) : comparison.text()};
}

} // namespace osgcollide::tool
