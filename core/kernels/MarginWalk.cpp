// The tests with which OverlapWalker looks for triangles that are near each other: at one pose, or anywhere along a
// corridor of poses. They are the separating-axis tests of the overlap walk, in which one shape's projection is widened
// by the margin of UnitMargin.h. A point's projection is linear in the blend of two poses, so along a corridor it stays
// between its values at the two ends.
//
// Two triangles are also tested along their approximate closest direction, which leaves very few pairs undecided.

#include "core/kernels/MarginWalk.h"

#include "core/kernels/UnitMargin.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/MarginWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/ClosestDirection-inl.h"
#include "core/kernels/OverlapWalk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// How far the margin's ellipsoid reaches along an axis. kTinySquare makes up for all that underflows, here
/// and in the projections on that axis.
HWY_INLINE Floats reachOf(const UnitMargin& margin, const Points& axis) {
    const Points scaled = axis * all(margin.radii);
    return hn::Sqrt(dotAdd(scaled, scaled, all(kTinySquare)));
}

/// Positive only if the boxes are more than the margin apart. Below that it falls as they come nearer and overlap.
HWY_INLINE Floats gapBeyond(const UnitMargin& margin, const Boxes& a, const Boxes& b) {
    const Points gaps = gapsBetween(a, b);
    const Points apart = max(gaps, {zero(), zero(), zero()}) * all(margin.weights);
    return dotAdd(apart, apart, hn::Min(largest(gaps), zero()) - all(margin.squaredRadius));
}

HWY_INLINE Triangles scaled(const Triangles& triangles, const Points& factors) {
    return {triangles.a * factors, triangles.b * factors, triangles.c * factors};
}

/// The one copy of this long function that the tests share.
HWY_NOINLINE void findClosestDirection(const Triangles& p, const Triangles& q, Points& direction) {
    direction = directionBetweenEdges(p, q);
}

/// Triangles with a margin around them.
struct GrownTriangles {
    const UnitMargin& margin;

    HWY_INLINE Projections operator()(const Projections& own, const Points& axis) const {
        const Floats reach = reachOf(margin, axis);
        return {own.low - reach, own.high + reach};
    }
};

/// The same, on their way from `start` to `end`, and with a box around them too.
struct SweptTriangles {
    const UnitMargin& margin;
    const Triangles& start;
    const Triangles& end;
    const std::array<float, 3>& box;

    HWY_INLINE Projections operator()(const Projections& atStart, const Points& axis) const {
        const Projections atEnd = projectionOf(end, axis);
        const Floats reach = dotAdd(abs(axis), all(box), reachOf(margin, axis));
        return {hn::Min(atStart.low, atEnd.low) - reach, hn::Max(atStart.high, atEnd.high) + reach};
    }

    /// The lanes in which `axis` does not separate them from the triangles `p`.
    HWY_INLINE LaneMask nearAlong(const Points& axis, const Triangles& p, float slack) const {
        const Floats gap = gapBetween(projectionOf(p, axis), (*this)(projectionOf(start, axis), axis));
        return ~bitsOf(gap > sum(abs(axis)) * all(slack));
    }
};

class MarginTests {
public:
    /// `radii` are for a limit of 1.
    MarginTests(const UnitPoses& poses, const std::array<Vec3, 2>& radii, const double& limit,
                FunctionRef<Walk(const LeafOrderPair&)> visit)
        : _into{poses.mapInto(Host), poses.mapInto(Guest)}, _radii(radii), _backError(poses.error[Guest]),
          _limit(limit), _visit(visit) {
        readLimit();
    }

    bool isBlind() const { return _into[Host].isBlind() || _into[Guest].isBlind(); }

    HWY_INLINE float slack(Role role) const { return _into[role].slack; }
    HWY_INLINE Boxes into(Role role, const Boxes& boxes) const { return mapped(_into[role], boxes); }
    HWY_INLINE Floats gap(Role role, const Boxes& a, const Boxes& b) const { return gapBeyond(_margins[role], a, b); }
    HWY_INLINE Floats slabGap(Role role, const Slabs& own, const Slabs& other) const {
        return hn::NegMulAdd(reachOf(_margins[role], own.normal), all(Slabs::kToLength), own.gapTo(other, _into[role]));
    }
    template <class Table>
    HWY_INLINE void project(Role role, const Triangles& triangles, Table& projections, std::uint32_t index) const {
        projections.set(index, mapped(_into[role], triangles), GrownTriangles{_margins[role]});
    }

