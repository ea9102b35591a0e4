// The inner loop of sweep-and-prune. With the AABBs sorted by their start on axis 0, each is tested against those that
// follow, eight at a time, until one starts beyond its end. The padding after a segment stops that loop without a test
// of the count.

#include "core/kernels/SegmentSweep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/SegmentSweep.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/Lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

void sweepSegmentKernel(const BoxColumns& boxes, std::uint32_t first, std::uint32_t end, float segmentStart,
                        std::vector<IdPair>& pairs) {
    const std::array<const float*, 3> low{boxes.min[0].data(), boxes.min[1].data(), boxes.min[2].data()};
    const std::array<const float*, 3> high{boxes.max[0].data(), boxes.max[1].data(), boxes.max[2].data()};
    for (std::uint32_t box = first; box < end; ++box) {
        const Points ownHigh{all(high[0][box]), all(high[1][box]), all(high[2][box])};
        const Floats ownLow1 = all(low[1][box]);
        const Floats ownLow2 = all(low[2][box]);
        std::uint32_t next = box + 1;
        do {
            LaneMask hits = 0;
            for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
                const std::uint32_t at = next + lane;
                const Floats latestStart1 = hn::Max(load(low[1] + at), ownLow1);
                const Mask on1 =
                    hn::And(latestStart1 <= hn::Min(load(high[1] + at), ownHigh.y), latestStart1 >= all(segmentStart));
                const Mask on2 = hn::Max(load(low[2] + at), ownLow2) <= hn::Min(load(high[2] + at), ownHigh.z);
                hits |= bitsOf(hn::And(load(low[0] + at) <= ownHigh.x, hn::And(on1, on2))) << lane;
            }
            for (; hits != 0; hits &= hits - 1) pairs.push_back({boxes.ids[box], boxes.ids[next + lowestLane(hits)]});
            next += kTreeWidth;
        } while (low[0][next - 1] <= high[0][box]);
    }
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(sweepSegmentKernel);

void sweepSegment(const BoxColumns& boxes, std::uint32_t first, std::uint32_t end, float segmentStart,
                  std::vector<IdPair>& pairs) {
    HWY_DYNAMIC_DISPATCH(sweepSegmentKernel)(boxes, first, end, segmentStart, pairs);
}

} // namespace osgcollide::core
#endif
