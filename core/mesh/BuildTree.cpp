// A binary tree by the binned surface-area heuristic, collapsed to 8-wide by dynamic programming
// (Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs").

#include "core/mesh/PackedBox.h"
#include "core/mesh/TreeDetail.h"

#include <bit>
#include <cmath>

namespace osgcollide::core {
namespace {

constexpr int kMostBins = 16;
constexpr std::uint32_t kDeepestAreaSplit = 32; ///< Below this, halving by count bounds the depth.
constexpr std::size_t kBytesPerTriangle = 12;
static_assert(kDeepestAreaSplit + std::bit_width(kMostTriangles) < kDeepestTree);

/// A face's box, with its index carried in the spare lane as a normal float.
struct FaceBox : PackedBox {
    static constexpr std::uint32_t kTag = 0x40000000U;

    Eigen::Array4f twiceCentre() const { return min + max; }
    std::uint32_t face() const { return std::bit_cast<std::uint32_t>(min[3]) & ~kTag; }
};

/// Its subtree fills the next 2 * count - 2 entries: the left child, all below it, then the right child.
struct BinaryNode {
    float area;
    std::uint32_t count;
};

class BinaryBuilder {
public:
    BinaryBuilder(std::span<FaceBox> boxes, std::span<BinaryNode> nodes) : _boxes(boxes), _nodes(nodes) {}

    PackedBox build(std::uint32_t node, std::uint32_t first, std::uint32_t count, std::uint32_t depth) {
        PackedBox bounds = _boxes[first];
        if (count > 1) {
            const std::uint32_t left = count == 2 ? 1 : split(_boxes.subspan(first, count), depth);
            bounds = build(node + 1, first, left, depth + 1);
            bounds.extend(build(node + 2 * left, first + left, count - left, depth + 1));
        }
        _nodes[node] = {bounds.halfArea(), count};
        return bounds;
    }

private:
    struct Bins {
        std::array<PackedBox, kMostBins> bounds;
        std::array<std::uint32_t, kMostBins> counts;
    };

    /// Reorders the boxes into two groups, and returns the size of the first.
    std::uint32_t split(std::span<FaceBox> boxes, std::uint32_t depth) {
        const auto count = static_cast<std::uint32_t>(boxes.size());
        PackedBox centres;
        for (const FaceBox& box : boxes) centres.extend(box.twiceCentre());
        const Eigen::Array4f spread = centres.max - centres.min;
        int widest = 0;
        if (spread.head<3>().maxCoeff(&widest) < 1e-30F || depth >= kDeepestAreaSplit) return halve(boxes, widest);

        const int binCount = static_cast<int>(std::min<std::uint32_t>(kMostBins, 3 + count / 2));
        Eigen::Array4f binsPerUnit = (static_cast<float>(binCount) * 0.9999F) / spread.max(1e-30F);
        binsPerUnit[3] = 0;
        const auto binsOf = [&](const FaceBox& box) -> Eigen::Array4i {
            return ((box.twiceCentre() - centres.min) * binsPerUnit).cast<int>();
        };
        for (Bins& bins : _bins) {
            std::fill_n(bins.bounds.begin(), binCount, PackedBox{});
            bins.counts.fill(0);
        }
        for (const FaceBox& box : boxes) {
            const Eigen::Array4i bin = binsOf(box);
            for (int axis = 0; axis < 3; ++axis) {
                _bins[axis].bounds[bin[axis]].extend(box);
                ++_bins[axis].counts[bin[axis]];
            }
        }
        const Cut cut = cheapestCut(binCount, count);
        if (cut.cost == std::numeric_limits<float>::max()) return halve(boxes, widest);

        std::uint32_t left = 0;
        for (FaceBox& box : boxes) {
            const FaceBox moved = box;
            box = boxes[left];
            boxes[left] = moved;
            left += binsOf(moved)[cut.axis] < cut.firstRightBin ? 1 : 0;
        }
        return left;
    }

    struct Cut {
        float cost = std::numeric_limits<float>::max();
        int axis = 0;
        int firstRightBin = 0;
    };

