// The minimum translation vector (MTV) of two meshes that may be open, concave and wound either way.
//
// The search is best-first over a few candidate directions. Two triangles that meet stay in contact up to their exit
// distance along a direction, so the greatest exit distance in the sample of overlaps is a lower bound of the move.
// Only the direction with the least bound is probed, by an exact intersection test just past that bound, so a shallow
// contact takes one probe in all. A direction that is still blocked strides ahead. The first that is clear is
// tightened, by bisection and by exit distances, and each other direction is then probed once more, just short of that
// depth. Last, the move off all the faces of A at once is tried, which no single direction gives in a corner.
//
// The invariant is that a depth is returned only if a probe or a separating plane has shown B clear there. Every probe
// gives a yes or no, or a maximum over the pairs of visitMeetingPairs, so the result does not depend on the order of
// any walk.

#include "core/queries/MinimumTranslation.h"

#include "core/geometry/Rounding.h"
#include "core/geometry/TriangleOverlap.h"
#include "core/queries/BodyQueries.h"
#include "core/queries/CandidateAxes.h"
#include "core/queries/Containment.h"
#include "core/queries/Dispatch.h"
#include "core/queries/SeparatingPlane.h"
#include "core/queries/WallConstraints.h"

namespace osgcollide::core {
namespace {

/// Moves below this share of the smaller body's diagonal are shallow. Strides would take many probes to get anywhere
/// from there, so a probe that fails also finds the exit distance of all that meets.
constexpr double kShallowMove = 1e-3;
constexpr int kExactProbes = 2; ///< After these, shallow probes stride too.
constexpr double kStride = 2;
constexpr double kCoarseBracket = 1.0 / 64; ///< Of the depth. Exit distances are used once bisection has got this far.
constexpr int kMostTighteningRounds = 8;
constexpr int kMostWallRounds = 6;
/// Vertices are floats, so a flat face is flat only to about this share of the smaller body's diagonal.
constexpr double kFlatness = 1e-6;
/// A probe of pieces with fewer triangles than this is quick even if it must test every pair.
constexpr std::uint32_t kFewestForPlane = 200;

// A probe goes a little past touching, so that rounding cannot leave the bodies in contact: by a share of their size,
// by four times the rounding of poses that are composed near them, and by four roundings of the origin, which is added
// once.
constexpr double kNudgeOfSize = 1e-9;
constexpr double kNearRounding = 4 * kComposedPoseRounding;
constexpr double kOriginRounding = 4 * kDoubleRounding;

struct Candidate {
    Vec3 direction;
    double blocked = 0; ///< B has not been found clear before this.
    double next = 0;    ///< Where to probe.
    double shadow = 0;  ///< How far the samples overlap along the direction; ranks directions of no depth.
    std::size_t order = 0;
    std::size_t sampled = 0;
    int probes = 0;

    bool operator>(const Candidate& other) const {
        return std::tie(next, shadow, order) > std::tie(other.next, other.shadow, other.order);
    }
};

/// An upper bound of the exit distance.
double shadowOverlap(const Triangle& a, const Triangle& b, const Vec3& direction) {
    return project(a, direction).max - project(b, direction).min;
}

class TranslationSearch {
public:
    TranslationSearch(const BodyPair& pair, const OverlapSummary& overlaps, const OverlapFilter* filter)
        : _pair(pair), _overlaps(overlaps), _filter(filter), _containment(pair, overlaps) {
        const Box boundsA = pair.aToNear()(pair.a().bounds());
        const Box boundsB = pair.bToNear()(pair.b().bounds());
        const Box both = boundsA.merged(boundsB);
        const double size = std::min(boundsA.sizes().norm(), boundsB.sizes().norm());
        _nudge = kNudgeOfSize * size + kNearRounding * largestMagnitude(farthestCorner(both)) +
                 kOriginRounding * largestMagnitude(pair.origin()) + kTinyLength;
        _shallow = kShallowMove * size;
        _flatness = kFlatness * size + 2 * _nudge;
        _farthest = both.sizes().norm();

        const Vec3 apart = boundsB.center() - boundsA.center();
        std::vector<Vec3> axes = candidateAxes(overlaps);
        axes.push_back(apart.squaredNorm() > 0 ? apart.normalized() : Vec3::UnitZ());
        _queue.reserve(2 * axes.size());
        for (const Vec3& axis : axes) {
            const Vec3 outward = axis.dot(apart) < 0 ? -axis : axis;
            enter(outward);
            enter(-outward);
        }
    }

