// The measures with which NearestWalker finds the minimum distance of two meshes. The gap between two shapes'
// projections on any unit axis is a lower bound of their distance. The measures try the boxes' axes, the triangles'
// normals and an approximate closest direction, and subtract the slack that UnitMap.h derives.

#include "core/kernels/DistanceWalk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/DistanceWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/ClosestDirection-inl.h"
#include "core/kernels/NearestWalk-inl.h"
#include "core/kernels/Slabs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// Keeps a Measure's float limit in step with the caller's: a bound b stands for the distance base + b * unit.
class DistanceLimit {
public:
    DistanceLimit(const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit) : _exact(limit), _visit(visit) {}

    float limit() const { return _limit; }
    Walk visit(const LeafOrderPair& indices) {
        const Walk next = _visit(indices);
        update();
        return next;
    }

protected:
    void setScale(double base, double unit) {
        _base = base;
        _unit = unit;
        update();
    }

private:
    void update() { _limit = static_cast<float>(std::min((_exact * (1 + kLengthRounding) - _base) / _unit, 1e30)); }

    const double& _exact;
    FunctionRef<Walk(const LeafOrderPair&)> _visit;
    double _base = 0;
    double _unit = 1;
    float _limit = 0;
};

/// Each tree's unit coordinates are weighted by axis, so that lengths in them never exceed lengths in the world.
class NearMeasure : public DistanceLimit {
public:
    NearMeasure(const DistanceLimit& limit, const MeshPair& pair, const std::array<MeshView, 2>& meshes,
                const UnitPoses& poses, const std::array<Mat3, 2>& unitToWorld, double unit)
        : DistanceLimit(limit),
          _meshes(meshes), _details{DetailView(pair.mesh(Host).detail()), DetailView(pair.mesh(Guest).detail())} {
        setScale(0, unit);
        for (const Role role : {Host, Guest}) {
            const Vec3 weights = lengthWeights(unitToWorld[role]) / unit;
            const Affine weighted = Affine{weights.asDiagonal(), Vec3::Zero()} * poses.into[role];
            _weights[role] = weights.cast<float>();
            _into[role] = UnitMap::from(weighted, poses.error[role] * weights.maxCoeff());
            _sizes[role] = static_cast<float>(unitToWorld[role].norm() / unit);
        }
    }

    HWY_INLINE float sizeOf(Role role) const { return _sizes[role]; }

    HWY_INLINE void boxes(Role role, std::uint32_t node, ChildIndex otherChild, float* bounds) const {
        const Role there = otherRole(role);
        const Slabs other = _details[there].child(otherChild, childBox(_meshes[there].nodes, otherChild));
        const Boxes otherHere = mapped(_into[role], other);
        const Boxes otherThere = weighted(there, other);
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Slabs children = childrenOf(role, node, lane);
            const Boxes here = weighted(role, children);
            const Floats squared = hn::Max(squaredGap(gapsBetween(here, otherHere)),
                                           squaredGap(gapsBetween(mapped(_into[there], children), otherThere)));
            const Points line = otherHere.centre - here.centre;
            const Floats lineSquared = dotAdd(line, line, all(kTinySquare));
            const Floats radii = children.reach(line * all(_weights[role])) +
                                 other.reach(pulledBack(_into[role], here.centre - otherHere.centre));
            const Floats alongLine = (lineSquared - radii) / hn::Sqrt(lineSquared) - all(2 * _into[role].slack);
            // Among boxes that overlap, the bound goes below zero to rank the deepest first.
            const Floats faces = hn::IfThenElse(squared > zero(), hn::Sqrt(squared), alongLine);
            store(hn::Max(faces, alongLine), bounds + lane);
        }
    }

    HWY_INLINE void triangle(Role role, std::uint32_t node, std::uint32_t index, float* bounds) const {
        const Triangles other = mapped(_into[role], _meshes[otherRole(role)].triangle(index));
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Slabs children = childrenOf(role, node, lane);
            const Boxes boxes = weighted(role, children);
            const Points gaps = max(other.lowest() - boxes.centre, boxes.centre - other.highest()) - boxes.half;
            const Points toward = directionToEdges(other, boxes.centre);
            const Floats alongLine = projectionOf(other, toward).low - dot(boxes.centre, toward) -
                                     children.reach(toward * all(_weights[role]));
            const Floats gap = max3(hn::Sqrt(squaredGap(gaps)), gapAlong(other.normal(), other, boxes),
                                    alongLine / hn::Sqrt(dotAdd(toward, toward, all(kTinySquare))));
            store(gap - all(2 * _into[role].slack), bounds + lane);
        }
    }

    HWY_INLINE Floats pairs(const std::uint32_t* hostIndices, const std::uint32_t* guestIndices) const {
        const Points weights = all(_weights[Host]);
        const Triangles unweighted = _meshes[Host].triangles(hostIndices);
        const Triangles p{unweighted.a * weights, unweighted.b * weights, unweighted.c * weights};
        const Triangles q = mapped(_into[Host], _meshes[Guest].triangles(guestIndices));
        const Floats slack = all(2 * _into[Host].slack);
        const Floats rough = max3(gapAlong((q.a + q.b + q.c) - (p.a + p.b + p.c), p, q), gapAlong(p.normal(), p, q),
                                  gapAlong(q.normal(), p, q)) -
                             slack;
        if (hn::AllTrue(FloatTag(), rough > all(limit()))) return rough;
        return hn::Max(rough, gapAlong(directionBetweenEdges(p, q), p, q) - slack);
    }