    /// A pair's distance is at least some share of the limit. The pairs are visited by rising shares.
    HWY_INLINE Walk pairs(const TrianglePairs& pairs) {
        const Triangles p = pairs.host.triangles(pairs.inHost);
        const Triangles q = mapped(_into[Host], pairs.guest.triangles(pairs.inGuest));
        const auto shareAlong = [&](const Points& axis) HWY_ATTR {
            const Floats gap = gapBetween(projectionOf(p, axis), projectionOf(q, axis));
            const Floats rounding = hn::MulAdd(sum(abs(axis)), all(slack(Host)), all(kFloatUnderflow));
            return (gap - rounding) / reachOf(_margins[Host], axis);
        };
        Floats share =
            max3(shareAlong(p.normal()), shareAlong(q.normal()), shareAlong((q.a + q.b + q.c) - (p.a + p.b + p.c)));
        if ((pairs.lanes & ~bitsOf(share > all(1))) == 0) return Walk::Continue;

        const Points weights = all(_margins[Host].weights);
        Points direction = weights;
        findClosestDirection(scaled(p, weights), scaled(q, weights), direction);
        share = hn::Max(share, shareAlong(direction * weights));
        std::array<float, kLanes> shares;
        store(share, shares.data());

        const double firstLimit = _limit;
        for (LaneMask left = pairs.lanes & ~bitsOf(share > all(1)); left != 0;) {
            std::uint32_t nearest = lowestLane(left);
            for (LaneMask rest = left; (rest &= rest - 1) != 0;)
                nearest = shares[lowestLane(rest)] < shares[nearest] ? lowestLane(rest) : nearest;
            _stopped = _visit(pairs.at(nearest)) == Walk::Stop;
            if (_stopped) return Walk::Stop;
            const double shareLeft = _limit == firstLimit ? 1 : _limit / firstLimit;
            left &= ~(1U << nearest | bitsOf(share > all(static_cast<float>(shareLeft))));
        }
        if (_limit != firstLimit) readLimit();
        return Walk::Continue;
    }

    /// Whether the visitor has stopped the walk.
    bool stopped() const { return _stopped; }

private:
    void readLimit() {
        _margins = {UnitMargin::around(_limit * _radii[Host], 0),
                    UnitMargin::around(_limit * _radii[Guest], _backError)};
    }

    std::array<UnitMap, 2> _into;
    std::array<UnitMargin, 2> _margins;
    const std::array<Vec3, 2>& _radii;
    double _backError;
    const double& _limit;
    FunctionRef<Walk(const LeafOrderPair&)> _visit;
    bool _stopped = false;
};

class CorridorTests {
public:
    CorridorTests(const MeshCorridor& corridor, FunctionRef<bool()> shorten) : _corridor(corridor), _shorten(shorten) {}

    /// Takes up the corridor as it is now. Returns false if floats cannot hold it.
    ///
    /// Let F and B be the blends of the two ends' maps into the host and back. If the host's point y is F x + e, for
    /// the guest's point x and an offset e within the host's margins, then B y = x + (B F - 1) x + B e. At the blend s,
    ///     B F - 1 = (1 - s)^2 (B0 F0 - 1) + s^2 (B1 F1 - 1) + s (1 - s) (B0 F1 + B1 F0 - 2).
    /// The first two terms are in the slack. The third, which is at most a quarter of its bracket, and B e make up the
    /// guest's margins. So a gap in the guest's coordinates proves the same as one in the host's.
    bool readCorridor(const UnitPoses& start) {
        const TriangleMesh& host = *_corridor.meshes[Host];
        const TriangleMesh& guest = *_corridor.meshes[Guest];
        const UnitPoses end(host, guest, _corridor.guestToHost[1]);
        const double scale = host.tree().frame.scale;
        const Mat3 toLengths = _corridor.toLengths / scale;
        const std::array<Vec3, 2> radii{
            UnitMargin::radiiOf(toLengths, _corridor.distance),
            UnitMargin::radiiOf(toLengths * start.into[Host].linear, _corridor.distance)
                .cwiseMax(UnitMargin::radiiOf(toLengths * end.into[Host].linear, _corridor.distance))};

        const Affine there = start.into[Guest] * end.into[Host];
        const Affine back = end.into[Guest] * start.into[Host];
        const Vec3 guestExtent = farthestCorner(guest.tree().unitBox(kRootChild)).array() + kBoxRounding;
        const Vec3 bend = (there.linear + back.linear - 2 * Mat3::Identity()).cwiseAbs() * guestExtent +
                          (there.translation + back.translation).cwiseAbs();
        const Vec3 hostBox = _corridor.margin * scale;
        const Mat3 backStretch = start.into[Guest].linear.cwiseAbs().cwiseMax(end.into[Guest].linear.cwiseAbs());
        // The bracket's products round as those of the ends do, and the errors of the maps into the host enter both.
        const double bendError = backStretch.sum() * (start.error[Host] + end.error[Host] +
                                                      kShortChainRounding * (magnitudeOf(start) + magnitudeOf(end)));
        const std::array<Vec3, 2> boxes{hostBox, (backStretch * hostBox + bend / 4).array() + bendError};

        for (const Role role : {Host, Guest}) {
            Side& side = _sides[role];
            const float earlierSlack = side.start.slack; // projections that were made with it are still in use
            side.start = start.mapInto(role);
            side.end = end.mapInto(role);
            if (side.start.isBlind() || side.end.isBlind() || !UnitMargin::canHold(radii[role] + boxes[role]))
                return false;
            side.start.slack = side.end.slack = std::max({earlierSlack, side.start.slack, side.end.slack});
            side.margin = UnitMargin::around(radii[role], std::max(start.error[role], end.error[role]));
            for (int axis = 0; axis < 3; ++axis)
                side.box[axis] = static_cast<float>(boxes[role][axis] * (1 + kMarginRounding));
        }
        return true;
    }

