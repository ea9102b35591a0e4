#pragma once

// Keys and hashes for matching corners by position, and edges and faces by their matched corners.

#include "core/mesh/WideTree.h"
#include "core/support/Numbering.h"

namespace osgcollide::core {

inline std::uint64_t hashOfPoint(const Vec3& point) {
    std::uint64_t hash = 0;
    // Adding zero turns -0 into 0.
    for (const double coordinate : point) hash = mixedBits(hash + std::bit_cast<std::uint64_t>(coordinate + 0.0));
    return hash;
}

/// The same for either direction.
constexpr std::uint64_t keyOfEdge(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{std::min(from, to)} << 32U | std::max(from, to);
}

constexpr std::array<std::uint32_t, 2> endsOfEdge(std::uint64_t key) {
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)};
}

constexpr std::uint64_t hashOfFace(const Face& sorted) {
    return mixedBits(mixedBits(keyOfEdge(sorted[0], sorted[1])) + sorted[2]);
}

} // namespace osgcollide::core