    Cut cheapestCut(int binCount, std::uint32_t total) const {
        // Boxes with no area, such as those of triangles on one line, still split evenly.
        const auto costOf = [](const PackedBox& box, std::uint32_t count) {
            return (box.halfArea() + 1e-30F * static_cast<float>(count)) * static_cast<float>(count);
        };
        Cut best;
        for (int axis = 0; axis < 3; ++axis) {
            const Bins& bins = _bins[axis];
            if (bins.counts[binCount - 1] == 0) continue;
            std::array<float, kMostBins> leftCost;
            PackedBox side;
            std::uint32_t count = 0;
            for (int bin = 1; bin < binCount; ++bin) {
                side.extend(bins.bounds[bin - 1]);
                count += bins.counts[bin - 1];
                leftCost[bin] = costOf(side, count);
            }
            side = {};
            count = 0;
            for (int bin = binCount - 1; bin > 0; --bin) {
                side.extend(bins.bounds[bin]);
                count += bins.counts[bin];
                const float cost = leftCost[bin] + costOf(side, count);
                if (cost < best.cost && count < total) best = {cost, axis, bin};
            }
        }
        return best;
    }

    static std::uint32_t halve(std::span<FaceBox> boxes, int axis) {
        const auto left = static_cast<std::uint32_t>(boxes.size() / 2);
        std::nth_element(boxes.begin(), boxes.begin() + left, boxes.end(), [axis](const FaceBox& a, const FaceBox& b) {
            return a.twiceCentre()[axis] < b.twiceCentre()[axis];
        });
        return left;
    }

    std::span<FaceBox> _boxes;
    std::span<BinaryNode> _nodes;
    std::array<Bins, 3> _bins{};
};

class Collapser {
public:
    /// `nodePrice` is charged for each wide node besides its area, to trade speed for size.
    Collapser(std::span<const BinaryNode> binary, float nodePrice)
        : _binary(binary), _nodePrice(nodePrice), _plans(binary.size()) {}

    std::vector<WideNode> run() {
        plan(0);
        _wide.emplace_back();
        std::uint32_t filled = 0;
        place(0, 0, 1, 0, filled);
        _wide.shrink_to_fit();
        return std::move(_wide);
    }

private:
    /// [n - 1] is the least cost of a subtree that may fill n slots of its parent.
    using Costs = std::array<float, kTreeWidth>;

    struct Plan {
        /// [n - 1] is how many of n slots go to the left child; 0 if the subtree does better with fewer.
        std::array<std::uint8_t, kTreeWidth> leftSlots;
        std::uint8_t leftSlotsAsNode; ///< 0 if, in one slot, the subtree is a run.
    };

    std::uint32_t rightChild(std::uint32_t node) const { return node + 2 * _binary[node + 1].count; }

    Costs plan(std::uint32_t node) {
        const auto [area, count] = _binary[node];
        const float runCost = area * (0.5F + 0.15F * static_cast<float>(count));
        Costs costs;
        if (count == 1) {
            costs.fill(runCost);
            return costs;
        }
        const Costs left = plan(node + 1);
        const Costs right = plan(rightChild(node));
        Plan& chosen = _plans[node];
        const std::uint32_t usefulSlots = std::min(count, kTreeWidth);
        for (std::uint32_t slots = 2; slots <= usefulSlots; ++slots) {
            float least = std::numeric_limits<float>::max();
            std::uint32_t leastAt = 1;
            for (std::uint32_t toLeft = 1; toLeft < slots; ++toLeft) {
                const float cost = left[toLeft - 1] + right[slots - toLeft - 1];
                leastAt = cost < least ? toLeft : leastAt;
                least = std::min(least, cost);
            }
            costs[slots - 1] = least;
            chosen.leftSlots[slots - 1] = static_cast<std::uint8_t>(leastAt);
        }
        const float nodeCost = area + _nodePrice + costs[usefulSlots - 1];
        const bool asRun = count <= kLongestRun && runCost <= nodeCost;
        chosen.leftSlotsAsNode = asRun ? 0 : chosen.leftSlots[usefulSlots - 1];
        costs[0] = asRun ? runCost : nodeCost;
        for (std::uint32_t index = 1; index < kTreeWidth; ++index) {
            if (index < usefulSlots && costs[index] < costs[index - 1]) continue;
            costs[index] = costs[index - 1];
            chosen.leftSlots[index] = 0;
        }
        return costs;
    }

