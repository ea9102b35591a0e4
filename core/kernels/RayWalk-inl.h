// The depth-first walk, nearest child first, that rays and fans share.

#if defined(OSGCOLLIDE_RAY_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_RAY_WALK_INL
#undef OSGCOLLIDE_RAY_WALK_INL
#else
#define OSGCOLLIDE_RAY_WALK_INL
#endif

#include "core/kernels/RayTests-inl.h"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

HWY_INLINE void prefetchNode(const WideNode& node) {
    for (std::size_t line = 0; line < sizeof(WideNode); line += 64)
        hwy::Prefetch(reinterpret_cast<const char*>(&node) + line);
}

HWY_INLINE void prefetchFaces(const MeshView& mesh, ChildRef leaf) {
    hwy::Prefetch(mesh.faces + leafFirst(leaf));
    hwy::Prefetch(&mesh.faces[leafFirst(leaf) + leafSize(leaf) - 1].back());
}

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

    /// A key above a child, so that entries sort by their keys.
    using Entry = std::int64_t;
    HWY_INLINE static Entry entryOf(KeyBits key, ChildRef child) {
        return Entry{key} << 32U | static_cast<std::uint32_t>(child);
    }

    HWY_INLINE void put(std::uint32_t position, Entry entry) {
        OSGCOLLIDE_ASSERT(position < kCapacity);
        _keys[position] = static_cast<KeyBits>(entry >> 32U);
        _children[position] = static_cast<ChildRef>(entry);
    }

    /// Puts the children in `entered` from `position` on, the nearest last. It may overwrite kTreeWidth
    /// entries. A key's lowest bits carry its lane through the sort, and are then cleared, which only lowers it.
    HWY_INLINE void putSorted(std::uint32_t position, LaneMask entered, const ChildKeys& keys,
                              const std::array<ChildRef, kTreeWidth>& children) {
        OSGCOLLIDE_ASSERT(position + kTreeWidth <= kCapacity);
        constexpr KeyBits kLaneBits = kTreeWidth - 1;
#if HWY_MAX_BYTES > 16
        // A bitonic network. Each step leaves the lesser of two partners in the higher lane.
        const IntTag tag;
        const hn::Repartition<std::int64_t, IntTag> pairTag;
        const auto laneBits = hn::Set(tag, kLaneBits);
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(entered)};
        const auto tagged = hn::Or(hn::AndNot(laneBits, hn::LoadU(tag, keys.data())), hn::Iota(tag, 0));
        auto sorted = hn::IfThenElse(hn::LoadMaskBits(tag, bits.data()), tagged, hn::Set(tag, -1));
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
            count += entered >> lane & 1U;
        }
        for (std::uint32_t entry = 0; entry < count; ++entry) {
            std::uint32_t farther = 0;
            for (std::uint32_t other = 0; other < count; ++other) farther += sorted[other] > sorted[entry] ? 1 : 0;
            put(position + farther, entryOf(sorted[entry] & ~kLaneBits, children[sorted[entry] & kLaneBits]));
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

/// Calls `visit` with each leaf that the ray may enter within its limit, and perhaps a few beyond it. `visit` may lower
/// the limit. The Ray supplies `enter` and `limit`, as UnitRay does.
template <class Node, class Ray, class Visit>
HWY_INLINE Walk walkLeaves(const Node* nodes, ChildRef root, const Ray& ray, const Visit& visit) {
    RayStack stack;
    stack.lay();
    std::uint32_t size = RayStack::kEmpty;
    for (ChildRef current = root; current != 0; current = stack[size]) {
        while (current > 0) {
            const Node& node = nodes[current];
            ChildKeys keys;
            const LaneMask entered = ray.enter(node, keys);
            if (entered == 0) break;
            // Up to three children are ordered sooner as integers than by the network.
            const auto entry = [&](LaneMask lanes) HWY_ATTR {
                return RayStack::entryOf(keys[lowestLane(lanes)], node.children[lowestLane(lanes)]);
            };
            const LaneMask fromSecond = entered & (entered - 1);
            const LaneMask fromThird = fromSecond & (fromSecond - 1);
            if (fromSecond == 0) {
                current = node.children[lowestLane(entered)];
            } else if (fromThird == 0) {
                const RayStack::Entry a = entry(entered);
                const RayStack::Entry b = entry(fromSecond);
                const RayStack::Entry nearest = std::min(a, b);
                stack.put(size++, a ^ b ^ nearest);
                current = static_cast<ChildRef>(nearest);
            } else if ((fromThird & (fromThird - 1)) == 0) {
                const RayStack::Entry a = entry(entered);
                const RayStack::Entry b = entry(fromSecond);
                const RayStack::Entry c = entry(fromThird);
                const RayStack::Entry nearest = std::min(std::min(a, b), c);
                const RayStack::Entry farthest = std::max(std::max(a, b), c);
                stack.put(size++, farthest);
                stack.put(size++, a ^ b ^ c ^ nearest ^ farthest);
                current = static_cast<ChildRef>(nearest);
            } else {
                stack.putSorted(size, entered, keys, node.children);
                size += countOf(entered) - 1;
                current = stack[size];
            }
        }
        if (current < 0 && visit(current) == Walk::Stop) return Walk::Stop;
        if (stack.keyAt(--size) > ray.limit()) size = stack.topWithin(size, ray.limit());
    }
    return Walk::Continue;
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