    Penetration run() {
        const Penetration flat = acrossPlane();
        const std::optional<Penetration> first = firstClear(flat.depth - _flatness);
        Penetration best = first ? shortestOfRest(*first, 2 * _nudge) : shortestOfRest(flat, _flatness);
        if (best.depth == 0) return best;
        if (_filter) return offWalls(best.depth - 2 * _nudge).value_or(best);
        const bool expelled = _containment.expels(_pair.withBMovedBy(best.depth * best.normal));
        return offWalls(expelled ? _farthest : best.depth - 2 * _nudge).value_or(best);
    }

private:
    void push(const Candidate& candidate) {
        _queue.push_back(candidate);
        std::push_heap(_queue.begin(), _queue.end(), std::greater<>());
    }

    Candidate pop() {
        std::pop_heap(_queue.begin(), _queue.end(), std::greater<>());
        Candidate best = _queue.back();
        _queue.pop_back();
        return best;
    }

    void enter(const Vec3& direction) {
        const auto [heightA, heightB] = sampledHeights(_overlaps, direction);
        const Candidate candidate{.direction = direction,
                                  .next = 2 * _nudge,
                                  .shadow = std::max(heightA + heightB, _nudge),
                                  .order = _queue.size()};
        push(candidate);
    }

    /// Raises the candidate's bound from the sample, until the sample is used up or the next probe is past `limit`.
    void raiseBound(Candidate& candidate, double limit) const {
        while (candidate.sampled < _overlaps.sample().size() && candidate.next <= limit) {
            const OverlapSummary::Member& overlap = _overlaps.sample()[candidate.sampled++];
            if (shadowOverlap(overlap.a, overlap.b, candidate.direction) <= candidate.blocked) continue;
            candidate.blocked = std::max(candidate.blocked, exitDistance(overlap.a, overlap.b, candidate.direction));
            candidate.next = std::max(candidate.next, candidate.blocked + _nudge);
        }
    }

    /// Where large, flat faces meet, a separating plane gives a move that is clear without any probe. Elsewhere the
    /// depth is infinite.
    Penetration acrossPlane() {
        const auto isLarge = [&](const OverlapSummary::Member& overlap) {
            return std::min(_pair.a().pieces()[overlap.pieces.a].mesh->size(),
                            _pair.b().pieces()[overlap.pieces.b].mesh->size()) >= kFewestForPlane;
        };
        Penetration none{Vec3::UnitZ(), kInfinity};
        if (_filter || std::none_of(_overlaps.sample().begin(), _overlaps.sample().end(), isLarge)) return none;
        const Candidate& flattest = *std::min_element(_queue.begin(), _queue.end(), [](const auto& p, const auto& q) {
            return std::tie(p.shadow, p.order) < std::tie(q.shadow, q.order);
        });
        const double limit = flattest.shadow + _flatness;
        const double depth = depthToSeparatingPlane(_pair, _overlaps, flattest.direction, limit).value_or(limit);
        if (depth + _nudge > limit || _containment.swallows(_pair.withBMovedBy((depth + _nudge) * flattest.direction)))
            return none;
        return {flattest.direction, depth < _nudge ? 0 : depth + _nudge};
    }

    /// The best-first search. It gives up once all directions have got as far as `limit`.
    std::optional<Penetration> firstClear(double limit) {
        while (_queue.front().next < limit) {
            Candidate best = pop();
            if (best.sampled < _overlaps.sample().size()) {
                raiseBound(best, _queue.front().next);
                push(best);
                continue;
            }
            if (isClear(best.next * best.direction))
                return Penetration{best.direction,
                                   best.blocked < _nudge ? 0 : tightened(best.direction, best.blocked, best.next)};
            const bool shallow = best.next < _shallow;
            const double stride = shallow && ++best.probes <= kExactProbes ? 1 : kStride;
            best.blocked = shallow ? blockedUpTo(best.direction, best.next) : best.next;
            best.next = std::max(best.blocked + _nudge, stride * best.next);
            push(best);
        }
        return std::nullopt;
    }

