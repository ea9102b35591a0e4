// Refits the wide BVH: sets all AABBs from the vertices, bottom-up, and leaves the tree's shape alone. Exact float
// bounds are carried upward, and each node quantizes its children's outward onto its own 16-bit grid, so no rounding
// accumulates with depth. A second pass moves the grids into unit coordinates, and sums the SAH cost.

#include "core/mesh/PackedBox.h"
#include "core/mesh/WideTree.h"
#include "core/support/Workers.h"

#include <numeric>

#include <cmath>

namespace osgcollide::core {
namespace {

using ChildFloats = Eigen::Array<float, kTreeWidth, 1>;

/// Steps from a node's middle to its farthest face, leaving room to round outward within 16 bits.
constexpr float kGridReach = 32000;

/// Added before truncating a half extent, in steps: 1 to round up, and 0.05 for the float error of a coordinate on the
/// grid, which is about 4 * 2^-24 * kGridReach, or 0.008.
constexpr float kRoundUp = 1.05F;

/// Floors in unit coordinates, which keep products of steps from underflowing and a point-like mesh's cost finite.
constexpr float kLeastStep = 1e-18F;
constexpr double kLeastArea = 1e-30;

/// Fixed, so that sums do not depend on the number of threads.
constexpr std::size_t kNodesInTask = 1024;

/// The children's exact boxes, by axis. Empty children have empty boxes.
struct ChildBoxes {
    std::array<ChildFloats, 3> min;
    std::array<ChildFloats, 3> max;
};

PackedBox boundsOfLeaf(const Vec3f* vertices, std::span<const Face> faces, ChildRef leaf) {
    // Always four faces, the last one repeated: a loop of varying length is mispredicted.
    const std::uint32_t first = leafFirst(leaf);
    const std::uint32_t last = first + leafSize(leaf) - 1;
    PackedBox bounds;
    for (std::uint32_t offset = 0; offset < kLargestLeaf; ++offset) {
        const Face& face = faces[std::min(first + offset, last)];
        const Eigen::Map<const Eigen::Array4f> a(vertices[face[0]].data());
        const Eigen::Map<const Eigen::Array4f> b(vertices[face[1]].data());
        const Eigen::Map<const Eigen::Array4f> c(vertices[face[2]].data());
        bounds.extend(PackedBox{a.min(b).min(c), a.max(b).max(c)});
    }
    return bounds;
}

/// Rounds the boxes outward onto a grid over `bounds`. The grid's origin and step are left in vertex coordinates.
void quantize(const ChildBoxes& boxes, const PackedBox& bounds, WideNode& node) {
    const Eigen::Array4f middle = 0.5F * bounds.min + 0.5F * bounds.max;
    const Eigen::Array4f reach = (bounds.max - middle).max(middle - bounds.min);
    node.step = std::max(reach.head<3>().maxCoeff() / kGridReach, std::numeric_limits<float>::min());
    const float stepsPerUnit = 1 / node.step;
    for (int axis = 0; axis < 3; ++axis) {
        node.origin[axis] = middle[axis];
        const ChildFloats low = (boxes.min[axis].min(bounds.max[axis]) - middle[axis]) * stepsPerUnit;
        const ChildFloats high = (boxes.max[axis].max(bounds.min[axis]) - middle[axis]) * stepsPerUnit;
        for (std::uint32_t child = 0; child < kTreeWidth; ++child) {
            const auto centre = static_cast<std::int32_t>(0.5F * (low[child] + high[child]));
            const float half =
                std::max(high[child] - static_cast<float>(centre), static_cast<float>(centre) - low[child]);
            node.centre[axis][child] = static_cast<std::int16_t>(centre);
            node.half[axis][child] = static_cast<std::int16_t>(static_cast<std::int32_t>(half + kRoundUp));
        }
    }
}

/// From its leaves and from `nodeBounds` of its child nodes. Returns its own bounds.
PackedBox fitNode(const Vec3f* vertices, std::span<const Face> faces, const PackedBox* nodeBounds, WideNode& node) {
    ChildBoxes boxes;
    PackedBox bounds;
    for (std::uint32_t child = 0; child < kTreeWidth; ++child) {
        const ChildRef ref = node.children[child];
        const PackedBox box = ref < 0 ? boundsOfLeaf(vertices, faces, ref) : (ref > 0 ? nodeBounds[ref] : PackedBox{});
        bounds.extend(box);
        for (int axis = 0; axis < 3; ++axis) {
            boxes.min[axis][child] = box.min[axis];
            boxes.max[axis][child] = box.max[axis];
        }
    }
    if (node.children[0] != 0) quantize(boxes, bounds, node);
    return bounds;
}

/// Children first. A task leaves for later the few nodes that need another task's.
void fitNodes(const Vec3f* vertices, std::span<const Face> faces, std::span<WideNode> nodes, PackedBox* nodeBounds) {
    thread_local std::vector<std::uint8_t> flags;
    flags.assign(nodes.size(), 0);
    std::uint8_t* const waits = flags.data();
    const std::size_t length = Workers::current().count() > 1 ? kNodesInTask : nodes.size();
    Workers::current().forRanges(nodes.size(), length, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = end; index-- > begin;) {
            for (std::uint32_t child = 0; end < nodes.size() && child < kTreeWidth; ++child) {
                const auto below = static_cast<std::size_t>(std::max(nodes[index].children[child], 0));
                if (below >= end || waits[std::max(below, index)] != 0) waits[index] = 1;
            }
            if (waits[index] == 0) nodeBounds[index] = fitNode(vertices, faces, nodeBounds, nodes[index]);
        }
    });
    for (std::size_t index = length < nodes.size() ? nodes.size() : 0; index-- > 0;) {
        if (waits[index] != 0) nodeBounds[index] = fitNode(vertices, faces, nodeBounds, nodes[index]);
    }
}

} // namespace

