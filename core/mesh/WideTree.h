#pragma once

// An 8-wide tree of quantized boxes with no leaf nodes: a child is another node or a run of triangles.

#include "core/geometry/Primitives.h"

#include <span>
#include <vector>

namespace osgcollide::core {

inline constexpr std::uint32_t kTreeWidth = 8;
inline constexpr std::uint32_t kLongestRun = 4;
inline constexpr std::uint32_t kDeepestTree = 64; ///< The walks size their work lists by this.
inline constexpr std::uint32_t kMostTriangles = 1U << 27;

using Face = std::array<std::uint32_t, 3>; ///< A triangle's vertex indices.

/// Zero for no child, positive for a node's index, negative for a run of faces.
using ChildRef = std::int32_t;

constexpr ChildRef runRef(std::uint32_t first, std::uint32_t length) {
    return static_cast<ChildRef>(0x80000000U | first << 2U | (length - 1));
}
constexpr std::uint32_t runFirst(ChildRef run) {
    return (static_cast<std::uint32_t>(run) & 0x7fffffffU) >> 2U;
}
constexpr std::uint32_t runLength(ChildRef run) {
    return (static_cast<std::uint32_t>(run) & 3U) + 1;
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
using Slot = std::uint32_t;

/// Node 0 has the root as its only child, so that every box has a slot.
inline constexpr Slot kRootSlot = 0;

/// Unit coordinates are (vertex - centre) * scale, and lie in [-1, 1]. Working in them, the float kernels
/// neither overflow nor lose precision to a mesh's size or offset.
struct UnitFrame {
    Vec3f centre = Vec3f::Zero();
    float scale = 1; ///< A power of two.

    static UnitFrame around(const Eigen::AlignedBox3f& bounds);
};

/// A child's box holds its triangles to within this, in unit coordinates.
inline constexpr double kBoxRounding = 4 * 0x1p-24;

struct WideTree {
    std::vector<WideNode> nodes; ///< Parents come before their children. Empty for no triangles.
    UnitFrame frame;
    Eigen::AlignedBox3f bounds;

    ChildRef child(Slot slot) const { return nodes[slot / kTreeWidth].children[slot % kTreeWidth]; }

    Box unitBox(Slot slot) const {
        const WideNode& node = nodes[slot / kTreeWidth];
        Box box;
        for (int axis = 0; axis < 3; ++axis) {
            const int centre = node.centre[axis][slot % kTreeWidth];
            const int half = node.half[axis][slot % kTreeWidth];
            box.min()[axis] = node.origin[axis] + double{node.step} * (centre - half);
            box.max()[axis] = node.origin[axis] + double{node.step} * (centre + half);
        }
        return box;
    }
};

/// Chooses the tree's shape and returns the order into which the faces must be put. Boxes are left unset.
std::vector<std::uint32_t> buildTree(std::span<const Vec3f> vertices, std::span<const Face> faces, WideTree& tree);

/// Sets all boxes from the vertices, and returns their total area in units of the root's: the expected number
/// of boxes that a ray meets. One float after the last vertex must be readable.
double fitTree(const Vec3f* vertices, std::span<const Face> faces, WideTree& tree);

} // namespace osgcollide::core
