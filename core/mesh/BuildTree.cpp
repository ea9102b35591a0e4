// Collapses the binary SAH tree into the 8-wide BVH by dynamic programming (Ylitie, Karras and Laine, "Efficient
// Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs").
//
// Bottom-up, each binary subtree gets its least SAH cost for each *width*: the number of its wide parent's children
// that it may take, from 1 to 8. With a width of 1 it becomes a leaf or a wide node. Top-down, the best choices are
// then followed. The leaf order stays that of the binary tree, and no path grows longer. If the result takes more than
// kBytesPerTriangle, it is done again with a higher price on each node.

#include "core/mesh/BinaryTree.h"
#include "core/mesh/TreeDetail.h"
#include "core/support/Workers.h"

#include <algorithm>

namespace osgcollide::core {
namespace {

constexpr std::size_t kBytesPerTriangle = 12;

class Collapser {
public:
    /// `nodePrice` is charged for each wide node besides its area, to trade speed for size.
    Collapser(const BinaryTree& tree, float nodePrice)
        : _tree(tree), _binary(tree.nodes.get()), _nodePrice(nodePrice),
          _plans(std::make_unique_for_overwrite<Plans>(2 * tree.order.size())) {}

    std::vector<WideNode> run() {
        std::vector<Costs> ofTasks(_tree.tasks.size());
        Workers::current().forEach(ofTasks.size(), 1,
                                   [&](std::size_t task) { ofTasks[task] = plan(_tree.tasks[task]); });
        planTop(0, ofTasks);

        _wide.reserve(_tree.order.size() / 12 + 8);
        _wide.emplace_back();
        std::uint32_t filled = 0;
        assign(0, 0, 1, 0, filled);
        _wide.shrink_to_fit();
        return std::move(_wide);
    }

private:
    /// [n - 1] is the least cost of a subtree that may take n children of its parent.
    using Costs = std::array<float, kTreeWidth>;

    struct Plan {
        /// [n - 1] is how many of n children go to the left child; 0 if the subtree does better with fewer.
        std::array<std::uint8_t, kTreeWidth> leftWidth;
        std::uint8_t leftWidthAsNode; ///< 0 if, with a width of 1, the subtree is a leaf.
    };

    using Plans = Plan[]; // NOLINT(modernize-avoid-c-arrays): a vector would be filled on one thread

    float costAsLeaf(std::uint32_t node) const {
        return _binary[node].area * (0.5F + 0.15F * static_cast<float>(_binary[node].count));
    }

    Costs planTop(std::uint32_t node, std::span<const Costs> ofTasks) {
        const auto task = std::lower_bound(_tree.tasks.begin(), _tree.tasks.end(), node);
        if (*task == node) return ofTasks[task - _tree.tasks.begin()];
        return join(node, planTop(node + 1, ofTasks), planTop(_tree.rightChild(node), ofTasks));
    }

    Costs plan(std::uint32_t node) {
        if (_binary[node].count > 1) return join(node, plan(node + 1), plan(_tree.rightChild(node)));
        _plans[node] = {};
        Costs costs;
        costs.fill(costAsLeaf(node));
        return costs;
    }

    Costs join(std::uint32_t node, const Costs& left, const Costs& right) {
        const auto [area, count] = _binary[node];
        const float leafCost = costAsLeaf(node);
        Costs costs;
        Plan& chosen = _plans[node] = {};
        const std::uint32_t usefulWidth = std::min(count, kTreeWidth);
        for (std::uint32_t width = 2; width <= usefulWidth; ++width) {
            float least = std::numeric_limits<float>::max();
            std::uint32_t leastAt = 1;
            for (std::uint32_t toLeft = 1; toLeft < width; ++toLeft) {
                const float cost = left[toLeft - 1] + right[width - toLeft - 1];
                leastAt = cost < least ? toLeft : leastAt;
                least = std::min(least, cost);
            }
            costs[width - 1] = least;
            chosen.leftWidth[width - 1] = static_cast<std::uint8_t>(leastAt);
        }
        const float nodeCost = area + _nodePrice + costs[usefulWidth - 1];
        const bool asLeaf = count <= kLargestLeaf && leafCost <= nodeCost;
        chosen.leftWidthAsNode = asLeaf ? 0 : chosen.leftWidth[usefulWidth - 1];
        costs[0] = asLeaf ? leafCost : nodeCost;
        for (std::uint32_t index = 1; index < kTreeWidth; ++index) {
            if (index < usefulWidth && costs[index] < costs[index - 1]) continue;
            costs[index] = costs[index - 1];
            chosen.leftWidth[index] = 0;
        }
        return costs;
    }

    /// Puts the subtree of `node`, whose faces start at `first`, into at most `width` children of `parent`.
    void assign(std::uint32_t node, std::uint32_t first, std::uint32_t width, std::size_t parent,
                std::uint32_t& filled) {
        const Plan& chosen = _plans[node];
        while (width > 1 && chosen.leftWidth[width - 1] == 0) --width;
        std::uint32_t leftWidth = chosen.leftWidth[width - 1];
        std::uint32_t filledBelow = 0;
        std::uint32_t& target = width > 1 ? filled : filledBelow;
        if (width == 1) {
            if (chosen.leftWidthAsNode == 0) {
                _wide[parent].children[filled++] = leafRef(first, _binary[node].count);
                return;
            }
            _wide[parent].children[filled++] = static_cast<ChildRef>(_wide.size());
            parent = _wide.size();
            _wide.emplace_back();
            width = std::min(_binary[node].count, kTreeWidth);
            leftWidth = chosen.leftWidthAsNode;
        }
        assign(node + 1, first, leftWidth, parent, target);
        assign(_tree.rightChild(node), first + _binary[node + 1].count, width - leftWidth, parent, target);
    }

    const BinaryTree& _tree;
    const BinaryNode* _binary;
    float _nodePrice;
    std::unique_ptr<Plans> _plans;
    std::vector<WideNode> _wide;
};

} // namespace

std::vector<TriangleId> buildTree(std::span<const Vec3f> vertices, std::span<const Face> faces, WideTree& tree) {
    tree = {};
    if (faces.empty()) return {};
    const auto count = static_cast<std::uint32_t>(faces.size());
    BinaryTree binary = BinaryTree::of(vertices, faces);

    const std::size_t mostNodes = std::max<std::size_t>(8, kBytesPerTriangle * count / kBytesPerNode);
    const float areaPerFace = binary.nodes[0].area / static_cast<float>(count) + kFloatUnderflow;
    for (const float price : {2.0F, 8.0F, 50.0F, 1e4F}) {
        tree.nodes = Collapser(binary, price * areaPerFace).run();
        if (tree.nodes.size() <= mostNodes) break;
    }

    return std::move(binary.order);
}

} // namespace osgcollide::core
