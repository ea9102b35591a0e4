#include "tests/bench/Models.h"

#include <filesystem>
#include <fstream>
#include <map>

namespace bench {
namespace {

std::string modelFolder;

Soup readOff(const std::string& name, const std::string& file) {
    std::ifstream stream(file);
    std::string magic;
    std::size_t vertexCount = 0;
    std::size_t faceCount = 0;
    std::size_t ignored = 0;
    stream >> magic >> vertexCount >> faceCount >> ignored;
    Soup soup{name, std::vector<Point>(vertexCount), std::vector<std::uint32_t>(3 * faceCount)};
    for (Point& vertex : soup.vertices) stream >> vertex[0] >> vertex[1] >> vertex[2];
    for (std::size_t at = 0; at < soup.indices.size(); at += 3)
        stream >> ignored >> soup.indices[at] >> soup.indices[at + 1] >> soup.indices[at + 2];
    if (!stream || magic != "OFF") throw std::runtime_error(file + " is not an OFF file of triangles");
    return soup;
}

void scaleToUnit(Soup& soup) {
    osg::BoundingBoxf bounds;
    for (const osg::Vec3f& vertex : verticesOf(soup.vertices)) bounds.expandBy(vertex);
    float radius = 0;
    for (const osg::Vec3f& vertex : verticesOf(soup.vertices))
        radius = std::max(radius, (vertex - bounds.center()).length());
    for (Point& vertex : soup.vertices) {
        for (int axis = 0; axis < 3; ++axis) vertex[axis] = (vertex[axis] - bounds.center()[axis]) / radius;
    }
}

} // namespace

void setModelFolder(const std::string& folder) {
    modelFolder = folder;
}

std::string modelFile(const std::string& name) {
    return modelFolder + '/' + name;
}

/// Indexed, with equal vertices joined. Triangles of no area are left out, since the peers get them wrong.
Soup soupOf(const std::string& name, const osg::Node& node, const osgcollide::MeshOptions& options) {
    const osgcollide::Mesh mesh = osgcollide::Mesh::fromNode(node, options);
    Soup soup{name, {}, {}};
    std::map<osg::Vec3f, std::uint32_t> known;
    for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        const auto corners = mesh.corners(triangle);
        if (((corners[1] - corners[0]) ^ (corners[2] - corners[0])).length2() == 0) continue;
        for (const osg::Vec3f corner : corners) {
            const auto [entry, isNew] = known.try_emplace(corner, static_cast<std::uint32_t>(known.size()));
            if (isNew) soup.vertices.push_back({corner.x(), corner.y(), corner.z()});
            soup.indices.push_back(entry->second);
        }
    }
    return soup;
}

const Soup& unitModel(const std::string& name) {
    static std::map<std::string, Soup> loaded;
    if (!loaded.contains(name)) {
        const std::string stem = modelFile(name);
        Soup soup = std::filesystem::exists(stem + ".off")
                        ? readOff(name, stem + ".off")
                        : soupOf(name, *osgcollide::loadModel(stem + ".ac", {.textures = false}));
        scaleToUnit(soup);
        loaded[name] = std::move(soup);
    }
    return loaded[name];
}

std::vector<osg::Vec3f> verticesOf(const std::vector<Point>& points) {
    std::vector<osg::Vec3f> vertices(points.size());
    std::transform(points.begin(), points.end(), vertices.begin(),
                   [](const Point& point) { return osg::Vec3f(point[0], point[1], point[2]); });
    return vertices;
}

osgcollide::Mesh meshOf(const Soup& soup, unsigned threads) {
    return osgcollide::Mesh::fromTriangles(verticesOf(soup.vertices), soup.indices, {.threads = threads});
}

osg::Matrixd matrixOf(const Pose& pose) {
    osg::Matrixd matrix;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) matrix(column, row) = pose.rotation[row][column];
        matrix(3, row) = pose.translation[row];
    }
    return matrix;
}

Pose poseOf(const osg::Matrixd& matrix) {
    Pose pose;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) pose.rotation[row][column] = static_cast<float>(matrix(column, row));
        pose.translation[row] = static_cast<float>(matrix(3, row));
    }
    return pose;
}

double uniform(Random& random, double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(random);
}

osg::Quat randomRotation(Random& random) {
    std::normal_distribution<double> normal;
    const osg::Quat rotation{normal(random), normal(random), normal(random), normal(random)};
    return rotation / rotation.length();
}

osg::Vec3d vectorOf(const Point& point) {
    return {point[0], point[1], point[2]};
}

std::vector<Beam> beamsAt(const Soup& soup, std::size_t count) {
    const osg::BoundingBoxd bounds = meshOf(soup).bounds();
    Random random(3);
    std::vector<Beam> beams(count);
    for (Beam& beam : beams) {
        const osg::Vec3f origin = randomDirection(random) * 2;
        osg::Vec3d target;
        for (int axis = 0; axis < 3; ++axis) target[axis] = uniform(random, bounds._min[axis], bounds._max[axis]);
        const osg::Vec3f direction = (target - origin) / (target - origin).length();
        beam = {{origin.x(), origin.y(), origin.z()}, {direction.x(), direction.y(), direction.z()}};
    }
    return beams;
}

osgcollide::Ray rayOf(const Beam& beam) {
    return {vectorOf(beam.origin), vectorOf(beam.direction)};
}

Point pointOf(const osg::Vec3f& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

std::string ownFile(const std::string& name) {
    return OSGCOLLIDE_SOURCE_DIR "/data/" + name;
}

osg::Vec3d randomDirection(Random& random) {
    return randomRotation(random) * osg::Vec3d(1, 0, 0);
}

} // namespace bench
