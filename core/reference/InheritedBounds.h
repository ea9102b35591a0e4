// Two children together repeat their parent's six bounds, so the pair needs six new numbers, and a flag for each that
// says whose it is (Wang Xiaorong, 2007).
#pragma once

#include "core/reference/Layout.h"

namespace osgcollide::core::reference {

#pragma pack(push, 1)
/// The new minima of a pair of children, or their new maxima.
struct NewBounds {
    float x, y, z;
    std::uint8_t ofSecond; ///< A bit for each axis.

    static std::array<NewBounds, 2> of(const Eigen::AlignedBox3f& first, const Eigen::AlignedBox3f& second) {
        const auto pack = [](const Vec3f& inner, const Vec3f& firsts) {
            const auto bit = [&](int axis) { return inner[axis] == firsts[axis] ? 0 : 1 << axis; };
            return NewBounds{inner.x(), inner.y(), inner.z(), static_cast<std::uint8_t>(bit(0) | bit(1) | bit(2))};
        };
        return {pack(first.min().cwiseMax(second.min()), first.min()),
                pack(first.max().cwiseMin(second.max()), first.max())};
    }

    static void decode(const NewBounds& minima, const NewBounds& maxima, const Box& parent,
                       Layout::Children& children) {
        children[0].box = children[1].box = parent;
        const Vec3 low(float{minima.x}, float{minima.y}, float{minima.z});
        const Vec3 high(float{maxima.x}, float{maxima.y}, float{maxima.z});
        for (int axis = 0; axis < 3; ++axis) {
            children[minima.ofSecond >> axis & 1].box.min()[axis] = low[axis];
            children[maxima.ofSecond >> axis & 1].box.max()[axis] = high[axis];
        }
    }
};
#pragma pack(pop)

} // namespace osgcollide::core::reference
