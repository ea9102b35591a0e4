// Loads a terrain of a million triangles from each of the common mesh formats.

#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <cmath>
#include <fstream>
#include <memory>

namespace bench {
namespace {

constexpr int kTerrainCells = 708;

osg::Vec3f terrainPoint(int index) {
    const int row = index / (kTerrainCells + 1);
    const int column = index % (kTerrainCells + 1);
    return osg::Vec3d(column, row, std::sin(0.1 * column) * std::cos(0.07 * row));
}

template <class Visit>
void forEachTerrainTriangle(const Visit& visit) {
    for (int cell = 0; cell < kTerrainCells * kTerrainCells; ++cell) {
        const int first = cell + cell / kTerrainCells;
        visit(first, first + 1, first + kTerrainCells + 2);
        visit(first, first + kTerrainCells + 2, first + kTerrainCells + 1);
    }
}

template <class Value>
void writeBytes(std::ostream& stream, const Value& value) {
    stream.write(reinterpret_cast<const char*>(&value), sizeof(value));
}

void writeTerrain(const std::string& stem) {
    constexpr int kPoints = (kTerrainCells + 1) * (kTerrainCells + 1);
    constexpr int kTriangles = 2 * kTerrainCells * kTerrainCells;
    std::ofstream obj(stem + ".obj");
    std::ofstream ply(stem + ".ply", std::ios::binary);
    std::ofstream stl(stem + ".stl", std::ios::binary);
    ply << "ply\nformat binary_little_endian 1.0\nelement vertex " << kPoints
        << "\nproperty float x\nproperty float y\nproperty float z\nelement face " << kTriangles
        << "\nproperty list uchar int vertex_indices\nend_header\n";
    stl << std::string(80, ' ');
    writeBytes(stl, kTriangles);
    for (int index = 0; index < kPoints; ++index) {
        const osg::Vec3f point = terrainPoint(index);
        obj << "v " << point.x() << ' ' << point.y() << ' ' << point.z() << '\n';
        writeBytes(ply, point);
    }
    forEachTerrainTriangle([&](int a, int b, int c) {
        obj << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
        writeBytes(ply << '\3', std::array{a, b, c});
        writeBytes(stl, std::array{osg::Z_AXIS, terrainPoint(a), terrainPoint(b), terrainPoint(c)});
        writeBytes(stl, std::uint16_t{0});
    });
}

/// Assimp does none of its optional steps, so it makes no normals, where we do.
Contest loadingOf(const std::string& extension) {
    const std::string file = modelFile("terrain.") + extension;
    writeTerrain(modelFile("terrain"));
    const auto ours = std::make_shared<osg::ref_ptr<osg::Node>>();
    const auto theirs = std::make_shared<Assimp::Importer>();
    const auto compare = [=] {
        const aiMesh& mesh = *theirs->GetScene()->mMeshes[0];
        double area = 0;
        for (unsigned face = 0; face < mesh.mNumFaces; ++face) {
            const auto corner = [&](int which) { return mesh.mVertices[mesh.mFaces[face].mIndices[which]]; };
            area += ((corner(1) - corner(0)) ^ (corner(2) - corner(0))).Length() / 2;
        }
        const osgcollide::ModelInfo info = osgcollide::inspect(**ours);
        return agreement(info.triangles == mesh.mNumFaces && std::abs(info.area - area) < 1e-6 * area ? 0 : 1, 1, 0);
    };
    return {1,
            {"ours", [=] { *ours = osgcollide::loadModel(file); }, [=] { *ours = nullptr; }},
            {{"Assimp", [=] { theirs->ReadFile(file, 0); }, [=] { theirs->FreeScene(); }}},
            compare,
            5};
}

} // namespace

void addLoadContests() {
    for (const std::string extension : {"obj", "ply", "stl"})
        addContest("loading a million triangles", extension, [=] { return loadingOf(extension); });
}

} // namespace bench
