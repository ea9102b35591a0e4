#pragma once

// The bounding volume hierarchy (BVH) of every mesh: an 8-wide tree of quantized axis-aligned bounding boxes (AABBs).
// A child is another node or a leaf. A leaf is a range of up to four triangles in leaf order, and is encoded in its
// parent's reference to it. The invariant is that each child's box contains all triangles below it, to kBoxRounding.

#include "core/geometry/Rounding.h"
#include "core/mesh/TriangleIndices.h"

#include <span>
#include <vector>

namespace osgcollide::core {

inline constexpr std::uint32_t kTreeWidth = 8;
inline constexpr std::uint32_t kLargestLeaf = 4;
inline constexpr std::uint32_t kDeepestTree = 64; ///< The walks size their work lists by this.
inline constexpr std::uint32_t kMostTriangles = 1U << 27;

using Face = std::array<std::uint32_t, 3>; ///< A triangle's vertex indices.

/// Zero for no child, positive for a node's index, negative for a leaf.
using ChildRef = std::int32_t;

constexpr ChildRef leafRef(std::uint32_t first, std::uint32_t length) {
    return static_cast<ChildRef>(0x80000000U | first << 2U | (length - 1));
}
constexpr std::uint32_t leafFirst(ChildRef leaf) {
    return (static_cast<std::uint32_t>(leaf) & 0x7fffffffU) >> 2U;
}
constexpr std::uint32_t leafSize(ChildRef leaf) {
    return (static_cast<std::uint32_t>(leaf) & 3U) + 1;
}

constexpr LeafOrderIndex leafTriangle(ChildRef leaf, std::uint32_t offset) {
    return LeafOrderIndex{leafFirst(leaf) + offset};
}

/// Each node has a grid of its own, so fine detail in a huge mesh keeps tight boxes.
/// A child's box is origin + step * (centre +- half), in the tree's unit coordinates.
struct alignas(16) WideNode {
    std::array<std::array<std::int16_t, kTreeWidth>, 3> centre;
    std::array<std::array<std::int16_t, kTreeWidth>, 3> half;
    std::array<float, 3> origin;
    float step;
    std::array<ChildRef, kTreeWidth> children;
};

/// One child of one node, as node * kTreeWidth + child.
using ChildIndex = std::uint32_t;

/// Node 0 has the root as its only child, so that every box has a child index.
inline constexpr ChildIndex kRootChild = 0;

/// Unit coordinates are (vertex - centre) * scale, and lie in [-1, 1]. Working in them, the float kernels
/// neither overflow nor lose precision to a mesh's size or offset.
struct UnitFrame {
    Vec3f centre = Vec3f::Zero();
    float scale = 1; ///< A power of two.

    static UnitFrame around(const Eigen::AlignedBox3f& bounds);
};

/// A child's box contains its triangles to within this, in unit coordinates. Quantizing rounds outward, so what is left
/// is the rounding of the grid's origin into unit coordinates and of offsets from it, all of which are at most 1.
inline constexpr double kBoxRounding = 4 * kFloatRounding;

struct WideTree {
    std::vector<WideNode> nodes; ///< Parents come before their children. Empty for no triangles.
    UnitFrame frame;
    Eigen::AlignedBox3f bounds;

    ChildRef child(ChildIndex childIndex) const {
        return nodes[childIndex / kTreeWidth].children[childIndex % kTreeWidth];
    }

    Box unitBox(ChildIndex childIndex) const {
        const WideNode& node = nodes[childIndex / kTreeWidth];
        Box box;
        for (int axis = 0; axis < 3; ++axis) {
            const int centre = node.centre[axis][childIndex % kTreeWidth];
            const int half = node.half[axis][childIndex % kTreeWidth];
            box.min()[axis] = node.origin[axis] + double{node.step} * (centre - half);
            box.max()[axis] = node.origin[axis] + double{node.step} * (centre + half);
        }
        return box;
    }
};

/// Chooses the tree's shape and returns the faces in leaf order, by their ids 0, 1, 2... Boxes are left unset.
std::vector<TriangleId> buildTree(std::span<const Vec3f> vertices, std::span<const Face> faces, WideTree& tree);

/// Sets all boxes from the vertices, and returns their total area in units of the root's: the expected number
/// of boxes that a ray meets. One float after the last vertex must be readable.
double fitTree(const Vec3f* vertices, std::span<const Face> faces, WideTree& tree);

/// Whether refits have raised a tree's cost, as fitTree gives it, so far that it is worth building again.
constexpr bool isSpoiled(double cost, double builtCost) {
    return cost > 1.6 * builtCost + 1;
}

} // namespace osgcollide::core
