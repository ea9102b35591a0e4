#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace osgcollide::core {

struct IdPair {
    std::uint32_t a;
    std::uint32_t b;

    auto operator<=>(const IdPair&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Boxes by column. Axis 0 is swept and axis 1 is cut into segments.
struct BoxColumns {
    static constexpr std::uint32_t kPadding = 8; ///< Boxes after each segment, which start at infinity on axis 0.

    std::array<std::vector<float>, 3> min;
    std::array<std::vector<float>, 3> max;
    std::vector<std::uint32_t> ids;
};

/// Appends the overlapping pairs among the boxes from `first` to `end`, which are sorted by their start on axis 0.
/// A pair is left to another segment if both boxes start before `segmentStart` on axis 1.
void sweepSegment(const BoxColumns& boxes, std::uint32_t first, std::uint32_t end, float segmentStart,
                  std::vector<IdPair>& pairs);

} // namespace osgcollide::core
