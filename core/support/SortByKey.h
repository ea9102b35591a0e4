#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace osgcollide::core {

/// Sorts by an unsigned key, a byte at a time, skipping bytes in which all keys agree. On the short keys sorted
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
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 0xffU) == 0) continue;
        const auto digitOf = [&](const Item& item) { return std::uint64_t{keyOf(item)} >> shift & 0xffU; };
        std::array<std::uint32_t, 256> starts{};
        for (const Item& item : items) ++starts[digitOf(item)];
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts) total += std::exchange(start, total);
        for (const Item& item : items) scratch[starts[digitOf(item)]++] = item;
        items.swap(scratch);
    }
}

} // namespace osgcollide::core
