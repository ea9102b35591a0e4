#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace osgcollide::core {

/// Sorts by an unsigned key, a byte at a time, skipping bits in which all keys agree. On the short keys sorted
/// here it is several times as fast as std::sort, whose comparisons are mispredicted.
template <class Item, class KeyOf>
void sortByKey(std::vector<Item>& items, std::vector<Item>& scratch, const KeyOf& keyOf) {
    constexpr std::size_t kFewestWorthIt = 48;
    if (items.size() < kFewestWorthIt) {
        std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return keyOf(a) < keyOf(b); });
        return;
    }
    const std::uint64_t firstKey = keyOf(items.front());
    std::uint64_t differing = 0;
    for (const Item& item : items) differing |= keyOf(item) ^ firstKey;

    scratch.resize(items.size());
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(std::uint64_t{0xff} << shift);
        const auto digitOf = [&](const Item& item) { return std::uint64_t{keyOf(item)} >> shift & 0xffU; };
        // Neighbours often share a digit, and would wait for each other's count. So the halves go side by side.
        const std::size_t half = items.size() / 2;
        const Item* const from = items.data();
        Item* const to = scratch.data();
        const auto forEach = [&, size = items.size()](const auto& visit) {
            for (std::size_t index = 0; index < half; ++index) {
                visit(from[index], 0);
                visit(from[half + index], 1);
            }
            if (size % 2 != 0) visit(from[size - 1], 1);
        };
        std::array<std::array<std::uint32_t, 2>, 256> starts{};
        forEach([&](const Item& item, int side) { ++starts[digitOf(item)][side]; });
        std::uint32_t total = 0;
        for (auto& [lower, upper] : starts) {
            total += std::exchange(lower, total);
            total += std::exchange(upper, total);
        }
        forEach([&](const Item& item, int side) { to[starts[digitOf(item)][side]++] = item; });
        items.swap(scratch);
    }
}

} // namespace osgcollide::core
