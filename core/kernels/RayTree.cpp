#include "core/kernels/RayTree.h"

#include "core/geometry/RayEntry.h"

namespace osgcollide::core {
namespace {

using RayItems = std::span<RayTree::Item>;

/// From this depth on, groups are halved by count. Each level then divides them by 8, so none is below kDeepestTree.
constexpr std::uint32_t kDeepestSahLevel = kDeepestTree / 2;

struct RayItemGroup {
    RayItems items;
    Box bounds;

    static RayItemGroup of(RayItems items) {
        Box bounds;
        for (const RayTree::Item& item : items) bounds.extend(item.box);
        return {items, bounds};
    }
};

double halfAreaOf(const Box& box) {
    const Vec3 size = box.sizes();
    return size.x() * (size.y() + size.z()) + size.y() * size.z();
}

/// Sorts boxes into bins by some linear measure of their corners, and finds the best cut between two bins.
class BinnedCut {
public:
    BinnedCut(RayItems items, const Vec3& ofMin, const Vec3& ofMax) : _ofMin(ofMin), _ofMax(ofMax) {
        double most = -kInfinity;
        for (const RayTree::Item& item : items) {
            _least = std::min(_least, measure(item.box));
            most = std::max(most, measure(item.box));
        }
        _binsPerUnit = (kBins - 0.5) / std::max(most - _least, kTinyLength);
        std::array<Box, kBins> boxes;
        std::array<double, kBins> counts{};
        for (const RayTree::Item& item : items) {
            const std::size_t bin = binOf(item.box);
            boxes[bin].extend(item.box);
            ++counts[bin];
        }
        std::array<double, kBins> costsAbove;
        Box side;
        double count = 0;
        for (std::size_t bin = kBins; bin-- > 1;) {
            count += counts[bin];
            costsAbove[bin] = count == 0 ? kInfinity : count * halfAreaOf(side.extend(boxes[bin]));
        }
        side.setEmpty();
        for (std::size_t bin = 1; bin < kBins; ++bin) {
            count = (bin == 1 ? 0 : count) + counts[bin - 1];
            const double cost = count * halfAreaOf(side.extend(boxes[bin - 1])) + costsAbove[bin];
            if (cost >= _cost) continue;
            _cost = cost;
            _firstAbove = bin;
        }
    }

    /// Infinite if the measure does not tell the boxes apart.
    double cost() const { return _cost; }
    double measure(const Box& box) const { return _ofMin.dot(box.min()) + _ofMax.dot(box.max()); }
    bool isBelow(const Box& box) const { return binOf(box) < _firstAbove; }

private:
    static constexpr std::size_t kBins = 12;

    std::size_t binOf(const Box& box) const { return static_cast<int>((measure(box) - _least) * _binsPerUnit); }

    Vec3 _ofMin;
    Vec3 _ofMax;
    double _least = kInfinity;
    double _binsPerUnit = 0;
    double _cost = kInfinity;
    std::size_t _firstAbove = 0;
};

/// Reorders two or more items, and returns how many go to the first side. The cut is across the longest axis, or else
/// between the small and the large, which keeps a tile of terrain out of the nodes of what stands on it.
std::size_t cutInTwo(const RayItemGroup& group, bool byCount) {
    const RayItems items = group.items;
    Eigen::Index axis = 0;
    group.bounds.sizes().maxCoeff(&axis);
    const BinnedCut byPlace(items, Vec3::Unit(axis), Vec3::Unit(axis));
    const BinnedCut bySize(items, -Vec3::Ones(), Vec3::Ones());
    const BinnedCut& best = bySize.cost() < byPlace.cost() ? bySize : byPlace;
    if (byCount || best.cost() == kInfinity) {
        std::nth_element(items.begin(), items.begin() + std::ssize(items) / 2, items.end(),
                         [&](const auto& a, const auto& b) { return byPlace.measure(a.box) < byPlace.measure(b.box); });
        return items.size() / 2;
    }
    return std::partition(items.begin(), items.end(), [&](const auto& item) { return best.isBelow(item.box); }) -
           items.begin();
}

void setChildBox(RayTree::Node& node, std::size_t child, const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
        node.faces[2 * axis][child] = box.min()[axis];
        node.faces[2 * axis + 1][child] = box.max()[axis];
    }
}

Box boundsOfChildren(const RayTree::Node& node) {
    using Faces = Eigen::Map<const Eigen::Array<double, kTreeWidth, 1>>;
    Box bounds;
    for (int axis = 0; axis < 3; ++axis) {
        bounds.min()[axis] = Faces(node.faces[2 * axis].data()).minCoeff();
        bounds.max()[axis] = Faces(node.faces[2 * axis + 1].data()).maxCoeff();
    }
    return bounds;
}

double sumOfSides(const Box& box) {
    return (box.isEmpty() ? 0 : box.sizes().sum()) + kTinyLength;
}

Box withRayMargin(const Box& box) {
    return box.isEmpty() ? Box() : grown(box, RayEntry::marginOf(box));
}

} // namespace

