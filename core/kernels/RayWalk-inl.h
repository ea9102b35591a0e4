// The depth-first walk, nearest child first, that rays and fans share.

#if defined(OSGCOLLIDE_RAY_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_RAY_WALK_INL
#undef OSGCOLLIDE_RAY_WALK_INL
#else
#define OSGCOLLIDE_RAY_WALK_INL
#endif

#include "core/kernels/RayTests-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// The children that a ray has yet to visit: at most the siblings along one path from the root. Below them are
/// kTreeWidth entries of no child, which no limit drops.
class RayStack {
public:
    static constexpr std::uint32_t kEmpty = kTreeWidth;

    HWY_INLINE void lay() {
        storeCopies(0x80000000U, reinterpret_cast<std::uint32_t*>(_keys.data()));
        storeCopies(0, reinterpret_cast<std::uint32_t*>(_children.data()));
    }

    HWY_INLINE ChildRef operator[](std::uint32_t position) const { return _children[position]; }
    HWY_INLINE KeyBits keyAt(std::uint32_t position) const { return _keys[position]; }

    HWY_INLINE void put(std::uint32_t position, KeyBits key, ChildRef child) {
        OSGCOLLIDE_ASSERT(position < kCapacity);
        _keys[position] = key;
        _children[position] = child;
    }

    /// Puts the children whose keys are not negative from `position` on, the nearest last. It may overwrite kTreeWidth
    /// entries. A key's lowest bits carry its lane through the sort, and are then cleared, which only lowers it.
    HWY_INLINE void putSorted(std::uint32_t position, const ChildKeys& keys,
                              const std::array<ChildRef, kTreeWidth>& children) {
        OSGCOLLIDE_ASSERT(position + kTreeWidth <= kCapacity);
        constexpr KeyBits kLaneBits = kTreeWidth - 1;
#if HWY_MAX_BYTES > 16
        // A bitonic network. Each step leaves the lesser of two partners in the higher lane.
        const IntTag tag;
        const hn::Repartition<std::int64_t, IntTag> pairTag;
        const auto laneBits = hn::Set(tag, kLaneBits);
        auto sorted = hn::Or(hn::AndNot(laneBits, hn::LoadU(tag, keys.data())), hn::Iota(tag, 0));
        const auto orderNeighbours = [&]() HWY_ATTR {
            const auto partners = hn::Shuffle2301(sorted);
            sorted = hn::OddEven(hn::Min(sorted, partners), hn::Max(sorted, partners));
        };
        const auto orderPairs = [&](const hn::Vec<IntTag>& partners) HWY_ATTR {
            sorted = hn::BitCast(tag, hn::OddEven(hn::BitCast(pairTag, hn::Min(sorted, partners)),
                                                  hn::BitCast(pairTag, hn::Max(sorted, partners))));
        };
        orderNeighbours();
        orderPairs(hn::Shuffle0123(sorted));
        orderNeighbours();
        const auto reversed = hn::Reverse(tag, sorted);
        sorted = hn::ConcatUpperLower(tag, hn::Min(sorted, reversed), hn::Max(sorted, reversed));
        orderPairs(hn::Shuffle1032(sorted));
        orderNeighbours();
        const auto lanes = hn::IndicesFromVec(tag, hn::And(sorted, laneBits));
        hn::StoreU(hn::AndNot(laneBits, sorted), tag, &_keys[position]);
        hn::StoreU(hn::TableLookupLanes(hn::LoadU(tag, children.data()), lanes), tag, &_children[position]);
#else
        ChildKeys sorted;
        std::uint32_t count = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
            sorted[count] = (keys[lane] & ~kLaneBits) | static_cast<KeyBits>(lane);
            count += keys[lane] >= 0 ? 1 : 0;
        }
        for (std::uint32_t entry = 0; entry < count; ++entry) {
            std::uint32_t farther = 0;
            for (std::uint32_t other = 0; other < count; ++other) farther += sorted[other] > sorted[entry] ? 1 : 0;
            put(position + farther, sorted[entry] & ~kLaneBits, children[sorted[entry] & kLaneBits]);
        }
#endif
    }

    /// Of the kTreeWidth entries below `size`, the highest that is within the limit, or else the lowest.
    HWY_INLINE std::uint32_t topWithin(std::uint32_t size, KeyBits limit) const {
        const IntTag tag;
        const std::uint32_t lowest = size - kTreeWidth;
        LaneMask beyond = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes)
            beyond |= bitsOf(tag, hn::LoadU(tag, &_keys[lowest + lane]) > hn::Set(tag, limit)) << lane;
        return lowest + 31 - static_cast<std::uint32_t>(std::countl_zero((beyond ^ firstLanes(kTreeWidth)) | 1U));
    }

private:
    static constexpr std::uint32_t kCapacity = kEmpty + kDeepestTree * (kTreeWidth - 1) + kTreeWidth;

    std::array<KeyBits, kCapacity> _keys;
    std::array<ChildRef, kCapacity> _children;
};

/// Calls `visit` with each leaf that the ray may enter within its limit, which `visit` may lower. The Ray
/// supplies `enter` and `limit`, as UnitRay does.
template <class Node, class Ray, class Visit>
HWY_INLINE Walk walkLeaves(const Node* nodes, ChildRef root, const Ray& ray, const Visit& visit) {
    RayStack stack;
    stack.put(0, std::numeric_limits<KeyBits>::min(), 0);
    std::uint32_t size = 1;
    for (ChildRef current = root; current != 0; current = stack[size]) {
        while (current > 0) {
            const Node& node = nodes[current];
            ChildKeys keys;
            const LaneMask entered = ray.enter(node, keys);
            if (entered == 0) break;
            const LaneMask others = entered & (entered - 1);
            if (others == 0) {
                current = node.children[lowestLane(entered)];
            } else if ((others & (others - 1)) == 0) {
                const std::uint32_t first = lowestLane(entered);
                const std::uint32_t second = lowestLane(others);
                const std::uint32_t swap = (first ^ second) & (0U - (keys[second] < keys[first] ? 1U : 0U));
                current = node.children[first ^ swap];
                stack.put(size++, keys[second ^ swap], node.children[second ^ swap]);
            } else {
                stack.putSorted(size, keys, node.children);
                size += countOf(entered) - 1;
                current = stack[size];
            }
        }
        if (current < 0 && visit(current) == Walk::Stop) return Walk::Stop;
        while (stack.keyAt(--size) > ray.limit()) {
        }
    }
    return Walk::Continue;
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
