#pragma once

#include "core/mesh/WideTree.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// An 8-wide BVH over numbered AABBs, for rays above the meshes: among a body's pieces, and among a scene's bodies.
///
/// Its boxes are in double, so a small body keeps a tight one however large the scene is. Each is grown by its share
/// of RayEntry's margin. wide::walkRay traverses it.
class RayTree {
public:
    struct alignas(64) Node {
        /// [2 * axis] has the children's low faces, and [2 * axis + 1] their high ones. A missing child's box is empty.
        std::array<std::array<double, kTreeWidth>, 6> faces;
        /// Zero for no child, positive for a node's index, and the complement of its id for a box.
        std::array<ChildRef, kTreeWidth> children;
        double builtSize; ///< The sum of the sides of its bounds, when the tree was built.
    };

    struct Item {
        Box box; ///< Not empty.
        std::uint32_t id;
    };

    /// After this, no build of up to so many items allocates.
    void reserve(std::size_t items);
    /// Top-down, by the binned surface-area heuristic (SAH). It reorders the items.
    void build(std::span<Item> items);
    /// Sets the boxes, which may now be empty, and keeps the shape. Returns the mean factor by which the nodes have
    /// grown since the build.
    double refit(FunctionRef<const Box&(std::uint32_t id)> boxOf);

    bool empty() const { return _nodes.empty(); }
    /// The root is node 1, since a ChildRef of zero is no child. Parents come before their children.
    const Node* nodes() const { return _nodes.data(); }
    static constexpr ChildRef kRoot = 1;

private:
    ChildRef buildNode(std::span<Item> items, std::uint32_t depth);

    std::vector<Node> _nodes;
};

} // namespace osgcollide::core