    UnitPoses startPoses() const {
        return {*_corridor.meshes[Host], *_corridor.meshes[Guest], _corridor.guestToHost[0]};
    }

    HWY_INLINE float slack(Role role) const { return _sides[role].start.slack; }

    /// Joining the two images takes 4 roundings, which with the 25 of UnitMap.h are still within the slack.
    HWY_INLINE Boxes into(Role role, const Boxes& boxes) const {
        const Side& side = _sides[role];
        const Boxes start = mapped(side.start, boxes);
        const Boxes end = mapped(side.end, boxes);
        return {(start.centre + end.centre) * all(0.5F),
                mulAdd(abs(end.centre - start.centre), all(0.5F), max(start.half, end.half) + all(side.box))};
    }
    HWY_INLINE Floats gap(Role role, const Boxes& a, const Boxes& b) const {
        return gapBeyond(_sides[role].margin, a, b);
    }
    /// The other shape must be on the same side of the slab at both ends.
    HWY_INLINE Floats slabGap(Role role, const Slabs& own, const Slabs& other) const {
        const Side& side = _sides[role];
        const Floats reach = dotAdd(abs(own.normal), all(side.box), reachOf(side.margin, own.normal));
        const Floats least = hn::Min(own.gapTo(other, side.start), own.gapTo(other, side.end));
        return hn::Min(hn::NegMulAdd(reach, all(Slabs::kToLength), least),
                       own.heightOf(other, side.start) * own.heightOf(other, side.end));
    }
    template <class Table>
    HWY_INLINE void project(Role role, const Triangles& triangles, Table& projections, std::uint32_t index) const {
        const Side& side = _sides[role];
        const Triangles start = mapped(side.start, triangles);
        const Triangles end = mapped(side.end, triangles);
        projections.set(index, start, SweptTriangles{side.margin, start, end, side.box});
    }

    HWY_INLINE Walk pairs(const TrianglePairs& pairs) {
        const Triangles p = pairs.host.triangles(pairs.inHost);
        const Triangles q = pairs.guest.triangles(pairs.inGuest);
        for (LaneMask near = pairs.lanes; (near = nearAmong(near, p, q)) != 0;) {
            if (!_shorten() || !readCorridor(startPoses())) return Walk::Stop;
        }
        return Walk::Continue;
    }

private:
    struct Side {
        UnitMap start, end;
        UnitMargin margin;
        std::array<float, 3> box{};
    };

    static double magnitudeOf(const UnitPoses& poses) {
        return poses.into[Host].linear.cwiseAbs().sum() + poses.into[Host].translation.cwiseAbs().sum();
    }

    /// The triangles as seen along `way`, whose inverse square is given.
    HWY_INLINE static Triangles flattened(const Triangles& t, const Points& way, Floats inverse) {
        const Points back = way * hn::Neg(inverse);
        return {mulAdd(back, dot(t.a, way), t.a), mulAdd(back, dot(t.b, way), t.b), mulAdd(back, dot(t.c, way), t.c)};
    }

    /// A triangle that goes straight is nearest to another at an end of its way, or else in a direction across it.
    HWY_INLINE LaneMask nearAmong(LaneMask near, const Triangles& p, const Triangles& guest) const {
        const Side& side = _sides[Host];
        const Triangles start = mapped(side.start, guest);
        const Triangles end = mapped(side.end, guest);
        const SweptTriangles swept{side.margin, start, end, side.box};
        near &= swept.nearAlong(p.normal(), p, slack(Host)) & swept.nearAlong(start.normal(), p, slack(Host));
        if (near == 0) return 0;

        const Points weights = all(side.margin.weights);
        const Triangles still = scaled(p, weights);
        const Triangles from = scaled(start, weights);
        const Triangles to = scaled(end, weights);
        const Points way = (to.a + to.b + to.c) - (from.a + from.b + from.c);
        const Floats inverse = inverseSquare(way);
        for (int attempt = 0; attempt < 3 && near != 0; ++attempt) {
            Points direction = weights;
            if (attempt == 0) {
                findClosestDirection(flattened(still, way, inverse), flattened(from, way, inverse), direction);
            } else {
                findClosestDirection(still, attempt == 1 ? to : from, direction);
            }
            near &= swept.nearAlong(direction * weights, p, slack(Host));
        }
        return near;
    }

