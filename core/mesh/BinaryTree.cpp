// Builds a binary BVH top-down by the binned surface-area heuristic (SAH). The triangles' AABBs are binned by their
// centres on all three axes, and the cut with the least sum of area times count is taken. Large ranges choose from a
// sample, and small ones by a sweep. Deep or degenerate ranges are halved, which keeps the depth below kDeepestTree.
//
// Each subtree's nodes have positions that follow from its counts alone, so tasks write to disjoint memory, and the
// tree is the same on any number of threads.

#include "core/mesh/BinaryTree.h"

#include "core/mesh/PackedBox.h"
#include "core/support/Workers.h"

#include <algorithm>
#include <bit>

namespace osgcollide::core {
namespace {

constexpr int kMostBins = 16;
constexpr float kWithinLastBin = 0.9999F;       ///< Keeps the greatest centre in the last bin, by a generous margin.
constexpr std::uint32_t kDeepestAreaSplit = 32; ///< Below this, halving by count bounds the depth.
constexpr std::uint32_t kMostSwept = 8;   ///< So few are split by a sweep along one axis, which is quicker than bins.
constexpr std::uint32_t kCutSample = 256; ///< Of many boxes, about this many choose the cut.
constexpr std::uint32_t kFacesInTask = 1U << 13U;
static_assert(kDeepestAreaSplit + std::bit_width(kMostTriangles) < kDeepestTree);

/// A face's box, with its index carried in the spare lane as a normal float.
struct FaceBox : PackedBox {
    static constexpr std::uint32_t kTag = 0x40000000U;

    Eigen::Array4f twiceCentre() const { return min + max; }
    std::uint32_t face() const { return std::bit_cast<std::uint32_t>(min[3]) & ~kTag; }
};

class BinaryBuilder {
public:
    BinaryBuilder(std::span<FaceBox> boxes, BinaryNode* nodes) : _boxes(boxes), _nodes(nodes) {}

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

    /// Reorders the boxes into two groups, and returns the size of the first.
    std::uint32_t split(std::span<FaceBox> boxes, std::uint32_t depth) {
        const auto count = static_cast<std::uint32_t>(boxes.size());
        PackedBox centres;
        const std::uint32_t stride = count / kCutSample | 1U;
        for (std::uint32_t index = 0; index < count; index += stride) centres.extend(boxes[index].twiceCentre());
        const Eigen::Array4f spread = centres.max - centres.min;
        int widest = 0;
        if (spread.head<3>().maxCoeff(&widest) < kFloatUnderflow || depth >= kDeepestAreaSplit)
            return halve(boxes, widest);
        if (count <= kMostSwept) return sweep(boxes, widest);

        const int binCount = static_cast<int>(std::min<std::uint32_t>(kMostBins, 3 + count / 2));
        Eigen::Array4f binsPerUnit = (static_cast<float>(binCount) * kWithinLastBin) / spread.max(kFloatUnderflow);
        binsPerUnit[3] = 0;
        for (Bins& bins : _bins) {
            std::fill_n(bins.bounds.begin(), binCount, PackedBox{});
            bins.counts.fill(0);
        }
        for (std::uint32_t index = 0; index < count; index += stride) {
            const FaceBox& box = boxes[index];
            const Eigen::Array4i bin = ((box.twiceCentre() - centres.min) * binsPerUnit).cast<int>();
            for (int axis = 0; axis < 3; ++axis) {
                _bins[axis].bounds[bin[axis]].extend(box);
                ++_bins[axis].counts[bin[axis]];
            }
        }
        const Cut cut = cheapestCut(binCount, (count + stride - 1) / stride);
        if (cut.cost == std::numeric_limits<float>::max()) return halve(boxes, widest);

        const float lowest = centres.min[cut.axis];
        const float perUnit = binsPerUnit[cut.axis];
        std::uint32_t left = 0;
        for (FaceBox& box : boxes) {
            const float twiceCentre = box.min[cut.axis] + box.max[cut.axis];
            const FaceBox moved = box;
            box = boxes[left];
            boxes[left] = moved;

            left += (twiceCentre - lowest) * perUnit < static_cast<float>(cut.firstRightBin) ? 1 : 0;
        }
        return left;
    }

private:
    struct Bins {
        std::array<PackedBox, kMostBins> bounds;
        std::array<std::uint32_t, kMostBins> counts;
    };

    /// Boxes with no area, such as those of triangles on one line, still split evenly.
    static float costOf(const PackedBox& box, std::uint32_t count) {
        return (box.halfArea() + kFloatUnderflow * static_cast<float>(count)) * static_cast<float>(count);
    }

