// Corners are welded by position and repeated triangles dropped, both through hash tables. Union-find over the welded
// corners gives the connected sheets. The mesh is closed if its sorted edges pair up; a checksum rules most open meshes
// out first. Nothing in the result depends on the order of the triangles.

#include "core/mesh/Topology.h"

#include "core/mesh/Welding.h"
#include "core/support/DisjointSets.h"

#include <algorithm>

namespace osgcollide::core {
namespace {

/// For faces with sorted corners, each given once.
bool edgesPairUp(std::span<const Face> faces) {
    std::vector<std::uint64_t> edges;
    std::uint64_t unpaired = 0;
    for (const auto& [a, b, c] : faces) {
        if (a == b || b == c) continue;
        for (const std::uint64_t edge : {keyOfEdge(a, b), keyOfEdge(b, c), keyOfEdge(a, c)})
            unpaired ^= mixedBits(edges.emplace_back(edge));
    }
    if (edges.empty() || edges.size() % 2 != 0 || unpaired != 0) return false; // most meshes are open, and need no sort

    std::sort(edges.begin(), edges.end());
    for (std::size_t index = 0; index < edges.size(); index += 2) {
        if (edges[index] != edges[index + 1]) return false;
    }
    return true;
}

} // namespace

Topology Topology::of(std::span<const Triangle> triangles) {
    Numbering<Vec3> points(3 * triangles.size());
    Numbering<Face> faces(triangles.size());
    for (const Triangle& triangle : triangles) {
        Face face{};
        for (std::size_t corner = 0; corner < 3; ++corner)
            face[corner] = points.numberOf(triangle[corner], hashOfPoint(triangle[corner]));
        std::sort(face.begin(), face.end());
        faces.numberOf(face, hashOfFace(face));
    }

    DisjointSets sheets(points.values.size());
    for (const auto& [a, b, c] : faces.values) {
        sheets.join(a, b);
        sheets.join(a, c);
    }

    // The least corner of each sheet, in their order, which does not depend on that of the triangles.
    const auto before = [](const Vec3& a, const Vec3& b) { return lexicallyBefore(a, b); };
    Topology topology{edgesPairUp(faces.values), {}};
    for (std::uint32_t point = 0; point < points.values.size(); ++point) {
        Vec3& least = points.values[sheets.find(point)];
        least = std::min(least, points.values[point], before);
    }
    for (std::uint32_t point = 0; point < points.values.size(); ++point) {
        if (sheets.find(point) == point) topology.sheetCorners.push_back(points.values[point]);
    }
    std::sort(topology.sheetCorners.begin(), topology.sheetCorners.end(), before);
    return topology;
}

} // namespace osgcollide::core
