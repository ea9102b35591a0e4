#pragma once

#include <array>
#include <cstdint>

namespace osgcollide::core {

/// A bit for each of 8 lanes.
using LaneMask = std::uint32_t;

/// For each mask, its set lanes in rising order. Survivors are appended through it without branches.
alignas(64) inline constexpr auto kLanesOfMask = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (LaneMask mask = 0; mask < 256; ++mask) {
        std::size_t count = 0;
        for (std::uint8_t lane = 0; lane < 8; ++lane) {
            if ((mask >> lane & 1U) != 0) table[mask][count++] = lane;
        }
    }
    return table;
}();

constexpr LaneMask firstLanes(std::uint32_t count) {
    return count >= 8 ? 0xffU : (1U << count) - 1;
}

} // namespace osgcollide::core
