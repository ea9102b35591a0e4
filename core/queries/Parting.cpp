// A best-first search over directions. Triangles that meet stay in touch until their exit distance, so the
// greatest of these is a lower bound of the move; a probe just past it finds B clear, or gives the next bound.
// Only the direction with the least bound is probed, so a shallow contact takes one or two probes in all.

#include "core/queries/Parting.h"

#include "core/geometry/TriangleOverlap.h"
#include "core/queries/Dispatch.h"
#include "core/queries/MeshQueries.h"
#include "core/queries/PartingDirections.h"

#include <queue>

namespace osgcollide::core {
namespace {

constexpr std::size_t kSampleSize = 32; ///< Overlaps that give a direction its first bound.
constexpr int kExactProbes = 3;         ///< After these, a direction's probes stride ahead by kStride.
constexpr double kStride = 1.5;
constexpr int kMostTighteningRounds = 8;

struct Candidate {
    Vec3 direction;
    double blocked = 0; ///< B is not clear before this.
    double next = 0;    ///< Where to probe.
    double shadow = 0;  ///< How far the triangles overlap along the direction; ranks directions of no depth.
    std::size_t order = 0;
    std::size_t sampled = 0;
    int probes = 0;

    bool operator>(const Candidate& other) const {
        return std::tie(next, shadow, order) > std::tie(other.next, other.shadow, other.order);
    }
};

class PartingSearch {
public:
    PartingSearch(const BodyPair& pair, const Overlaps& overlaps, const PartingScope& scope)
        : _pair(pair), _scope(scope) {
        const Box boundsA = pair.aToNear()(pair.a().bounds());
        const Box boundsB = pair.bToNear()(pair.b().bounds());
        _nudge = 1e-9 * std::min(boundsA.sizes().norm(), boundsB.sizes().norm()) +
                 0x1p-42 * largestMagnitude(farthestCorner(boundsA.merged(boundsB))) +
                 0x1p-51 * largestMagnitude(pair.origin()) + 1e-100;
        const std::size_t stride = (overlaps.pairs.size() + kSampleSize - 1) / kSampleSize;
        for (std::size_t index = 0; index < overlaps.pairs.size(); index += stride)
            _sample.push_back(&overlaps.pairs[index]);
        for (const Overlap& overlap : overlaps.pairs) {
            const PiecePair pieces{overlap.features.a.piece, overlap.features.b.piece};
            if (_metPieces.empty() || _metPieces.back() != pieces) _metPieces.push_back(pieces);
        }

        const Vec3 apart = boundsB.center() - boundsA.center();
        std::vector<Vec3> axes = partingAxes(overlaps);
        axes.push_back(apart.squaredNorm() > 0 ? apart.normalized() : Vec3::UnitZ());
        for (const Vec3& axis : axes) {
            const Vec3 outward = axis.dot(apart) < 0 ? -axis : axis;
            enter(outward);
            enter(-outward);
        }
    }

    Parting run() {
        while (true) {
            Candidate best = _queue.top();
            _queue.pop();
            if (best.sampled < _sample.size()) {
                sample(best);
            } else if (const std::optional<double> exit = probe(best.direction, best.next)) {
                best.blocked = *exit;
                best.next = std::max(best.blocked + _nudge, ++best.probes >= kExactProbes ? kStride * best.next : 0);
            } else {
                return {best.direction, best.blocked < _nudge ? 0 : tightened(best)};
            }
            _queue.push(best);
        }
    }

private:
    void enter(const Vec3& direction) {
        Candidate candidate{.direction = direction, .next = 2 * _nudge, .order = _queue.size()};
        for (const Overlap* overlap : _sample) {
            candidate.shadow =
                std::max(candidate.shadow, project(overlap->a, direction).max - project(overlap->b, direction).min);
        }
        candidate.shadow = std::max(candidate.shadow, _nudge);
        _queue.push(candidate);
    }

    /// Raises the candidate's bound from the sample, for as long as it stays the best.
    void sample(Candidate& candidate) const {
        do {
            const Overlap& overlap = *_sample[candidate.sampled++];
            candidate.blocked = std::max(candidate.blocked, exitDistance(overlap.a, overlap.b, candidate.direction));
            candidate.next = std::max(candidate.next, candidate.blocked + _nudge);
        } while (candidate.sampled < _sample.size() && !(candidate > _queue.top()));
    }

    /// Nothing if B is clear after this move; else a move up to which it stays blocked.
    std::optional<double> probe(const Vec3& direction, double move) const {
        const BodyPair moved = _pair.withBMovedBy(move * direction);
        std::optional<double> exit;
        moved.walkPieces(0, [&](const PiecePair& pieces) {
            if (!_scope.pieces(pieces)) return Walk::Continue;
            const MeshPair meshes = moved.meshes(pieces);
            return walkOverlaps(meshes, Expect::AllPairs, [&](const LeafOrderPair& indices) {
                const Triangle a = meshes.hostToWorld()(meshes.triangle(meshes.roleOfA(), indices));
                const Triangle b = meshes.hostToWorld()(meshes.triangle(meshes.roleOfB(), indices));
                const double known = exit.value_or(-1);
                const bool mayRaise = move + project(a, direction).max - project(b, direction).min + _nudge > known;
                if (mayRaise && _scope.triangles(a, b)) exit = std::max(known, move + exitDistance(a, b, direction));
                return Walk::Continue;
            });
        });
        if (!exit && leavesOneInside(moved)) exit = move;
        return exit;
    }

    bool leavesOneInside(const BodyPair& moved) const {
        const auto enclosesIt = [](const Piece& outer, const Affine& outerPose, const Piece& inner,
                                   const Affine& innerPose) {
            const Affine toOuter = relativePose(innerPose * inner.local, outerPose * outer.local);
            // One vertex is asked first, which spares nearly all contacts the cost of finding the meshes' topology.
            const Vec3 vertex = toOuter(Vec3(inner.mesh->origin() + inner.mesh->anyCorner())) - outer.mesh->origin();
            return encloses(*outer.mesh, vertex) && outer.mesh->topology().closed &&
                   enclosedSheets(*outer.mesh, {}, *inner.mesh, toOuter) == inner.mesh->topology().sheetCorners.size();
        };
        return std::any_of(_metPieces.begin(), _metPieces.end(), [&](const PiecePair& pieces) {
            const Piece& a = moved.a().pieces()[pieces.a];
            const Piece& b = moved.b().pieces()[pieces.b];
            return enclosesIt(a, moved.aToNear(), b, moved.bToNear()) ||
                   enclosesIt(b, moved.bToNear(), a, moved.aToNear());
        });
    }

    /// Takes back what striding overshot.
    double tightened(const Candidate& winner) const {
        double blocked = winner.blocked;
        double clear = winner.next;
        for (int round = 0; round < 2 * kMostTighteningRounds && blocked + 2 * _nudge < clear; ++round) {
            const double move = round % 2 == 0 ? blocked + _nudge : 0.5 * (blocked + clear);
            if (const std::optional<double> exit = probe(winner.direction, move)) {
                blocked = *exit;
            } else {
                clear = move;
            }
        }
        return clear;
    }

    const BodyPair& _pair;
    const PartingScope& _scope;
    double _nudge; ///< Far enough past touching for rounding not to matter.
    std::vector<const Overlap*> _sample;
    std::vector<PiecePair> _metPieces;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> _queue;
};

} // namespace

Parting shortestParting(const BodyPair& pair, const Overlaps& overlaps, const PartingScope& scope) {
    return PartingSearch(pair, overlaps, scope).run();
}

} // namespace osgcollide::core
