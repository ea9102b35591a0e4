// Each query is a visitor on one walk. The walk culls in float and may offer pairs in any order; the visitor decides in
// double or exactly, and breaks ties by triangle id. So no answer depends on the tree, the instruction set or the
// threads.
//
// firstImpact is continuous collision detection (CCD). The motion is cut into spans that are nearly straight, the swept
// walk culls within each, and conservative advancement finds the time of impact of each pair of triangles that is left.

#include "core/queries/MeshPairQueries.h"

#include "core/body/BoxTree.h"
#include "core/geometry/RelativeMotion.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/geometry/TriangleOverlap.h"
#include "core/kernels/MarginWalk.h"
#include "core/queries/Dispatch.h"
#include "core/support/SortByKey.h"

namespace osgcollide::core {
namespace {

std::uint64_t keyOf(const TriangleIdPair& ids) {
    return std::uint64_t{raw(ids.a)} << 32U | raw(ids.b);
}

/// For triangles that do not meet.
Nearest nearestOf(const MeshPair& pair, const LeafOrderPair& indices) {
    const Affine toLengths = pair.hostToWorld().withoutTranslation();
    const PointPair points =
        closestPointsApart(toLengths(pair.triangle(Host, indices)), toLengths(pair.triangle(Guest, indices)));
    const std::array<Vec3, 2> byRole{points.onA + pair.hostToWorld().translation,
                                     points.onB + pair.hostToWorld().translation};
    return {std::max(std::sqrt(points.squaredDistance()), std::numeric_limits<double>::min()),
            {byRole[pair.roleOfA()], byRole[pair.roleOfB()]},
            pair.ids(indices)};
}

/// Keeps the nearest of the triangles that it is offered, none of which meet. Of equals, the lowest ids.
struct NearestSoFar {
    const MeshPair& pair;
    double limit;
    Witness& witness;
    std::optional<Nearest> best = {};

