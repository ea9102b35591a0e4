#include "osgcollide/world/Generations.h"

#include <algorithm>
#include <atomic>

namespace osgcollide {
namespace {

constexpr std::uint32_t kLongestRange = 1U << 20U;

} // namespace

std::uint32_t Generations::after(std::uint32_t previous) {
    std::size_t next = 0;
    if (previous != 0) {
        while (!_ranges[next].contains(previous)) ++next;
        if (_ranges[next++].contains(previous + 1)) return previous + 1;
    }
    static std::atomic<std::uint32_t> unreserved = 1;
    while (next == _ranges.size()) {
        const std::uint32_t size = _ranges.empty() ? 1 : std::min(2 * _ranges.back().size, kLongestRange);
        const Range range{unreserved.fetch_add(size), size};
        if (!range.contains(0)) _ranges.push_back(range); // 0 is the null id's
    }
    return _ranges[next].first;
}

bool Generations::owns(std::uint32_t generation) const {
    return std::any_of(_ranges.begin(), _ranges.end(), [&](const Range& range) { return range.contains(generation); });
}

} // namespace osgcollide