/// A node has 8 children or only boxes. The latter have 2 at least, so they are at most 1/2 of the items and the former
/// 1/14.
void RayTree::reserve(std::size_t items) {
    const std::size_t most = kRoot + 1 + items * 4 / 7;
    if (most > _nodes.capacity()) _nodes.reserve(most + _nodes.capacity() / 2);
}

void RayTree::build(std::span<Item> items) {
    _nodes.clear();
    if (items.empty()) return;
    _nodes.resize(kRoot);
    buildNode(items, 0);
}

ChildRef RayTree::buildNode(std::span<Item> items, std::uint32_t depth) {
    std::array<RayItemGroup, kTreeWidth> groups;
    std::size_t count = 0;
    if (items.size() <= kTreeWidth) {
        for (; count < items.size(); ++count) groups[count].items = items.subspan(count, 1);
    } else {
        const bool byCount = depth >= kDeepestSahLevel;
        const auto urgency = [&](const RayItemGroup& group) {
            if (group.items.size() == 1) return -1.0;
            return byCount ? static_cast<double>(group.items.size()) : halfAreaOf(group.bounds);
        };
        for (groups[count++] = RayItemGroup::of(items); count < kTreeWidth; ++count) {
            RayItemGroup& next =
                *std::max_element(groups.begin(), groups.begin() + count,
                                  [&](const auto& a, const auto& b) { return urgency(a) < urgency(b); });
            const std::size_t first = cutInTwo(next, byCount);
            groups[count] = RayItemGroup::of(next.items.subspan(first));
            next = RayItemGroup::of(next.items.first(first));
        }
    }

    const std::size_t index = _nodes.size();
    _nodes.emplace_back();
    for (std::size_t child = 0; child < kTreeWidth; ++child) {
        const RayItems below = groups[child].items;
        ChildRef ref = 0;
        Box box;
        if (below.size() == 1) {
            ref = static_cast<ChildRef>(~below[0].id);
            box = withRayMargin(below[0].box);
        } else if (!below.empty()) {
            ref = buildNode(below, depth + 1);
            box = boundsOfChildren(_nodes[ref]);
        }
        _nodes[index].children[child] = ref;
        setChildBox(_nodes[index], child, box);
    }
    _nodes[index].builtSize = sumOfSides(boundsOfChildren(_nodes[index]));
    return static_cast<ChildRef>(index);
}

double RayTree::refit(FunctionRef<const Box&(std::uint32_t)> boxOf) {
    double growth = 1;
    for (std::size_t index = _nodes.size(); index-- > kRoot;) {
        Node& node = _nodes[index];
        for (std::size_t child = 0; child < kTreeWidth && node.children[child] != 0; ++child) {
            const ChildRef ref = node.children[child];
            const Box box = ref < 0 ? withRayMargin(boxOf(~ref)) : boundsOfChildren(_nodes[ref]);
            if (ref > 0) growth += sumOfSides(box) / _nodes[ref].builtSize;
            setChildBox(node, child, box);
        }
    }
    return _nodes.empty() ? 1 : growth / static_cast<double>(_nodes.size() - kRoot);
}

} // namespace osgcollide::core
