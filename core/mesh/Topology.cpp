#include "core/mesh/Topology.h"

#include "core/support/DisjointSets.h"

namespace osgcollide::core {
namespace {

using WeldedFace = std::array<std::uint32_t, 3>;

/// Gives equal corners one number, and fills `points` with the position of each number.
std::vector<WeldedFace> weld(std::span<const Triangle> triangles, std::vector<Vec3>& points) {
    const auto cornerAt = [&](std::uint32_t index) -> const Vec3& { return triangles[index / 3][index % 3]; };
    std::vector<std::uint32_t> order(3 * triangles.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return lexicallyBefore(cornerAt(a), cornerAt(b)); });
    std::vector<WeldedFace> faces(triangles.size());
    for (const std::uint32_t index : order) {
        if (points.empty() || points.back() != cornerAt(index)) points.push_back(cornerAt(index));
        faces[index / 3][index % 3] = static_cast<std::uint32_t>(points.size() - 1);
    }
    return faces;
}

bool edgesPairUp(std::vector<WeldedFace> faces) {
    for (WeldedFace& face : faces) std::sort(face.begin(), face.end());
    std::sort(faces.begin(), faces.end());
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& [a, b, c] : faces) {
        if (a != b && b != c) edges.insert(edges.end(), {{a, b}, {b, c}, {a, c}});
    }
    std::sort(edges.begin(), edges.end());
    if (edges.empty() || edges.size() % 2 != 0) return false;
    for (std::size_t index = 0; index < edges.size(); index += 2) {
        if (edges[index] != edges[index + 1]) return false;
    }
    return true;
}

} // namespace

Topology Topology::of(std::span<const Triangle> triangles) {
    std::vector<Vec3> points;
    std::vector<WeldedFace> faces = weld(triangles, points);
    DisjointSets sheets(points.size());
    for (const auto& [a, b, c] : faces) {
        sheets.join(a, b);
        sheets.join(a, c);
    }
    Topology topology;
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        if (sheets.find(point) == point) topology.sheetCorners.push_back(points[point]);
    }
    topology.closed = edgesPairUp(std::move(faces));
    return topology;
}

} // namespace osgcollide::core
