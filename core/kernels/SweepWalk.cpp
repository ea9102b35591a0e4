// The measure with which NearestWalker culls for continuous collision detection (CCD): a lower bound of the time of
// impact, from the swept separating-axis test that geometry/TimeWindow.h explains. The motion is taken as straight, and
// its chord deviation is added to the maps' slack, so the bound holds for the true, curved motion too.

#include "core/kernels/SweepWalk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/SweepWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/NearestWalk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// A TimeWindow in each lane.
struct Window {
    Floats opens = zero();
    Floats closes = all(1);

    HWY_INLINE Window() {} // NOLINT(modernize-use-equals-default): a defaulted one would lack the target

    HWY_INLINE void narrow(Floats startGap, Floats endGap) {
        const Mask startsApart = startGap > all(kFloatUnderflow);
        const Mask endsApart = endGap > all(kFloatUnderflow);
        const Floats crossing = hn::Abs(startGap) / (hn::Abs(startGap) + hn::Abs(endGap) + all(kFloatUnderflow));
        opens = hn::Max(opens, hn::IfThenElseZero(startsApart, hn::IfThenElse(endsApart, all(kNever), crossing)));
        closes = hn::Min(closes, hn::IfThenElse(hn::AndNot(startsApart, endsApart), crossing, all(1)));
    }

    HWY_INLINE void narrow(const Projections& fixed, const Projections& start, const Projections& end, Floats slack) {
        const Floats high = fixed.high + slack;
        const Floats low = fixed.low - slack;
        narrow(start.low - high, end.low - high);
        narrow(low - start.high, low - end.high);
    }

    /// On the three coordinate axes.
    HWY_INLINE void narrow(const Boxes& fixed, const Boxes& start, const Boxes& end) {
        const Points startOffset = start.centre - fixed.centre;
        const Points endOffset = end.centre - fixed.centre;
        const Points startReach = start.half + fixed.half;
        const Points endReach = end.half + fixed.half;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            narrow(startOffset[axis] - startReach[axis], endOffset[axis] - endReach[axis]);
            narrow(hn::Neg(startOffset[axis]) - startReach[axis], hn::Neg(endOffset[axis]) - endReach[axis]);
        }
    }

    HWY_INLINE Floats earliest() const {
        return hn::IfThenElse(opens > closes + all(kTimeRounding), all(kNever), opens);
    }

    static constexpr float kNever = 4;
    /// A crossing is at most 1 and takes three operations, so two differ by at most 6 u. This is 17 u.
    static constexpr float kTimeRounding = 1e-6F;
};

class SweepMeasure {
public:
    SweepMeasure(const StraightSweep& sweep, const std::array<MeshView, 2>& meshes, const double& limit,
                 FunctionRef<Walk(const LeafOrderPair&)> visit)
        : _meshes(meshes), _limit(limit), _visit(visit) {
        const UnitPoses start(*sweep.meshes[Host], *sweep.meshes[Guest], sweep.guestToHost[0]);
        const UnitPoses end(*sweep.meshes[Host], *sweep.meshes[Guest], sweep.guestToHost[1]);
        for (const Role role : {Host, Guest}) {
            const double chordDeviation = sweep.chordDeviation[role] * static_cast<double>(meshes[role].frame.scale);
            Ends& ends = _into[role];
            ends = {UnitMap::from(start.into[role], start.error[role] + chordDeviation),
                    UnitMap::from(end.into[role], end.error[role] + chordDeviation)};
            if (ends.start.isBlind() || ends.end.isBlind()) ends.start = ends.end = UnitMap::blind();
            ends.start.slack = ends.end.slack = std::max(ends.start.slack, ends.end.slack);
        }
        _guestSize = static_cast<float>(std::clamp(start.into[Host].linear.norm() / std::sqrt(3.0), 1e-30, 1e30));
    }

    HWY_INLINE float sizeOf(Role role) const { return role == Host ? 1 : _guestSize; }
    HWY_INLINE float limit() const { return static_cast<float>(std::min(_limit, 1.0)) + Window::kTimeRounding; }
    HWY_INLINE Walk visit(const LeafOrderPair& indices) const { return _visit(indices); }