    std::array<Side, 2> _sides;
    const MeshCorridor& _corridor;
    FunctionRef<bool()> _shorten;
};

template <class IdFilter>
std::optional<Walk> walkMargin(const MeshPair& pair, const double& limit, const IdFilter& ids,
                               FunctionRef<Walk(const LeafOrderPair&)> visit, TestCounts& counts) {
    // These are measured choices: the limit in a tree's units; roughly how many of its triangles a square of that size
    // holds; and a stop for meshes that are far finer in places than on the whole.
    constexpr double kWidestSpan = 0.15;
    constexpr double kMostSpanned = 300;
    constexpr std::uint64_t kMostEffort = 40000;
    const UnitPoses poses(pair);
    const Mat3 toLengths = pair.hostToWorld().linear / static_cast<double>(pair.mesh(Host).tree().frame.scale);
    const std::array<Vec3, 2> radii{UnitMargin::radiiOf(toLengths, 1),
                                    UnitMargin::radiiOf(toLengths * poses.into[Host].linear, 1)};
    for (const Role role : {Host, Guest}) {
        const double span = limit * radii[role].minCoeff();
        if (!UnitMargin::canHold(limit * radii[role]) || span > kWidestSpan ||
            span * span * pair.mesh(role).size() > kMostSpanned)
            return std::nullopt;
    }
    MarginTests tests(poses, radii, limit, visit);
    if (tests.isBlind()) return std::nullopt;

    OverlapWalker<MarginTests, IdFilter, true> walker(pair.mesh(Host), pair.mesh(Guest), poses, tests, ids);
    walker.setBudget(kMostEffort);
    const Walk result = walker.run(Expect::FirstPair);
    counts += walker.counts();
    return result == Walk::Stop && !tests.stopped() ? std::nullopt : std::optional(result);
}

std::optional<Walk> walkWithinMarginKernel(const MeshPair& pair, const double& limit,
                                           FunctionRef<Walk(const LeafOrderPair&)> visit, TestCounts& counts) {
    return walkMargin(pair, limit, AllIds(), visit, counts);
}

std::optional<Walk> walkLowWithinMarginKernel(const MeshPair& pair, const double& limit, const TriangleIdPair& idLimit,
                                              FunctionRef<Walk(const LeafOrderPair&)> visit) {
    TestCounts unused;
    return walkMargin(pair, limit, LowIds::below(idLimit, pair), visit, unused);
}

bool proveClearKernel(const MeshCorridor& corridor, FunctionRef<bool()> shorten, TestCounts& counts,
                      std::uint64_t budget) {
    CorridorTests tests(corridor, shorten);
    const UnitPoses poses = tests.startPoses();
    if (counts.effort() > budget || !tests.readCorridor(poses)) return false;
    OverlapWalker<CorridorTests, AllIds, true> walker(*corridor.meshes[Host], *corridor.meshes[Guest], poses, tests);
    walker.setBudget(budget - counts.effort());
    const Walk result = walker.run(Expect::FirstPair);
    counts += walker.counts();
    return result == Walk::Continue;
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkWithinMarginKernel);
HWY_EXPORT(walkLowWithinMarginKernel);
HWY_EXPORT(proveClearKernel);

std::optional<Walk> wide::walkWithinMargin(const MeshPair& pair, const double& limit,
                                           FunctionRef<Walk(const LeafOrderPair&)> visit, TestCounts& counts) {
    return HWY_DYNAMIC_DISPATCH(walkWithinMarginKernel)(pair, limit, visit, counts);
}

std::optional<Walk> wide::walkLowWithinMargin(const MeshPair& pair, const double& limit, const TriangleIdPair& idLimit,
                                              FunctionRef<Walk(const LeafOrderPair&)> visit) {
    return HWY_DYNAMIC_DISPATCH(walkLowWithinMarginKernel)(pair, limit, idLimit, visit);
}

bool wide::proveClear(const MeshCorridor& corridor, FunctionRef<bool()> shorten, TestCounts& counts,
                      std::uint64_t budget) {
    return HWY_DYNAMIC_DISPATCH(proveClearKernel)(corridor, shorten, counts, budget);
}

} // namespace osgcollide::core
#endif