private:
    HWY_INLINE Slabs childrenOf(Role role, std::uint32_t node, std::uint32_t lane) const {
        return _details[role].children(node, lane, childBoxes(_meshes[role].nodes[node], lane, zero()));
    }
    HWY_INLINE Boxes weighted(Role role, const Boxes& boxes) const {
        const Points weights = all(_weights[role]);
        return {boxes.centre * weights, boxes.half * weights};
    }
    HWY_INLINE static Floats squaredGap(const Points& gaps) {
        const Points apart = max(gaps, {zero(), zero(), zero()});
        return dot(apart, apart);
    }

    const std::array<MeshView, 2>& _meshes;
    std::array<DetailView, 2> _details;
    std::array<Vec3f, 2> _weights;
    std::array<UnitMap, 2> _into;
    std::array<float, 2> _sizes{};
};

/// For meshes so far apart that a float could not tell their triangles' distances from one another. It measures
/// along the line between their centres only, and leaves that line's length out of the float.
class FarMeasure : public DistanceLimit {
public:
    FarMeasure(const DistanceLimit& limit, const std::array<MeshView, 2>& meshes, const Vec3& line, double lineError,
               const std::array<Mat3, 2>& unitToWorld, double unit)
        : DistanceLimit(limit), _meshes(meshes) {
        setScale(line.norm() - lineError - kProjectionRounding * unit, unit);
        for (const Role role : {Host, Guest}) {
            const Vec3 away = (role == Host ? -line : line).normalized();
            _away[role] = (unitToWorld[role].transpose() * away / unit).cast<float>();
        }
    }

    HWY_INLINE float sizeOf(Role role) const { return _away[role].norm(); }

    HWY_INLINE void boxes(Role role, std::uint32_t node, ChildIndex other, float* bounds) const {
        const Role there = otherRole(role);
        addChildren(role, node, projectionOf(childBox(_meshes[there].nodes, other), all(_away[there])).low, bounds);
    }
    HWY_INLINE void triangle(Role role, std::uint32_t node, std::uint32_t index, float* bounds) const {
        const Role there = otherRole(role);
        addChildren(role, node, projectionOf(_meshes[there].triangle(index), all(_away[there])).low, bounds);
    }
    HWY_INLINE Floats pairs(const std::uint32_t* hostIndices, const std::uint32_t* guestIndices) const {
        return projectionOf(_meshes[Host].triangles(hostIndices), all(_away[Host])).low +
               projectionOf(_meshes[Guest].triangles(guestIndices), all(_away[Guest])).low;
    }

private:
    /// Each of two projections errs by at most 25 u of a unit coordinate, times up to 3 for the axis's components, as
    /// in UnitMap.h. That is 150 u, rounded up.
    static constexpr double kProjectionRounding = 256 * kFloatRounding;

    HWY_INLINE void addChildren(Role role, std::uint32_t node, Floats other, float* bounds) const {
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            store(other + projectionOf(childBoxes(_meshes[role].nodes[node], lane, zero()), all(_away[role])).low,
                  bounds + lane);
        }
    }

    const std::array<MeshView, 2>& _meshes;
    std::array<Vec3f, 2> _away;
};

Walk walkNearPairsKernel(const MeshPair& pair, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    constexpr double kFarInUnits = 300; // where the two measures' errors are about equal
    const std::array<MeshView, 2> meshes{MeshView(pair.mesh(Host)), MeshView(pair.mesh(Guest))};
    const UnitPoses poses(pair);
    const Mat3 hostToWorld = pair.hostToWorld().linear / static_cast<double>(meshes[Host].frame.scale);
    const std::array<Mat3, 2> unitToWorld{hostToWorld, hostToWorld * poses.into[Host].linear};
    const double unit =
        std::max(unitToWorld[Host].colwise().norm().maxCoeff(), unitToWorld[Guest].colwise().norm().maxCoeff());
    const Vec3 line = hostToWorld * poses.into[Host].translation;
    if (line.norm() > kFarInUnits * unit) {
        FarMeasure measure({limit, visit}, meshes, line, 4 * poses.error[Host] * hostToWorld.norm(), unitToWorld, unit);
        return NearestWalker(meshes, measure).run();
    }
    NearMeasure measure({limit, visit}, pair, meshes, poses, unitToWorld, unit);
    return NearestWalker(meshes, measure).run();
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkNearPairsKernel);

Walk wide::walkNearPairs(const MeshPair& pair, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    return HWY_DYNAMIC_DISPATCH(walkNearPairsKernel)(pair, limit, visit);
}

} // namespace osgcollide::core
#endif
