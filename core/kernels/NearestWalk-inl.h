// Traverses two wide BVHs against each other by branch and bound, for distances and for times of impact.
//
// A stack holds pairs of children with a lower bound of their measure. The larger box of the top pair is opened, and
// its children are pushed with the nearest on top. Pairs of triangles are bounded in batches before the exact visitor
// sees them. The invariant is that no bound exceeds the true measure of any triangles below it, so whatever is dropped
// is beyond the limit. A Measure supplies the bounds, in float:
//
//   void boxes(Role, std::uint32_t node, ChildIndex other, float* bounds)         its children against the other's box
//   void triangle(Role, std::uint32_t node, std::uint32_t index, float* bounds)   ... against the other's triangle
//   Floats pairs(const std::uint32_t* hostIndices, const std::uint32_t* guestIndices)
//   float limit()                      bounds above this are of no interest; it may only fall
//   Walk visit(const LeafOrderPair&)   works a pair out exactly
//   float sizeOf(Role)                 the tree's unit, on a scale common to both

#if defined(OSGCOLLIDE_NEAREST_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_NEAREST_WALK_INL
#undef OSGCOLLIDE_NEAREST_WALK_INL
#else
#define OSGCOLLIDE_NEAREST_WALK_INL
#endif

#include "core/kernels/Lanes-inl.h"
#include "core/support/FunctionRef.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

template <class Measure>
class NearestWalker {
public:
    NearestWalker(const std::array<MeshView, 2>& meshes, Measure& measure) : _meshes(meshes), _measure(measure) {}

    Walk run() {
        openNode(Host, 0, {std::numeric_limits<float>::lowest(), {kRootChild, kRootChild}});
        while (_size != 0) {
            const Item item = _stack[--_size];
            if (item.bound > _measure.limit()) continue;
            step(item);
            if (_pairs.size < (_visitedAny ? kPairBatch : 1)) continue;
            const float before = _measure.limit();
            if (testPairs() == Walk::Stop) return Walk::Stop;
            if (_measure.limit() < before) turnToNearest();
        }
        return testPairs();
    }

private:
    static constexpr std::uint32_t kTriangleBit = 1U << 31U;
    static constexpr std::uint32_t kPairBatch = 16;
    static constexpr std::uint32_t kMostReordered = 256;

    struct Item {
        float bound;
        std::array<std::uint32_t, 2> of; ///< By Role: a ChildIndex, or a leaf-order index with kTriangleBit.
    };

    HWY_INLINE float sizeOf(Role role, ChildIndex childIndex) const {
        const WideNode& node = _meshes[role].nodes[childIndex / kTreeWidth];
        const std::uint32_t child = childIndex % kTreeWidth;
        return static_cast<float>(node.half[0][child] + node.half[1][child] + node.half[2][child]) * node.step *
               _measure.sizeOf(role);
    }

    /// Sorts the stack after the limit has fallen. Otherwise the depth-first walk would search all around its first
    /// find, which may be far from the best.
    HWY_NOINLINE void turnToNearest() {
        if (_size > kMostReordered) return;
        const float limit = _measure.limit();
        const auto end = std::remove_if(_stack.begin(), _stack.begin() + _size,
                                        [&](const Item& item) { return item.bound > limit; });
        std::sort(_stack.begin(), end, [](const Item& a, const Item& b) { return a.bound > b.bound; });
        _size = static_cast<std::uint32_t>(end - _stack.begin());
    }

    HWY_INLINE void step(const Item& item) {
        if (((item.of[Host] | item.of[Guest]) & kTriangleBit) != 0) {
            const Role role = (item.of[Host] & kTriangleBit) != 0 ? Guest : Host;
            const ChildRef child = _meshes[role].child(item.of[role]);
            if (child > 0) return openNode(role, static_cast<std::uint32_t>(child), item);
            return queueLeaf(role, child, item.of[otherRole(role)] ^ kTriangleBit);
        }
        const std::array<ChildRef, 2> children{_meshes[Host].child(item.of[Host]),
                                               _meshes[Guest].child(item.of[Guest])};
        const Role role = sizeOf(Host, item.of[Host]) >= sizeOf(Guest, item.of[Guest]) ? Host : Guest;
        if (children[role] > 0) return openNode(role, static_cast<std::uint32_t>(children[role]), item);
        for (std::uint32_t offset = 0; offset < leafSize(children[role]); ++offset) {
            const std::uint32_t index = leafFirst(children[role]) + offset;
            if (children[otherRole(role)] < 0) {
                queueLeaf(otherRole(role), children[otherRole(role)], index);
            } else {
                OSGCOLLIDE_ASSERT(_size < _stack.size());
                _stack[_size] = item;
                _stack[_size++].of[role] = index | kTriangleBit;
            }
        }
    }

