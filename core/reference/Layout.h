#pragma once

// What the reference walk needs of a BVH: its root, and the children of a branch. Each published tree implements this,
// and the wide BVH is seen through it when it is paired with one of them.

#include "core/mesh/WideTree.h"

namespace osgcollide::core::reference {

/// A node, decoded.
struct TreeNode {
    enum class Kind : std::uint8_t { Branch, BoxedTriangle, BareTriangle };

    Kind kind = Kind::BareTriangle;
    std::uint32_t index = 0; ///< A triangle's leaf-order index, or what the layout needs to open a branch.
    /// It contains the node's triangles to within a double's rounding: in vertex coordinates, or as multiples of the
    /// columns of `axes` if there are any.
    Box box = {};
    const Eigen::Matrix3f* axes = nullptr;

    bool isBranch() const { return kind == Kind::Branch; }
    LeafOrderIndex triangle() const { return LeafOrderIndex{index}; }
};

/// A tree over at least one triangle. It never changes.
class Layout {
public:
    using Children = std::array<TreeNode, kTreeWidth>;

    virtual ~Layout() = default;

    virtual TreeNode root() const = 0;
    /// Returns how many children the branch has.
    virtual std::uint32_t open(const TreeNode& branch, Children& children) const = 0;
    virtual std::size_t bytes() const = 0;
};

} // namespace osgcollide::core::reference
