#include "core/broadphase/SweepAndPrune.h"

#include "core/support/SortByKey.h"
#include "core/support/Workers.h"

#include <bit>
#include <utility>

namespace osgcollide::core {
namespace {

constexpr std::size_t kFewestInSegment = 48;
constexpr std::size_t kMostSegments = 1024;
constexpr std::size_t kBoxesInRange = 1024;
constexpr double kSegmentWidthInBoxes = 3;
constexpr double kAxisHysteresis = 1.3;
constexpr std::size_t kMovesPerMember = 3;       ///< Beyond this, insertion sort is slower than sorting afresh.
constexpr std::uint32_t kCallsAfterFailure = 15; ///< That sort afresh before insertion sort is tried again.
/// Boxes with no width on an axis count as this share of their spread wide, which keeps the estimate finite.
constexpr double kLeastWidthInSpreads = 1e-6;
/// Keeps the divisor above zero when they have no spread either.
constexpr double kLeastWidth = 1e-300;

/// Rounding never reverses an order, so boxes that overlap in double still do in float.
float toFloat(double value) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

std::uint32_t orderedBits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ ((0U - (bits >> 31U)) | 0x80000000U);
}

double quantile(std::vector<double>& values, double share) {
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

} // namespace

/// Chooses the axes and the segments from a sample's quantiles, which a few huge or distant boxes do not sway.
void SweepAndPrune::plan(std::span<const Box> boxes) {
    const std::size_t sampleSize =
        std::min(_order.size(), std::clamp<std::size_t>(_order.size() / 48, 12, kMostSegments));
    const auto sample = [&](const auto& valueOf) -> std::vector<double>& {
        _sample.resize(sampleSize);
        for (std::size_t index = 0; index < sampleSize; ++index)
            _sample[index] = valueOf(boxes[_order[index * _order.size() / sampleSize].id]);
        return _sample;
    };
    std::array<double, 3> boxesAcross{};
    for (int axis = 0; axis < 3; ++axis) {
        const double size = quantile(sample([axis](const Box& box) { return box.sizes()[axis]; }), 0.5);
        _origin[axis] = quantile(sample([axis](const Box& box) { return box.min()[axis]; }), 0.125);
        const double spread = quantile(_sample, 0.875) - _origin[axis];
        boxesAcross[axis] = spread / (size + kLeastWidthInSpreads * spread + kLeastWidth);
    }
    for (const int rank : {1, 0, 1}) {
        if (boxesAcross[_axes[rank + 1]] > kAxisHysteresis * boxesAcross[_axes[rank]])
            std::swap(_axes[rank], _axes[rank + 1]);
    }

    const int cut = _axes[1];
    const auto bySize = static_cast<std::size_t>(boxesAcross[cut] / kSegmentWidthInBoxes);
    _segmentStarts.resize(
        std::bit_floor(std::clamp<std::size_t>(std::min(bySize, _order.size() / kFewestInSegment), 1, kMostSegments)));
    _segmentStarts[0] = -std::numeric_limits<float>::infinity();
    if (_segmentStarts.size() == 1) return;
    sample([cut](const Box& box) { return box.min()[cut]; });
    std::sort(_sample.begin(), _sample.end());
    for (std::size_t segment = 1; segment < _segmentStarts.size(); ++segment) {
        _segmentStarts[segment] = toFloat(_sample[segment * sampleSize / _segmentStarts.size()] - _origin[cut]);
    }
}

bool SweepAndPrune::insertionSort() {
    std::size_t moves = 0;
    for (std::size_t index = 1; index < _order.size(); ++index) {
        const Member member = _order[index];
        std::size_t at = index;
        for (; at > 0 && _order[at - 1].start > member.start; --at) _order[at] = _order[at - 1];
        _order[at] = member;
        moves += index - at;
        if (moves > kMovesPerMember * _order.size()) return false;
    }
    return true;
}

void SweepAndPrune::sortMembers() {
    if (_callsBeforeInsertionSort > 0) {
        --_callsBeforeInsertionSort;
    } else if (insertionSort()) {
        return;
    } else {
        _callsBeforeInsertionSort = kCallsAfterFailure;
    }
    sortByKey(_order, _sortScratch, [](const Member& member) { return orderedBits(member.start); });
}

std::uint16_t SweepAndPrune::segmentOf(float position) const {
    std::size_t segment = 0;
    for (std::size_t step = _segmentStarts.size() / 2; step != 0; step /= 2)
        segment += _segmentStarts[segment + step] <= position ? step : 0;
    return static_cast<std::uint16_t>(segment);
}

/// Deals the sorted boxes out to every segment that they reach. `_segmentEnds` comes in as each segment's count.
void SweepAndPrune::fillSegments() {
    std::uint32_t total = 0;
    for (std::uint32_t& end : _segmentEnds) total += std::exchange(end, total) + BoxColumns::kPadding;
    for (int axis = 0; axis < 3; ++axis) {
        _columns.min[axis].resize(total);
        _columns.max[axis].resize(total);
    }
    _columns.ids.resize(total);
    for (const Member& member : _order) {
        const FloatBox& box = _floatBoxes[member.id];
        for (std::uint32_t segment = box.segments.first; segment <= box.segments.last; ++segment) {
            const std::uint32_t at = _segmentEnds[segment]++;
            for (int axis = 0; axis < 3; ++axis) {
                _columns.min[axis][at] = box.min[axis];
                _columns.max[axis][at] = box.max[axis];
            }
            _columns.ids[at] = member.id;
        }
    }
    for (const std::uint32_t end : _segmentEnds)
        std::fill_n(&_columns.min[0][end], BoxColumns::kPadding, std::numeric_limits<float>::infinity());
}

void SweepAndPrune::findPairs(std::span<const Box> boxes, std::vector<IdPair>& pairs) {
    if (_order.size() < 2) return;
    plan(boxes);
    _floatBoxes.resize(boxes.size());
    _segmentEnds.assign(_segmentStarts.size(), 0);
    Workers::current().forRanges(size(), kBoxesInRange, [&](std::size_t begin, std::size_t end) {
        for (const std::uint32_t id : ids().subspan(begin, end - begin)) {
            FloatBox& box = _floatBoxes[id];
            for (int rank = 0; rank < 3; ++rank) {
                const int axis = _axes[rank];
                box.min[rank] = toFloat(boxes[id].min()[axis] - _origin[axis]);
                box.max[rank] = toFloat(boxes[id].max()[axis] - _origin[axis]);
            }
            box.segments = {segmentOf(box.min[1]), segmentOf(box.max[1])};
        }
    });
    for (Member& member : _order) {
        const FloatBox& box = _floatBoxes[member.id];
        member.start = box.min[0];
        for (std::uint32_t segment = box.segments.first; segment <= box.segments.last; ++segment)
            ++_segmentEnds[segment];
    }
    sortMembers();
    fillSegments();
    std::uint32_t first = 0;
    for (std::size_t segment = 0; segment < _segmentEnds.size(); ++segment) {
        sweepSegment(_columns, first, _segmentEnds[segment], _segmentStarts[segment], pairs);
        first = _segmentEnds[segment] + BoxColumns::kPadding;
    }
}

} // namespace osgcollide::core