    HWY_INLINE void boxes(Role role, std::uint32_t node, ChildIndex otherChild, float* bounds) const {
        const Boxes other = childBox(_meshes[otherRole(role)].nodes, otherChild);
        const Ends& here = _into[role];
        const Ends& there = _into[otherRole(role)];
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes children = childBoxes(_meshes[role].nodes[node], lane, zero());
            Window window;
            window.narrow(children, mapped(here.start, other), mapped(here.end, other));
            window.narrow(other, mapped(there.start, children), mapped(there.end, children));
            store(window.earliest(), bounds + lane);
        }
    }

    HWY_INLINE void triangle(Role role, std::uint32_t node, std::uint32_t index, float* bounds) const {
        const Moving other = moving(role, _meshes[otherRole(role)].triangle(index));
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes children = childBoxes(_meshes[role].nodes[node], lane, zero());
            Window window;
            window.narrow(children, other.boundsOf(other.start), other.boundsOf(other.end));
            other.narrowOnOwnAxes(window, children);
            store(window.earliest(), bounds + lane);
        }
    }

    HWY_INLINE Floats pairs(const std::uint32_t* hostIndices, const std::uint32_t* guestIndices) const {
        const Triangles fixed = _meshes[Host].triangles(hostIndices);
        const Moving other = moving(Host, _meshes[Guest].triangles(guestIndices));
        Window window;
        other.narrowOn(fixed.normal(), window, fixed);
        other.narrowOn(other.start.normal(), window, fixed);
        window.narrow(other.boundsOf(fixed), other.boundsOf(other.start), other.boundsOf(other.end));
        for (int i = 0; i < 3 && !hn::AllTrue(FloatTag(), window.earliest() > all(limit())); ++i) {
            for (int j = 0; j < 3; ++j) other.narrowOn(cross(fixed.edge(i), other.start.edge(j)), window, fixed);
        }
        return window.earliest();
    }

private:
    struct Ends {
        UnitMap start, end;
    };

    struct Moving {
        Triangles start, end;
        Floats slack;

        HWY_INLINE Boxes boundsOf(const Triangles& triangles) const {
            const Floats half = all(0.5F);
            return {(triangles.lowest() + triangles.highest()) * half,
                    mulAdd(triangles.highest() - triangles.lowest(), half, {slack, slack, slack})};
        }

        template <class Shape>
        HWY_INLINE void narrowOn(const Points& axis, Window& window, const Shape& fixed) const {
            window.narrow(projectionOf(fixed, axis), projectionOf(start, axis), projectionOf(end, axis),
                          slack * sum(abs(axis)));
        }

        /// On the normal, and on the sides of the prism that the triangle sweeps.
        HWY_INLINE void narrowOnOwnAxes(Window& window, const Boxes& fixed) const {
            const Points normal = start.normal();
            narrowOn(normal, window, fixed);
            for (int i = 0; i < 3; ++i) narrowOn(cross(start.edge(i), end[i] - start[i]), window, fixed);
        }
    };

    HWY_INLINE Moving moving(Role into, const Triangles& triangles) const {
        return {mapped(_into[into].start, triangles), mapped(_into[into].end, triangles), all(_into[into].start.slack)};
    }

    const std::array<MeshView, 2>& _meshes;
    const double& _limit;
    FunctionRef<Walk(const LeafOrderPair&)> _visit;
    std::array<Ends, 2> _into;
    float _guestSize = 1;
};

Walk walkSweptPairsKernel(const StraightSweep& sweep, const double& limit,
                          FunctionRef<Walk(const LeafOrderPair&)> visit) {
    const std::array<MeshView, 2> meshes{MeshView(*sweep.meshes[Host]), MeshView(*sweep.meshes[Guest])};
    SweepMeasure measure(sweep, meshes, limit, visit);
    return NearestWalker(meshes, measure).run();
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkSweptPairsKernel);

Walk wide::walkSweptPairs(const StraightSweep& sweep, const double& limit,
                          FunctionRef<Walk(const LeafOrderPair&)> visit) {
    return HWY_DYNAMIC_DISPATCH(walkSweptPairsKernel)(sweep, limit, visit);
}

} // namespace osgcollide::core
#endif