    static std::uint32_t sweep(std::span<FaceBox> boxes, int axis) {
        const auto count = static_cast<std::uint32_t>(boxes.size());
        std::array<float, kMostSwept> keys{};
        std::array<FaceBox, kMostSwept> given;
        for (std::uint32_t index = 0; index < count; ++index)
            keys[index] = (given[index] = boxes[index]).twiceCentre()[axis];
        for (std::uint32_t index = 0; index < count; ++index) {
            std::uint32_t rank = 0; // counted, since a sort's comparisons are mispredicted
            for (std::uint32_t other = 0; other < kMostSwept; ++other)
                rank += static_cast<std::uint32_t>(other < count) &
                        (static_cast<std::uint32_t>(keys[other] < keys[index]) |
                         (static_cast<std::uint32_t>(keys[other] == keys[index]) &
                          static_cast<std::uint32_t>(other < index)));
            boxes[rank] = given[index];
        }

        std::array<float, kMostSwept> costs{};
        PackedBox left;
        PackedBox right;
        for (std::uint32_t size = 1; size < count; ++size) {
            left.extend(boxes[size - 1]);
            right.extend(boxes[count - size]);
            costs[size] += costOf(left, size);
            costs[count - size] += costOf(right, size);
        }
        return static_cast<std::uint32_t>(std::min_element(costs.begin() + 1, costs.begin() + count) - costs.begin());
    }

    struct Cut {
        float cost = std::numeric_limits<float>::max();
        int axis = 0;
        int firstRightBin = 0;
    };

    Cut cheapestCut(int binCount, std::uint32_t total) const {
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
    BinaryNode* _nodes;
    std::array<Bins, 3> _bins{};
};

void measureFaces(std::span<const Vec3f> vertices, std::span<const Face> faces, std::span<FaceBox> boxes) {
    std::vector<PackedBox> ofTasks(1 + faces.size() / kFacesInTask);
    Workers::current().forRanges(faces.size(), kFacesInTask, [&](std::size_t begin, std::size_t end) {
        PackedBox all;
        for (std::size_t face = begin; face < end; ++face) {
            FaceBox& box = *new (&boxes[face]) FaceBox;
            for (const std::uint32_t index : faces[face])
                box.extend(Eigen::Array4f(vertices[index].x(), vertices[index].y(), vertices[index].z(), 0));
            all.extend(box);
        }
        ofTasks[begin / kFacesInTask] = all;
    });

    PackedBox all;
    for (const PackedBox& box : ofTasks) all.extend(box);
    const UnitFrame frame = UnitFrame::around({all.min.head<3>().matrix(), all.max.head<3>().matrix()});
    const Eigen::Array4f centre(frame.centre.x(), frame.centre.y(), frame.centre.z(), 0);
    Workers::current().forRanges(faces.size(), kFacesInTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t face = begin; face < end; ++face) {
            FaceBox& box = boxes[face];
            box.min = (box.min - centre) * frame.scale;
            box.max = (box.max - centre) * frame.scale;
            box.min[3] = std::bit_cast<float>(static_cast<std::uint32_t>(face) | FaceBox::kTag);
        }
    });
}

/// A subtree at the top of the tree.
struct Branch {
    std::uint32_t node;
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t depth;
    std::uint32_t left = 0;   ///< The count of its left child; 0 if it is one task.
    std::size_t children = 0; ///< Where the two are in the list.
    PackedBox bounds = {};
};

} // namespace

BinaryTree BinaryTree::of(std::span<const Vec3f> vertices, std::span<const Face> faces) {
    const auto count = static_cast<std::uint32_t>(faces.size());
    const auto release = [count](FaceBox* memory) { std::allocator<FaceBox>().deallocate(memory, count); };
    const std::unique_ptr<FaceBox, decltype(release)> memory(std::allocator<FaceBox>().allocate(count), release);
    const std::span<FaceBox> boxes(memory.get(), count);
    measureFaces(vertices, faces, boxes);

    BinaryTree tree{std::make_unique_for_overwrite<Nodes>(2 * count - 1), std::vector<TriangleId>(count), {}};
    std::vector<Branch> branches{{0, 0, count, 0}};
    for (std::size_t level = 0; level < branches.size();) {
        Workers::current().forEach(branches.size() - level, 1, [&](std::size_t index) {
            Branch& branch = branches[level + index];
            BinaryBuilder builder(boxes, tree.nodes.get());
            if (branch.count > kFacesInTask) {
                branch.left = builder.split(boxes.subspan(branch.first, branch.count), branch.depth);
                return;
            }
            branch.bounds = builder.build(branch.node, branch.first, branch.count, branch.depth);
            for (std::uint32_t leaf = branch.first; leaf < branch.first + branch.count; ++leaf)
                tree.order[leaf] = TriangleId{boxes[leaf].face()};
        });

        for (const std::size_t end = branches.size(); level < end; ++level) {
            branches[level].children = branches.size();
            const Branch parent = branches[level];
            if (parent.left == 0) {
                tree.tasks.push_back(parent.node);
                continue;
            }
            branches.push_back({parent.node + 1, parent.first, parent.left, parent.depth + 1});
            branches.push_back({parent.node + 2 * parent.left, parent.first + parent.left, parent.count - parent.left,
                                parent.depth + 1});
        }
    }

    for (auto branch = branches.rbegin(); branch != branches.rend(); ++branch) {
        if (branch->left == 0) continue;
        for (const std::size_t child : {branch->children, branch->children + 1})
            branch->bounds.extend(branches[child].bounds);
        tree.nodes[branch->node] = {branch->bounds.halfArea(), branch->count};
    }
    std::sort(tree.tasks.begin(), tree.tasks.end());
    return tree;
}

} // namespace osgcollide::core