    /// Puts the subtree of `node`, whose faces start at `first`, into at most `slots` children of `parent`.
    void place(std::uint32_t node, std::uint32_t first, std::uint32_t slots, std::size_t parent,
               std::uint32_t& filled) {
        const Plan& chosen = _plans[node];
        while (slots > 1 && chosen.leftSlots[slots - 1] == 0) --slots;
        std::uint32_t leftSlots = chosen.leftSlots[slots - 1];
        std::uint32_t filledBelow = 0;
        std::uint32_t& target = slots > 1 ? filled : filledBelow;
        if (slots == 1) {
            if (chosen.leftSlotsAsNode == 0) {
                _wide[parent].children[filled++] = runRef(first, _binary[node].count);
                return;
            }
            _wide[parent].children[filled++] = static_cast<ChildRef>(_wide.size());
            parent = _wide.size();
            _wide.emplace_back();
            slots = std::min(_binary[node].count, kTreeWidth);
            leftSlots = chosen.leftSlotsAsNode;
        }
        place(node + 1, first, leftSlots, parent, target);
        place(rightChild(node), first + _binary[node + 1].count, slots - leftSlots, parent, target);
    }

    std::span<const BinaryNode> _binary;
    float _nodePrice;
    std::vector<Plan> _plans;
    std::vector<WideNode> _wide;
};

std::vector<FaceBox> faceBoxes(std::span<const Vec3f> vertices, std::span<const Face> faces) {
    std::vector<FaceBox> boxes(faces.size());
    PackedBox all;
    for (std::size_t face = 0; face < faces.size(); ++face) {
        for (const std::uint32_t index : faces[face]) {
            const Vec3f& vertex = vertices[index];
            boxes[face].extend(Eigen::Array4f(vertex.x(), vertex.y(), vertex.z(), 0));
        }
        all.extend(boxes[face]);
    }
    const UnitFrame frame = UnitFrame::around({all.min.head<3>().matrix(), all.max.head<3>().matrix()});
    const Eigen::Array4f centre(frame.centre.x(), frame.centre.y(), frame.centre.z(), 0);
    std::uint32_t face = 0;
    for (FaceBox& box : boxes) {
        box.min = (box.min - centre) * frame.scale;
        box.max = (box.max - centre) * frame.scale;
        box.min[3] = std::bit_cast<float>(face++ | FaceBox::kTag);
    }
    return boxes;
}

} // namespace

std::vector<std::uint32_t> buildTree(std::span<const Vec3f> vertices, std::span<const Face> faces, WideTree& tree) {
    tree = {};
    if (faces.empty()) return {};
    const auto count = static_cast<std::uint32_t>(faces.size());
    std::vector<FaceBox> boxes = faceBoxes(vertices, faces);
    std::vector<BinaryNode> binary(2 * faces.size() - 1);
    BinaryBuilder(boxes, binary).build(0, 0, count, 0);

    const std::size_t mostNodes = std::max<std::size_t>(8, kBytesPerTriangle * count / kBytesPerNode);
    const float areaPerFace = binary[0].area / static_cast<float>(count) + 1e-30F;
    for (const float price : {2.0F, 8.0F, 50.0F, 1e4F}) {
        tree.nodes = Collapser(binary, price * areaPerFace).run();
        if (tree.nodes.size() <= mostNodes) break;
    }

    std::vector<std::uint32_t> order(count);
    std::transform(boxes.begin(), boxes.end(), order.begin(), [](const FaceBox& box) { return box.face(); });
    return order;
}

} // namespace osgcollide::core
