// Times `intersects` and `isWithin` on three pairs of real models, at random poses and along slow, smooth paths. It
// uses only what release 1.0 offered, so that `tests/run versus` can build it against two releases.
//
// Each row gives the seconds of one query, as the least of several rounds, and a hash of all its answers.

#include <osgcollide/osgcollide.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <random>

namespace {

using osgcollide::Mesh;
using osgcollide::PairCache;
using Poses = std::vector<osg::Matrixd>;
using Query = std::function<bool(const osg::Matrixd&, PairCache*)>;

/// About the origin, with a radius of 1.
Mesh unitMesh(std::vector<osg::Vec3f> vertices, const std::vector<std::uint32_t>& indices) {
    osg::BoundingBoxf bounds;
    for (const osg::Vec3f& vertex : vertices) bounds.expandBy(vertex);
    float radius = 0;
    for (const osg::Vec3f& vertex : vertices) radius = std::max(radius, (vertex - bounds.center()).length());
    for (osg::Vec3f& vertex : vertices) vertex = (vertex - bounds.center()) / radius;
    return Mesh::fromTriangles(vertices, indices);
}

Mesh readScan(const std::string& file) {
    std::ifstream stream(file);
    std::string magic;
    std::size_t vertexCount = 0;
    std::size_t faceCount = 0;
    std::size_t ignored = 0;
    stream >> magic >> vertexCount >> faceCount >> ignored;
    std::vector<osg::Vec3f> vertices(vertexCount);
    std::vector<std::uint32_t> indices(3 * faceCount);
    for (osg::Vec3f& vertex : vertices) stream >> vertex.x() >> vertex.y() >> vertex.z();
    for (std::size_t at = 0; at < indices.size(); at += 3)
        stream >> ignored >> indices[at] >> indices[at + 1] >> indices[at + 2];
    if (!stream || magic != "OFF") throw std::runtime_error(file + " is not an OFF file of triangles");
    return unitMesh(vertices, indices);
}

Mesh readModel(const std::string& file) {
    osgcollide::LoadOptions options;
    options.textures = false;
    const Mesh mesh = Mesh::fromNode(*osgcollide::loadModel(file, options));
    std::vector<osg::Vec3f> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        for (const osg::Vec3f corner : mesh.corners(triangle)) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }
    return unitMesh(vertices, indices);
}

class Random {
public:
    double between(double low, double high) { return std::uniform_real_distribution<double>(low, high)(_engine); }
    osg::Quat rotation() {
        std::normal_distribution<double> normal;
        const osg::Quat turn{normal(_engine), normal(_engine), normal(_engine), normal(_engine)};
        return turn / turn.length();
    }
    osg::Vec3d direction() { return rotation() * osg::Vec3d(1, 0, 0); }

private:
    std::mt19937_64 _engine{1};
};

