#pragma once

#include "core/mesh/WideTree.h"

namespace osgcollide::core {

/// More about each child of a WideNode, which only some queries gain by. All zeros say nothing.
///
/// A *slab* bounds a child's triangles between two planes. On a smooth, finely cut surface it is far thinner than
/// the box. With `size` the sum of the box's three half extents, in unit coordinates and to within kBoxRounding,
///     |normal . (x - centre) - middle * size| <= half * size.
struct NodeDetail {
    std::array<std::array<std::int8_t, kTreeWidth>, 3> normal;
    std::array<std::int8_t, kTreeWidth> middle;
    std::array<std::uint8_t, kTreeWidth> half;
    /// The lowest triangle id below each child, shifted right by TreeDetail::idShift.
    std::array<std::uint8_t, kTreeWidth> lowestId;
};

inline constexpr std::size_t kBytesPerNode = sizeof(WideNode) + sizeof(NodeDetail);

struct TreeDetail {
    std::vector<NodeDetail> nodes; ///< As in the tree.
    unsigned idShift = 0;
    bool isCurved = false; ///< Whether the slabs are, on the whole, far thinner than their boxes.

    /// `ids` is in leaf order, like `faces`.
    static TreeDetail of(const WideTree& tree, std::span<const Vec3f> vertices, std::span<const Face> faces,
                         std::span<const TriangleId> ids, std::uint32_t idLimit);
};

} // namespace osgcollide::core
