// The contact rule of ShapePair.h, swept. A motion of two sheets is free if, for some choice of sides, their offset
// surfaces never meet along it. Each choice is swept by conservative advancement, and the sheets interfere when the
// last has failed. One choice must hold for as long as the sheets stay near each other, or a flat sheet could pass
// through another by changing sides. Once they are well apart, all four count again.

#include "core/contact/InterferenceSweep.h"

#include "core/geometry/TriangleIntersection.h"
#include "core/kernels/DistanceWalk.h"
#include "core/kernels/OverlapWalk.h"
#include "core/queries/Impacts.h"
#include "core/queries/MeshPairQueries.h"

namespace osgcollide::core {
namespace {

/// The sweeps' own tolerance, within which a graze may count as a touch, as a share of the allowance.
constexpr double kGrazeOfAllowance = 1.0 / 256;

class SheetSweep {
public:
    SheetSweep(const ShapePair& pair, const ForBoth<Motion>& motions, const SheetPair& sheets,
               const RestOverlap* overlap)
        : _pair(pair), _motions(motions), _sheets(sheets), _graze(kGrazeOfAllowance * pair.allowance()) {
        if (overlap && overlap->patches().hasMarks(0, sheets[0]) && overlap->patches().hasMarks(1, sheets[1]))
            _patches = &overlap->patches();
    }

    struct Failure {
        SidePair sides;
        MeshImpact impact;
    };

    /// That of the choice of sides that lasts longest, if none lasts until `limit`.
    std::optional<Failure> lastFailure(double limit) const {
        if (!meet(_pair.surfacesAt(posesAt(0), _sheets)) && !sweep(surface(0), surface(1), {0, limit}))
            return std::nullopt;
        for (double start = 0;;) {
            const std::optional<Nearest> gap = smallGapAt(start);
            std::optional<Failure> last;
            double earliest = kInfinity;
            for (const SidePair& sides : kSidePairs) {
                if ((gap && hasJumped(sides, *gap, start)) ||
                    meet(_pair.offsetSurfacesAt(posesAt(start), _sheets, sides))) {
                    earliest = start;
                    continue;
                }
                const std::optional<MeshImpact> impact = sweep(offset(0, sides), offset(1, sides), {start, limit});
                if (!impact) return std::nullopt;
                earliest = std::min(earliest, impact->time);
                if (!last || impact->time > last->impact.time) last = {sides, *impact};
            }
            if (!last) return Failure{kSidePairs[0], {start, Vec3::Zero(), Vec3::Zero(), {}}};
            const std::optional<double> apart = wellApartIn({earliest, last->impact.time}, last->impact);
            if (!apart) return last;
            start = *apart;
        }
    }

    bool interferesAtStart() const {
        return meet(_pair.surfacesAt(posesAt(0), _sheets)) &&
               std::all_of(kSidePairs.begin(), kSidePairs.end(), [&](const SidePair& sides) {
                   return meet(_pair.offsetSurfacesAt(posesAt(0), _sheets, sides));
               });
    }

    /// Goes back from the failure to where the true surfaces came into touch.
    Interference describe(const Failure& failure) const {
        const MeshImpact& impact = failure.impact;
        Interference found{impact.time, impact.time, impact.point, impact.normal};
        if (impact.normal.isZero()) {
            const std::optional<MeshImpact> touch = sweep(surface(0), surface(1), {impact.time, 1});
            if (touch) found.point = touch->point;
            return found;
        }

        found.normal = normalBefore(failure).value_or(impact.normal);
        const double closing = -relativeVelocity(impact).dot(found.normal);
        const double depth = moveOf(0, failure.sides, impact.ids.a) + moveOf(1, failure.sides, impact.ids.b);
        const Interval span{closing > 0 ? std::max(0.0, impact.time - 2 * depth / closing) : impact.time, impact.time};

        // Where the sheets touch elsewhere all along, only the two faces can tell when they did here.
        std::optional<MeshImpact> touch = sweep(surface(0), surface(1), span);
        if (touch && touch->time == span.min) touch = sweep(surface(0), surface(1), span, impact.ids);
        if (touch && (touch->time > span.min || span.min == 0)) {
            found.touchTime = touch->time;
            found.point = touch->point;
        }
        return found;
    }

private:
    const TriangleMesh& surface(std::size_t which) const { return _pair.shape(which).surfaceOf(_sheets[which]); }
    const TriangleMesh& offset(std::size_t which, const SidePair& sides) const {
        return *_pair.offsetSurface(which, _sheets, sides[which]);
    }
    ForBoth<Affine> posesAt(double time) const { return {_motions[0].at(time), _motions[1].at(time)}; }
    bool counts(const TriangleIdPair& faces) const { return !_patches || !_patches->excuses(_sheets, faces); }