    HWY_INLINE void queueLeaf(Role role, ChildRef leaf, std::uint32_t otherIndex) {
        if (role == Host) return _pairs.appendLanesWith(firstLanes(leafSize(leaf)), leafFirst(leaf), otherIndex);
        _pairs.appendWithLanes(otherIndex, firstLanes(leafSize(leaf)), leafFirst(leaf));
    }

    /// Pushes the children that are within the limit, the nearest on top.
    HWY_NOINLINE void openNode(Role role, std::uint32_t nodeIndex, const Item& item) {
        const WideNode& node = _meshes[role].nodes[nodeIndex];
        const std::uint32_t other = item.of[otherRole(role)];
        std::array<float, kTreeWidth> bounds;
        if ((other & kTriangleBit) != 0) {
            _measure.triangle(role, nodeIndex, other ^ kTriangleBit, bounds.data());
        } else {
            _measure.boxes(role, nodeIndex, other, bounds.data());
        }
        const ChildKinds kinds = kindsOf(node);
        const LaneMask near = (kinds.nodes | kinds.leaves) & ~exceeding(bounds, _measure.limit());
        OSGCOLLIDE_ASSERT(_size + countOf(near) <= _stack.size());
        for (LaneMask left = near; left != 0; left &= left - 1) {
            const std::uint32_t lane = lowestLane(left);
            Item& pushed = _stack[_size + rankOf(bounds, lane, near)];
            pushed.bound = bounds[lane];
            pushed.of[role] = nodeIndex * kTreeWidth + lane;
            pushed.of[otherRole(role)] = other;
        }
        _size += countOf(near);
    }

    HWY_INLINE static LaneMask exceeding(const std::array<float, kTreeWidth>& values, float limit) {
        LaneMask mask = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes)
            mask |= bitsOf(load(&values[lane]) > all(limit)) << lane;
        return mask;
    }

    /// The lane's rank among those of `mask`, from the greatest value down.
    HWY_INLINE static std::uint32_t rankOf(const std::array<float, kTreeWidth>& values, std::uint32_t lane,
                                           LaneMask mask) {
        LaneMask equal = 0;
        for (std::uint32_t at = 0; at < kTreeWidth; at += kLanes)
            equal |= bitsOf(load(&values[at]) == all(values[lane])) << at;
        return countOf(mask & (exceeding(values, values[lane]) | (equal & firstLanes(lane))));
    }

    HWY_NOINLINE Walk testPairs() {
        _pairs.pad();
        const std::uint32_t count = std::exchange(_pairs.size, 0);
        for (std::uint32_t first = 0; first < count; first += kTreeWidth) {
            std::array<float, kTreeWidth> bounds;
            for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
                store(_measure.pairs(&_pairs.first[first + lane], &_pairs.second[first + lane]), &bounds[lane]);
            }
            LaneMask left = firstLanes(count - first);
            while ((left &= ~exceeding(bounds, _measure.limit())) != 0) {
                std::uint32_t nearest = lowestLane(left);
                for (LaneMask rest = left; (rest &= rest - 1) != 0;) {
                    nearest = bounds[lowestLane(rest)] < bounds[nearest] ? lowestLane(rest) : nearest;
                }
                left ^= 1U << nearest;
                _visitedAny = true;
                if (_measure.visit(_pairs.trianglesAt(first + nearest)) == Walk::Stop) return Walk::Stop;
            }
        }
        return Walk::Continue;
    }

    const std::array<MeshView, 2>& _meshes;
    Measure& _measure;
    bool _visitedAny = false; ///< Until then the limit may be far too high, and pairs are not left waiting.
    std::uint32_t _size = 0;
    /// It is emptied at kPairBatch, and one step adds at most a leaf against a leaf.
    WorkList<kPairBatch + kLargestLeaf * kLargestLeaf> _pairs;
    /// Above the items last sorted, it has the siblings along one path down each of the two trees.
    std::array<Item, kMostReordered + std::size_t{2} * kDeepestTree * kTreeWidth> _stack;
};

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