/// Each list of poses has a new cache, if `cached`.
void report(const std::string& row, const std::vector<Poses>& lists, bool cached, const Query& query) {
    double least = 1e30;
    std::string answers;
    for (int round = 0; round < 7; ++round) {
        answers.clear();
        const auto start = std::chrono::steady_clock::now();
        for (const Poses& poses : lists) {
            PairCache cache;
            for (const osg::Matrixd& pose : poses) answers += query(pose, cached ? &cache : nullptr) ? 'y' : 'n';
        }
        least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::cout << row << '\t' << least / static_cast<double>(answers.size()) << '\t'
              << std::count(answers.begin(), answers.end(), 'y') << " of " << answers.size() << ", "
              << std::hash<std::string>()(answers) << '\n';
}

/// Random turns and positions, within a ball so large that about half of them collide.
Poses randomPoses(const Mesh& a, const Mesh& b) {
    Poses poses(400);
    double near = 0;
    double far = 4;
    for (int round = 0; round < 10; ++round) {
        Random random;
        std::size_t hits = 0;
        for (osg::Matrixd& pose : poses) {
            pose = osg::Matrixd::rotate(random.rotation());
            const osg::Vec3d direction = random.direction();
            pose.setTrans(direction * (near + far) / 2 * std::cbrt(random.between(0, 1)));
            hits += intersects(a, {}, b, pose) ? 1 : 0;
        }
        (hits > poses.size() / 2 ? near : far) = (near + far) / 2;
    }
    return poses;
}

/// B passes through `middle` on a bend, at a changing speed of about 0.2% of its radius a frame, and turns about two
/// axes by about 0.1 degrees a frame. At 60 frames a second, that is a vehicle of 6 m that parks at 0.4 m/s.
/// It is not steered clear of A.
Poses pathThrough(const osg::Matrixd& middle, Random& random) {
    const osg::Vec3d ahead = random.direction();
    const osg::Vec3d aside = random.direction();
    const osg::Vec3d firstAxis = random.direction();
    const osg::Vec3d secondAxis = random.direction();
    Poses path;
    for (int frame = -100; frame < 100; ++frame) {
        const double time = frame / 100.0;
        osg::Matrixd pose = osg::Matrixd::rotate(0.15 * time, firstAxis) *
                            osg::Matrixd::rotate(0.08 * std::sin(1.5 * time), secondAxis) * middle;
        pose.postMultTranslate(ahead * 0.2 * time + aside * 0.05 * (1 - std::cos(2 * time)));
        path.push_back(pose);
    }
    return path;
}

/// The path, moved away from A just so far that B stays more than `clearance` from it throughout.
Poses clearOf(const Mesh& a, const Mesh& b, const Poses& path, double clearance) {
    osg::Vec3d away = path[path.size() / 2].getTrans();
    away.normalize();
    double blocked = -path[path.size() / 2].getTrans().length();
    double clear = 3;
    const auto movedBy = [&](double offset) {
        Poses moved = path;
        for (osg::Matrixd& pose : moved) pose.postMultTranslate(away * offset);
        return moved;
    };
    for (int round = 0; round < 10; ++round) {
        const Poses moved = movedBy((blocked + clear) / 2);
        const bool near = std::any_of(moved.begin(), moved.end(),
                                      [&](const osg::Matrixd& pose) { return isWithin(a, {}, b, pose, clearance); });
        (near ? blocked : clear) = (blocked + clear) / 2;
    }
    return movedBy(clear);
}

/// All paths are run at once, far from each other. The seconds are for one pair in one step.
void reportWorld(const std::string& row, const Mesh& a, const Mesh& b, const std::vector<Poses>& paths) {
    osgcollide::WorldOptions options;
    options.threads = 1;
    double least = 1e30;
    std::size_t touching = 0;
    for (int round = 0; round < 7; ++round) {
        const osg::ref_ptr<osgcollide::World> world = osgcollide::World::create(options);
        const auto placeOf = [](std::size_t path) {
            return osg::Matrixd::translate(10.0 * static_cast<double>(path), 0, 0);
        };
        std::vector<osgcollide::ObjectId> movers;
        for (std::size_t path = 0; path < paths.size(); ++path) {
            world->add(a, placeOf(path));
            movers.push_back(world->add(b, paths[path].front() * placeOf(path)));
        }
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t frame = 0; frame < paths.front().size(); ++frame) {
            for (std::size_t path = 0; path < paths.size(); ++path)
                world->setPose(movers[path], paths[path][frame] * placeOf(path));
            world->step(static_cast<double>(frame));
            touching += world->touchingPairs().size();
        }
        least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::cout << row << '\t' << least / static_cast<double>(paths.size() * paths.front().size()) << '\t' << touching
              << '\n';
}

void measure(const std::string& name, const Mesh& a, const Mesh& b) {
    const auto meet = [&](const osg::Matrixd& pose, PairCache* cache) { return intersects(a, {}, b, pose, cache); };
    const Poses mixed = randomPoses(a, b);
    Poses apart;
    std::copy_if(mixed.begin(), mixed.end(), std::back_inserter(apart),
                 [&](const osg::Matrixd& pose) { return !meet(pose, nullptr); });
    Random random;
    std::vector<Poses> paths;
    for (std::size_t index = 0; index < 40; ++index) paths.push_back(pathThrough(apart.at(index), random));

    // At their nearest, these miss by 1% of the radius.
    const auto passes = [&](double distance) {
        std::vector<Poses> clear(paths.size() / 2);
        for (std::size_t index = 0; index < clear.size(); ++index)
            clear[index] = clearOf(a, b, paths[index], distance + 0.01);
        return clear;
    };

    report("yes/no, random poses: " + name, {mixed}, false, meet);
    report("yes/no, random poses, with a cache: " + name, {mixed}, true, meet);
    report("yes/no, slow paths: " + name, paths, true, meet);
    const std::vector<Poses> nearPasses = passes(0);
    report("yes/no, slow near passes: " + name, nearPasses, true, meet);
    reportWorld("a world's step, slow near passes: " + name, a, b, nearPasses);
    for (const int percent : {1, 5, 25}) {
        const auto within = [&](const osg::Matrixd& pose, PairCache* cache) {
            return isWithin(a, {}, b, pose, percent / 100.0, cache);
        };
        const std::string row = "isWithin " + std::to_string(percent) + "%, ";
        report(std::string(row).append("apart, no cache: ").append(name), {apart}, false, within);
        report(std::string(row).append("slow paths: ").append(name), paths, true, within);
        report(std::string(row).append("slow near passes: ").append(name), passes(percent / 100.0), true, within);
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::string folder = std::string(argc > 1 ? argv[1] : "build/models") + '/';
        measure("tug x BAe-125", readModel(folder + "Goldhofert.ac"), readModel(folder + "bae125.ac"));
        measure("forklift x Cessna 337", readModel(folder + "Forklift.ac"),
                readModel(folder + "Cessna337_SkymasterN53472.ac"));
        measure("armadillo x bunny", readScan(folder + "armadillo.off"), readScan(folder + "bunny00.off"));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
