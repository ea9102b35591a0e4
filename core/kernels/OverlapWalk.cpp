// The tests with which OverlapWalker finds the triangles that meet. Two triangles take a float filter, and the exact
// test if that is unsure.

#include "core/kernels/OverlapWalk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/OverlapWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/OverlapWalk-inl.h"
#include "core/kernels/TriangleFilter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

template <class IdFilter>
class MeetingTests {
public:
    MeetingTests(const MeshPair& pair, const UnitPoses& poses, const IdFilter& ids,
                 FunctionRef<Walk(const LeafOrderPair&)> visit)
        : _into{poses.mapInto(Host), poses.mapInto(Guest)}, _pair(pair), _ids(ids), _visit(visit) {}

    HWY_INLINE float slack(Role role) const { return _into[role].slack; }
    HWY_INLINE Boxes into(Role role, const Boxes& boxes) const { return mapped(_into[role], boxes); }
    HWY_INLINE static Floats gap(Role /*role*/, const Boxes& a, const Boxes& b) { return largest(gapsBetween(a, b)); }
    HWY_INLINE Floats slabGap(Role role, const Slabs& own, const Slabs& other) const {
        return own.gapTo(other, _into[role]);
    }
    template <class Table>
    HWY_INLINE void project(Role role, const Triangles& triangles, Table& projections, std::uint32_t index) const {
        projections.set(index, mapped(_into[role], triangles));
    }

    HWY_INLINE Walk pairs(const TrianglePairs& pairs) const {
        const Verdicts verdicts = judge(pairs.host.vertexAndEdges(pairs.inHost),
                                        pairs.guest.vertexAndEdges(pairs.inGuest), _into[Host], pairs.lanes);
        for (LaneMask left = verdicts.meet | verdicts.unsure; left != 0; left &= left - 1) {
            const std::uint32_t lane = lowestLane(left);
            const LeafOrderPair indices = pairs.at(lane);
            if (_ids.wants(indices) && ((verdicts.meet >> lane & 1U) != 0 || _pair.meet(indices)) &&
                _visit(indices) == Walk::Stop)
                return Walk::Stop;
        }
        return Walk::Continue;
    }

private:
    std::array<UnitMap, 2> _into;
    const MeshPair& _pair;
    IdFilter _ids;
    FunctionRef<Walk(const LeafOrderPair&)> _visit;
};

Walk walkOverlapsKernel(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                        const Portion& portion) {
    const UnitPoses poses(pair);
    MeetingTests tests(pair, poses, AllIds(), visit);
    return OverlapWalker(pair.mesh(Host), pair.mesh(Guest), poses, tests).run(expect, portion);
}

Walk walkCountedOverlapsKernel(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                               TestCounts& counts) {
    const UnitPoses poses(pair);
    MeetingTests tests(pair, poses, AllIds(), visit);
    OverlapWalker<MeetingTests<AllIds>, AllIds, true> walker(pair.mesh(Host), pair.mesh(Guest), poses, tests);
    const Walk result = walker.run(expect);
    counts += walker.counts();
    return result;
}

void walkLowOverlapsKernel(const MeshPair& pair, const TriangleIdPair& limit,
                           FunctionRef<Walk(const LeafOrderPair&)> visit) {
    const LowIds ids = LowIds::below(limit, pair);
    const UnitPoses poses(pair);
    MeetingTests tests(pair, poses, ids, visit);
    OverlapWalker(pair.mesh(Host), pair.mesh(Guest), poses, tests, ids).run(Expect::FirstPair);
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkOverlapsKernel);
HWY_EXPORT(walkLowOverlapsKernel);
HWY_EXPORT(walkCountedOverlapsKernel);

void wide::walkLowOverlaps(const MeshPair& pair, const TriangleIdPair& limit,
                           FunctionRef<Walk(const LeafOrderPair&)> visit) {
    HWY_DYNAMIC_DISPATCH(walkLowOverlapsKernel)(pair, limit, visit);
}

Walk wide::walkCountedOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                               TestCounts& counts) {
    return HWY_DYNAMIC_DISPATCH(walkCountedOverlapsKernel)(pair, expect, visit, counts);
}

Walk wide::walkOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                        const Portion& portion) {
    return HWY_DYNAMIC_DISPATCH(walkOverlapsKernel)(pair, expect, visit, portion);
}

} // namespace osgcollide::core
#endif