    /// Another direction may have stridden past a move that is shorter by at least `gain`.
    Penetration shortestOfRest(Penetration best, double gain) {
        while (!_queue.empty() && best.depth > 0) {
            Candidate other = pop();
            const double shorter = best.depth - gain;
            raiseBound(other, shorter);
            if (other.blocked + _nudge < shorter && other.sampled == _overlaps.sample().size() &&
                isClear(shorter * other.direction))
                best = {other.direction, tightened(other.direction, other.blocked, shorter)};
        }
        return best;
    }

    /// Narrows the bracket between a move that is blocked and one that is clear, and returns its clear end.
    double tightened(const Vec3& direction, double blocked, double clear) {
        const auto bisect = [&] {
            const double middle = 0.5 * (blocked + clear);
            (isClear(middle * direction) ? clear : blocked) = middle;
        };
        while (clear - blocked > kCoarseBracket * clear + 2 * _nudge) bisect();
        for (int round = 0; round < kMostTighteningRounds && blocked + 2 * _nudge < clear; ++round) {
            if (isClear((blocked + _nudge) * direction)) return blocked + _nudge;
            blocked = blockedUpTo(direction, blocked + _nudge);
            if (round > 0 && blocked + 2 * _nudge < clear) bisect();
        }
        return clear;
    }

    /// The move off all the faces of A that B meets, if that is shorter than `limit` and does clear. The faces that B
    /// meets after a move that does not clear are added, as in a cutting-plane method.
    std::optional<Penetration> offWalls(double limit) {
        WallConstraints walls(_pair, _nudge, limit);
        if (!walls.add(_overlaps)) return std::nullopt;
        for (int round = 0; round < kMostWallRounds; ++round) {
            const Penetration move{walls.translation().normalized(), walls.translation().norm()};
            if (isClear(move.depth * move.normal))
                return Penetration{move.normal, move.depth < 4 * _nudge ? 0 : move.depth};
            OverlapSummary rest;
            visitOverlaps(_pair.withBMovedBy(walls.translation()), Coverage::Bounded,
                          [&](const Overlap& overlap, std::span<const Segment> segments) {
                              if (!_filter || (*_filter)(overlap.a, overlap.b)) rest.add(overlap, segments);
                          });
            if (!walls.add(rest)) break;
        }
        return std::nullopt;
    }

    bool isClear(const Vec3& move) {
        const BodyPair moved = _pair.withBMovedBy(move);
        return !(_filter ? meetsFiltered(moved) : bodiesMeet(moved, _witness)) && !_containment.swallows(moved);
    }

    bool meetsFiltered(const BodyPair& moved) const {
        return moved.walkPieces(0, [&](const PiecePair& pieces) {
            const MeshPair meshes = moved.meshes(pieces);
            return walkOverlaps(meshes, Expect::FirstPair, [&](const LeafOrderPair& indices) {
                const auto [a, b] = trianglesInNear(meshes, indices);
                return (*_filter)(a, b) ? Walk::Stop : Walk::Continue;
            });
        }) == Walk::Stop;
    }

    /// For a move that is blocked: a move up to which B stays blocked.
    double blockedUpTo(const Vec3& direction, double move) const {
        const BodyPair moved = _pair.withBMovedBy(move * direction);
        double exit = 0;
        for (const PiecePair& pieces : moved.piecesInOrder()) {
            const MeshPair meshes = moved.meshes(pieces);
            visitMeetingPairs(meshes, Coverage::Bounded, [&](const LeafOrderPair& indices) {
                const auto [a, b] = trianglesInNear(meshes, indices);
                if (shadowOverlap(a, b, direction) > exit && (!_filter || (*_filter)(a, b)))
                    exit = std::max(exit, exitDistance(a, b, direction));
            });
        }
        return move + exit;
    }

    const BodyPair& _pair;
    const OverlapSummary& _overlaps;
    const OverlapFilter* _filter;
    Containment _containment;
    BodyWitness _witness;
    double _nudge; ///< Far enough past touching for rounding not to matter.
    double _shallow;
    double _flatness;
    double _farthest;
    std::vector<Candidate> _queue; ///< A heap, with the least next move at its front.
};

} // namespace

Penetration minimumTranslation(const BodyPair& pair, const OverlapSummary& overlaps, const OverlapFilter* filter) {
    return TranslationSearch(pair, overlaps, filter).run();
}

} // namespace osgcollide::core