UnitFrame UnitFrame::around(const Eigen::AlignedBox3f& bounds) {
    UnitFrame frame;
    frame.centre = 0.5F * bounds.min() + 0.5F * bounds.max();
    const float reach = (bounds.max() - frame.centre).cwiseMax(frame.centre - bounds.min()).maxCoeff();
    if (reach > 0) frame.scale = std::ldexp(1.0F, std::min(-std::ilogb(reach) - 1, 100));
    return frame;
}

double fitTree(const Vec3f* vertices, std::span<const Face> faces, WideTree& tree) {
    if (tree.nodes.empty()) return 0;
    thread_local std::vector<PackedBox> scratch;
    scratch.resize(tree.nodes.size());
    PackedBox* const nodeBounds = scratch.data();
    fitNodes(vertices, faces, tree.nodes, nodeBounds);

    tree.bounds = {nodeBounds[0].min.head<3>().matrix(), nodeBounds[0].max.head<3>().matrix()};
    tree.frame = UnitFrame::around(tree.bounds);
    const auto unitArea = [&](const PackedBox& box) {
        return static_cast<double>(PackedBox{box.min * tree.frame.scale, box.max * tree.frame.scale}.halfArea());
    };
    thread_local std::vector<double> sums;
    sums.assign(1 + tree.nodes.size() / kNodesInTask, 0);
    double* const areas = sums.data();
    Workers::current().forRanges(tree.nodes.size(), kNodesInTask, [&](std::size_t begin, std::size_t end) {
        double area = 0;
        for (std::size_t index = begin; index < end; ++index) {
            WideNode& node = tree.nodes[index];
            if (node.children[0] == 0) continue;
            for (int axis = 0; axis < 3; ++axis)
                node.origin[axis] = (node.origin[axis] - tree.frame.centre[axis]) * tree.frame.scale;
            node.step = std::max(node.step * tree.frame.scale, kLeastStep);
            area += unitArea(nodeBounds[index]);
        }
        areas[begin / kNodesInTask] = area;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / std::max(unitArea(nodeBounds[0]), kLeastArea);
}

} // namespace osgcollide::core