    Walk offer(const LeafOrderPair& indices) {
        const Nearest nearest = nearestOf(pair, indices);
        if (nearest.distance < limit || (nearest.distance == limit && (!best || nearest.ids < best->ids))) {
            best = nearest;
            limit = nearest.distance;
            witness = indices;
        }
        return Walk::Continue;
    }
};

/// If they do not, the one mesh may spin as it likes without meeting the other, as a shaft does in its bore.
bool profilesOverlap(const RelativeMotion& relative, const std::array<const TriangleMesh*, 2>& meshes, double reach) {
    std::vector<Box> ofGuest;
    meshes[Guest]->forEachTriangle([&](LeafOrderIndex index) {
        ofGuest.push_back(relative.profileOf(Guest, meshes[Guest]->triangleAt(index), 0));
    });
    BoxTree tree;
    tree.build(ofGuest);
    bool found = false;
    meshes[Host]->forEachTriangle([&](LeafOrderIndex index) {
        if (found) return;
        const Box profile = relative.profileOf(Host, meshes[Host]->triangleAt(index), reach);
        found = tree.walk([&](const Box& node) { return overlap(node, profile) ? 0 : kInfinity; }, 0,
                          [](std::uint32_t /*triangle*/) { return Walk::Stop; }) == Walk::Stop;
    });
    return found;
}

} // namespace

bool meshesMeet(const MeshPair& pair, Witness& witness, std::any* front) {
    if (pair.isValid(witness) && pair.meet(witness)) return true;
    const auto keep = [&](const LeafOrderPair& indices) {
        witness = indices;
        return Walk::Stop;
    };
    return walkOverlapsShared(pair, Expect::FirstPair, keep, front) == Walk::Stop;
}

std::vector<LeafOrderPair> meetingTriangles(const MeshPair& pair) {
    std::vector<LeafOrderPair> found;
    walkOverlapsShared(pair, Expect::AllPairs, [&](const LeafOrderPair& indices) {
        found.push_back(indices);
        return Walk::Continue;
    });
    thread_local std::vector<LeafOrderPair> scratch;
    sortByKey(found, scratch, [&](const LeafOrderPair& indices) { return keyOf(pair.ids(indices)); });
    return found;
}

std::span<const TriangleIdPair> meetingIds(const MeshPair& pair) {
    thread_local std::array<std::vector<TriangleIdPair>, 2> lists;
    std::vector<TriangleIdPair>& found = lists[0];
    found.clear();
    walkOverlapsShared(pair, Expect::AllPairs, [&](const LeafOrderPair& indices) {
        found.push_back(pair.ids(indices));
        return Walk::Continue;
    });
    sortByKey(found, lists[1], [](const TriangleIdPair& ids) { return keyOf(ids); });
    return found;
}

std::optional<LeafOrderPair> firstMeetingTriangles(const MeshPair& pair, const Witness& witness) {
    std::optional<LeafOrderPair> first;
    TriangleIdPair lowest;
    const auto keep = [&](const LeafOrderPair& indices) {
        lowest = pair.ids(indices);
        first = indices;
        return Walk::Continue;
    };
    if (pair.isValid(witness) && pair.meet(witness)) keep(witness);
    walkLowOverlaps(pair, lowest, keep);
    return first;
}

Nearest nearestOfMeeting(const MeshPair& pair, const LeafOrderPair& indices) {
    const Vec3 point = pair.hostToWorld()(sharedPoint(pair.triangle(Host, indices), pair.triangle(Guest, indices)));
    return {0, {point, point}, pair.ids(indices)};
}

std::optional<Nearest> nearestApart(const MeshPair& pair, double limit, Witness& witness) {
    NearestSoFar nearest{pair, limit, witness};
    const auto offer = [&](const LeafOrderPair& indices) { return nearest.offer(indices); };
    if (pair.isValid(witness)) offer(Witness(witness));
    walkNearPairs(pair, nearest.limit, offer);
    return nearest.best;
}

std::optional<Nearest> nearestOrMeeting(const MeshPair& pair, double limit, Witness& witness) {
    NearestSoFar nearest{pair, limit, witness};
    std::optional<LeafOrderPair> meeting;
    TriangleIdPair lowest;
    const auto offer = [&](const LeafOrderPair& indices) {
        if (pair.ids(indices) < lowest && pair.meet(indices)) {
            meeting = indices;
            lowest = pair.ids(indices);
            nearest.limit = 0;
        }
        return nearest.limit == 0 ? Walk::Continue : nearest.offer(indices);
    };
    if (pair.isValid(witness)) offer(Witness(witness));
    if (!wide::walkLowWithinMargin(pair, nearest.limit, lowest, offer)) {
        meeting = firstMeetingTriangles(pair, meeting.value_or(kNoWitness));
        if (!meeting) return nearestApart(pair, nearest.limit, witness);
    }
    if (!meeting) return nearest.best;
    witness = *meeting;
    return nearestOfMeeting(pair, *meeting);
}

bool meshesWithin(const MeshPair& pair, double distance, Witness& witness, TestCounts* counts) {
    if (distance == 0 && !counts) return meshesMeet(pair, witness);
    const auto keep = [&](const LeafOrderPair& indices) {
        witness = indices;
        return Walk::Stop;
    };
    // Triangles that cross are nearer than nearestOf finds them, so its "yes" holds for those too.
    const auto keepIfNear = [&](const LeafOrderPair& indices) {
        const bool near = (distance > 0 && nearestOf(pair, indices).distance <= distance) || pair.meet(indices);
        return near ? keep(indices) : Walk::Continue;
    };
    if (pair.isValid(witness) && keepIfNear(Witness(witness)) == Walk::Stop) return true;
    if (distance == 0) return wide::walkCountedOverlaps(pair, Expect::FirstPair, keep, *counts) == Walk::Stop;

    TestCounts uncounted;
    if (const std::optional<Walk> walk =
            wide::walkWithinMargin(pair, distance, keepIfNear, counts ? *counts : uncounted))
        return *walk == Walk::Stop;
    return walkNearPairs(pair, distance, keepIfNear) == Walk::Stop;
}

std::optional<MeshImpact> firstImpact(const TriangleMesh& a, const Motion& motionA, const TriangleMesh& b,
                                      const Motion& motionB, double tolerance, double limit, const SweepScope& scope) {
    std::array<const TriangleMesh*, 2> meshes{&a, &b};
    std::array<Motion, 2> motions{motionA.carrying(Affine::shift(a.origin())),
                                  motionB.carrying(Affine::shift(b.origin()))};
    std::array<Box, 2> bounds{a.tree().bounds.cast<double>(), b.tree().bounds.cast<double>()};
    // The larger mesh is the host. Seen from a small mesh that rotates, a large one's far corners would follow long
    // arcs, and the chord deviation would cull nothing.
    const double excess = motions[0].radiusOf(bounds[0]) - motions[1].radiusOf(bounds[1]);
    const Role roleOfA =
        excess > 0 || (excess == 0 && !lexicallyBefore(motionB.position, motionA.position)) ? Host : Guest;
    if (roleOfA == Guest) {
        std::swap(meshes[0], meshes[1]);
        std::swap(motions[0], motions[1]);
        std::swap(bounds[0], bounds[1]);
    }
    const RelativeMotion relative(motions[Host], bounds[Host], motions[Guest], bounds[Guest]);

    std::optional<MeshImpact> best;
    std::size_t pairsMet = 0;
    bool hasTriedProfiles = false;
    const int spanCount = relative.spanCount();
    for (int index = 0; index < spanCount && !best; ++index) {
        const Interval span{static_cast<double>(index) / spanCount, static_cast<double>(index + 1) / spanCount};
        if (span.min > limit) break;
        // The profiles are tried once, when the spans have cost as much as they will.
        if (relative.hasOneAxis() && pairsMet > a.size() + b.size() && !std::exchange(hasTriedProfiles, true) &&
            !profilesOverlap(relative, meshes, scope.margin + tolerance))
            break;
        const RelativeMotion::Chord chord = relative.chord(span, scope.margin + tolerance);
        double limitInSpan = (limit - span.min) * spanCount;
        walkSweptPairs(
            {meshes, chord.secondToFirst, chord.chordDeviation}, limitInSpan, [&](const LeafOrderPair& indices) {
                const TriangleIdPair ids{a.idAt(indices[roleOfA]), b.idAt(indices[otherRole(roleOfA)])};
                ++pairsMet;
                if (scope.filter && !(*scope.filter)(ids)) return Walk::Continue;
                // Faces that meet flat have many ties, which higher ids cannot win.
                const double latest = best && best->ids < ids ? std::nextafter(limit, -1.0) : limit;
                const auto touch = relative.timeOfImpact(
                    meshes[Host]->triangleAt(indices[Host]), meshes[Guest]->triangleAt(indices[Guest]),
                    {span.min, std::min(span.max, latest)}, tolerance, scope.margin);
                if (touch) {
                    best = MeshImpact{touch->time, touch->point, roleOfA == Host ? touch->normal : -touch->normal, ids};
                    limit = touch->time;
                    limitInSpan = (limit - span.min) * spanCount;
                }
                return Walk::Continue;
            });
    }
    return best;
}

} // namespace osgcollide::core