    /// Whether any faces that are not excused meet. It is far quicker than a sweep that finds them touching at its
    /// start.
    bool meet(const MeshPair& meshes) const {
        return wide::walkOverlaps(meshes, _patches ? Expect::AllPairs : Expect::FirstPair,
                                  [&](const LeafOrderPair& indices) {
                                      return counts(meshes.ids(indices)) ? Walk::Stop : Walk::Continue;
                                  }) == Walk::Stop;
    }

    Vec3 relativeVelocity(const MeshImpact& impact) const {
        return _motions[1].velocityAt(impact.time, impact.point) - _motions[0].velocityAt(impact.time, impact.point);
    }

    /// The farthest that an offset has moved a corner of the face.
    double moveOf(std::size_t which, const SidePair& sides, TriangleId face) const {
        const TriangleMesh& moved = offset(which, sides);
        const Triangle before = _pair.sheet(which, _sheets).triangle(raw(face));
        const Triangle after = shifted(moved.triangleAt(moved.indexOf(face)), moved.origin());
        return std::max({(after[0] - before[0]).norm(), (after[1] - before[1]).norm(), (after[2] - before[2]).norm()});
    }

    /// Of all the faces that are not excused, or of `only` two.
    std::optional<MeshImpact> sweep(const TriangleMesh& a, const TriangleMesh& b, const Interval& span,
                                    const std::optional<TriangleIdPair>& only = {}) const {
        const auto wanted = [&](const TriangleIdPair& faces) { return only ? faces == *only : counts(faces); };
        const TriangleFilter filter(wanted);
        // The rest of the motion is swept whatever the limit, so that the time found does not depend on that.
        const double rest = 1 - span.min;
        std::optional<MeshImpact> impact =
            firstImpact(a, _motions[0].after(span.min), b, _motions[1].after(span.min), _graze,
                        rest > 0 ? (span.max - span.min) / rest : 0, {.filter = _patches || only ? &filter : nullptr});
        if (impact) impact->time = span.min + impact->time * rest;
        return impact;
    }

    /// How far two offset surfaces can reach toward each other, where no chord error adds to that.
    double reach() const { return kMostCornerOffset * _pair.allowance(); }

    /// The closest points, if the sheets are apart by more than rounding and less than their offsets could cross.
    std::optional<Nearest> smallGapAt(double time) const {
        const MeshPair meshes = _pair.surfacesAt(posesAt(time), _sheets);
        Witness witness = kNoWitness;
        if (meshesMeet(meshes, witness)) return std::nullopt;
        const std::optional<Nearest> gap = nearestApart(meshes, _pair.allowance(), witness);
        const double rounding = _pair.shape(0).rounding() + _pair.shape(1).rounding();
        return gap && gap->distance > 2 * rounding ? gap : std::nullopt;
    }

    /// Whether the offsets take the sheets across the gap and past each other. Parallel faces can do that without
    /// meeting, and it proves nothing.
    bool hasJumped(const SidePair& sides, const Nearest& gap, double time) const {
        const Vec3 across = (gap.points.onB - gap.points.onA) / gap.distance;
        const auto moveAcross = [&](std::size_t which, TriangleId face) {
            const Vec3 normal =
                _motions[which].at(time).linear.inverse().transpose() * _pair.sheet(which, _sheets).normals[raw(face)];
            return signOf(sides[which]) * _pair.offsetOf(which, _sheets).distance * normal.dot(across);
        };
        constexpr double kParallel = 0.99;
        const ForBoth<double> moves{moveAcross(0, gap.ids.a), moveAcross(1, gap.ids.b)};
        return std::abs(moves[0]) + std::abs(moves[1]) > kParallel * _pair.allowance() &&
               moves[0] - moves[1] > gap.distance;
    }

