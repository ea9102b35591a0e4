// Corners are welded by position and repeated triangles dropped, both through hash tables. Union-find over the welded
// corners gives the connected sheets. The mesh is closed if its sorted edges pair up; a checksum rules most open meshes
// out first. Nothing in the result depends on the order of the triangles.

#include "core/mesh/Topology.h"

#include "core/support/DisjointSets.h"

#include <algorithm>
#include <bit>

namespace osgcollide::core {
namespace {

using WeldedFace = std::array<std::uint32_t, 3>;

std::uint64_t mixed(std::uint64_t value) {
    value = (value ^ value >> 31U) * 0x9e3779b97f4a7c15U;
    return (value ^ value >> 29U) * 0xbf58476d1ce4e5b9U;
}

/// Gives equal values one number, in the order in which they come.
template <class Value>
class Numbering {
public:
    explicit Numbering(std::size_t most) : _slots(std::bit_ceil(2 * most + 1), kNoIndex) {}

    std::uint32_t numberOf(const Value& value, std::uint64_t hash) {
        for (std::size_t slot = hash >> 32U;; ++slot) {
            std::uint32_t& number = _slots[slot & (_slots.size() - 1)];
            if (number == kNoIndex) {
                number = static_cast<std::uint32_t>(values.size());
                values.push_back(value);
            }
            if (values[number] == value) return number;
        }
    }

    std::vector<Value> values;

private:
    std::vector<std::uint32_t> _slots;
};

std::uint64_t hashOf(const Vec3& point) {
    std::uint64_t hash = 0;
    for (const double coordinate : point) hash = mixed(hash + std::bit_cast<std::uint64_t>(coordinate + 0.0)); // no -0
    return hash;
}

/// For faces with sorted corners, each given once.
bool edgesPairUp(std::span<const WeldedFace> faces) {
    std::vector<std::uint64_t> edges;
    std::uint64_t unpaired = 0;
    for (const auto& [a, b, c] : faces) {
        if (a == b || b == c) continue;
        for (const std::uint64_t edge :
             {std::uint64_t{a} << 32U | b, std::uint64_t{b} << 32U | c, std::uint64_t{a} << 32U | c})
            unpaired ^= mixed(edges.emplace_back(edge));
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
    Numbering<WeldedFace> faces(triangles.size());
    for (const Triangle& triangle : triangles) {
        WeldedFace face{};
        for (std::size_t corner = 0; corner < 3; ++corner)
            face[corner] = points.numberOf(triangle[corner], hashOf(triangle[corner]));
        std::sort(face.begin(), face.end());
        faces.numberOf(face, mixed(mixed(std::uint64_t{face[0]} << 32U | face[1]) + face[2]));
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
