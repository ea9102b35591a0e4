#pragma once

#include "core/mesh/WideTree.h"

#include <memory>

namespace osgcollide::core {

/// Its subtree fills the next 2 * count - 2 entries: the left child, all below it, then the right child.
struct BinaryNode {
    float area;
    std::uint32_t count;
};

/// A BVH by the binned SAH, with one face in each leaf. It does not depend on the threads.
struct BinaryTree {
    using Nodes = BinaryNode[]; // NOLINT(modernize-avoid-c-arrays): a vector would be filled on one thread

    std::unique_ptr<Nodes> nodes;
    std::vector<TriangleId> order;    ///< The faces in leaf order, by their ids 0, 1, 2...
    std::vector<std::uint32_t> tasks; ///< In rising order, subtrees that share no node and hold all the leaves.

    /// For at least one face.
    static BinaryTree of(std::span<const Vec3f> vertices, std::span<const Face> faces);

    std::uint32_t rightChild(std::uint32_t node) const { return node + 2 * nodes[node + 1].count; }
};

} // namespace osgcollide::core