    /// A late time in the span at which the sheets are well apart. Missing one can only make the answer stricter.
    std::optional<double> wellApartIn(const Interval& span, const MeshImpact& impact) const {
        const double speed = relativeVelocity(impact).norm();
        for (double back = 2 * reach() / speed; span.max - back > span.min; back *= 2) {
            const MeshPair meshes = _pair.surfacesAt(posesAt(span.max - back), _sheets);
            Witness witness = kNoWitness;
            if (!meshesWithin(meshes, reach(), witness)) return span.max - back;
        }
        return std::nullopt;
    }

    /// The direction of least distance just before the failure. The plane that parted two faces may be any of many.
    std::optional<Vec3> normalBefore(const Failure& failure) const {
        const double step = _pair.allowance() / 8;
        const double time = failure.impact.time - step / (relativeVelocity(failure.impact).norm() + step);
        const MeshPair meshes = _pair.offsetSurfacesAt(posesAt(time), _sheets, failure.sides);
        const Affine toLengths = meshes.hostToWorld().withoutTranslation();
        const Vec3 heading = relativeVelocity(failure.impact);

        std::optional<Vec3> normal;
        std::pair least(2 * step, TriangleIdPair());
        double limit = least.first;
        wide::walkNearPairs(meshes, limit, [&](const LeafOrderPair& indices) {
            if (!counts(meshes.ids(indices))) return Walk::Continue;
            const Triangle a = toLengths(meshes.triangle(meshes.roleOfA(), indices));
            const Triangle b = toLengths(meshes.triangle(meshes.roleOfB(), indices));
            const PointPair points = closestPointsApart(a, b);
            const Vec3 between = points.onB - points.onA;
            const std::pair rank(between.norm(), meshes.ids(indices));
            // What it only slides along may be nearer still.
            constexpr double kSlidingCosine = 1e-6;
            if (rank < least && between.dot(heading) < -kSlidingCosine * rank.first * heading.norm() &&
                !trianglesMeet(a, b)) {
                least = rank;
                limit = rank.first;
                normal = between.normalized();
            }
            return Walk::Continue;
        });
        return normal;
    }

    const ShapePair& _pair;
    const ForBoth<Motion>& _motions;
    SheetPair _sheets;
    double _graze;
    const ExcusedPatches* _patches = nullptr;
};

} // namespace

bool interferesAt(const ShapePair& pair, const ForBoth<Affine>& poses, const RestOverlap* overlap) {
    const ForBoth<Motion> still{Motion::between(poses[0], poses[0]), Motion::between(poses[1], poses[1])};
    const std::vector<SheetPair> meeting = pair.meetingSheets(poses);
    const auto interferes = [&](const SheetPair& sheets) {
        return SheetSweep(pair, still, sheets, overlap).interferesAtStart();
    };
    return std::any_of(meeting.begin(), meeting.end(), interferes) ||
           (overlap && !meeting.empty() && overlap->firstDeeper(pair, still, 0));
}

std::optional<Interference> firstInterference(const ShapePair& pair, const ForBoth<Motion>& motions,
                                              const RestOverlap* overlap, double limit) {
    std::optional<std::pair<SheetPair, SheetSweep::Failure>> first;
    walkSweptPieces({pair.shape(0).surface(), motions[0]}, {pair.shape(1).surface(), motions[1]},
                    kGrazeOfAllowance * pair.allowance(), limit, [&](const PiecePair& pieces) {
                        const SheetPair sheets{pieces.a, pieces.b};
                        const auto failure = SheetSweep(pair, motions, sheets, overlap).lastFailure(limit);
                        if (!failure ||
                            (first && std::pair(limit, first->first) < std::pair(failure->impact.time, sheets)))
                            return;
                        first = {sheets, *failure};
                        limit = failure->impact.time;
                    });

    std::optional<Interference> deeper = overlap ? overlap->firstDeeper(pair, motions, limit) : std::nullopt;
    if (deeper || !first) return deeper;
    return SheetSweep(pair, motions, first->first, overlap).describe(first->second);
}

} // namespace osgcollide::core
