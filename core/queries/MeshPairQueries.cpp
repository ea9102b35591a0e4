#include "core/queries/MeshPairQueries.h"

#include "core/generic/MarkedFront.h"
#include "core/geometry/RelativeMotion.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/geometry/TriangleOverlap.h"
#include "core/kernels/DistanceWalk.h"
#include "core/kernels/SweepWalk.h"
#include "core/queries/SplitWalk.h"
#include "core/support/SortByKey.h"

namespace osgcollide::core {
namespace {

std::uint64_t keyOf(const NumberPair& numbers) {
    return std::uint64_t{numbers.a} << 32U | numbers.b;
}

/// For triangles that do not meet.
Nearest nearestOf(const MeshPair& pair, const PlacePair& places) {
    const Affine toLengths = pair.hostToWorld().withoutTranslation();
    const PointPair points =
        closestPointsApart(toLengths(pair.triangle(Host, places)), toLengths(pair.triangle(Guest, places)));
    const std::array<Vec3, 2> byRole{points.onA + pair.hostToWorld().translation,
                                     points.onB + pair.hostToWorld().translation};
    return {std::max(std::sqrt(points.squaredDistance()), std::numeric_limits<double>::min()),
            {byRole[pair.roleOfA()], byRole[pair.roleOfB()]},
            pair.numbers(places)};
}

} // namespace

bool meshesMeet(const MeshPair& pair, Witness& witness, MarkedFront* front) {
    if (pair.holds(witness) && pair.meet(witness)) return true;
    const auto keep = [&](const PlacePair& places) {
        witness = places;
        return Walk::Stop;
    };
    return (front ? front->walk(pair, keep) : walkOverlapsShared(pair, Expect::FirstPair, keep)) == Walk::Stop;
}

std::vector<PlacePair> meetingTriangles(const MeshPair& pair) {
    std::vector<PlacePair> found;
    walkOverlapsShared(pair, Expect::AllPairs, [&](const PlacePair& places) {
        found.push_back(places);
        return Walk::Continue;
    });
    thread_local std::vector<PlacePair> scratch;
    sortByKey(found, scratch, [&](const PlacePair& places) { return keyOf(pair.numbers(places)); });
    return found;
}

std::span<const NumberPair> meetingNumbers(const MeshPair& pair) {
    thread_local std::array<std::vector<NumberPair>, 2> lists;
    std::vector<NumberPair>& found = lists[0];
    found.clear();
    walkOverlapsShared(pair, Expect::AllPairs, [&](const PlacePair& places) {
        found.push_back(pair.numbers(places));
        return Walk::Continue;
    });
    sortByKey(found, lists[1], [](const NumberPair& numbers) { return keyOf(numbers); });
    return found;
}

std::optional<PlacePair> firstMeetingTriangles(const MeshPair& pair, const Witness& witness) {
    std::optional<PlacePair> first;
    NumberPair lowest;
    const auto keep = [&](const PlacePair& places) {
        lowest = pair.numbers(places);
        first = places;
        return Walk::Continue;
    };
    if (pair.holds(witness) && pair.meet(witness)) keep(witness);
    walkLowOverlaps(pair, lowest, keep);
    return first;
}

Nearest nearestOfMeeting(const MeshPair& pair, const PlacePair& places) {
    const Vec3 point = pair.hostToWorld()(sharedPoint(pair.triangle(Host, places), pair.triangle(Guest, places)));
    return {0, {point, point}, pair.numbers(places)};
}

std::optional<Nearest> nearestApart(const MeshPair& pair, double limit, Witness& witness) {
    std::optional<Nearest> best;
    const auto offer = [&](const PlacePair& places) {
        const Nearest nearest = nearestOf(pair, places);
        if (nearest.distance < limit || (nearest.distance == limit && (!best || nearest.numbers < best->numbers))) {
            best = nearest;
            limit = nearest.distance;
            witness = places;
        }
        return Walk::Continue;
    };
    if (pair.holds(witness)) offer(Witness(witness));
    walkNearPairs(pair, limit, offer);
    return best;
}

bool apartWithin(const MeshPair& pair, double distance, Witness& witness) {
    const auto stopIfNear = [&](const PlacePair& places) {
        if (nearestOf(pair, places).distance > distance) return Walk::Continue;
        witness = places;
        return Walk::Stop;
    };
    return (pair.holds(witness) && stopIfNear(Witness(witness)) == Walk::Stop) ||
           walkNearPairs(pair, distance, stopIfNear) == Walk::Stop;
}

std::vector<NumberPair> selfIntersections(const TriangleMesh& mesh) {
    std::vector<NumberPair> pairs;
    if (mesh.empty()) return pairs;
    const MeshPair pair(mesh, {}, mesh, {});
    walkOverlapsShared(pair, Expect::AllPairs, [&](const PlacePair& places) {
        const NumberPair numbers = pair.numbers(places);
        if (numbers.a < numbers.b && !shareCorner(mesh.triangleAt(places[Host]), mesh.triangleAt(places[Guest])))
            pairs.push_back(numbers);
        return Walk::Continue;
    });
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

std::optional<MeshImpact> firstImpact(const TriangleMesh& a, const Motion& motionA, const TriangleMesh& b,
                                      const Motion& motionB, double tolerance, double limit) {
    std::array<const TriangleMesh*, 2> meshes{&a, &b};
    std::array<Motion, 2> motions{motionA.carrying(Affine::shift(a.origin())),
                                  motionB.carrying(Affine::shift(b.origin()))};
    std::array<Box, 2> bounds{a.tree().bounds.cast<double>(), b.tree().bounds.cast<double>()};
    // The larger mesh is the host: in a small one's turning frame, its far corners would whirl.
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
    const int spanCount = relative.spanCount();
    for (int index = 0; index < spanCount && !best; ++index) {
        const Interval span{static_cast<double>(index) / spanCount, static_cast<double>(index + 1) / spanCount};
        if (span.min > limit) break;
        const RelativeMotion::Chord chord = relative.chord(span, tolerance);
        double limitInSpan = (limit - span.min) * spanCount;
        walkSweptPairs({meshes, chord.secondToFirst, chord.bend}, limitInSpan, [&](const PlacePair& places) {
            const auto touch =
                relative.firstTouch(meshes[Host]->triangleAt(places[Host]), meshes[Guest]->triangleAt(places[Guest]),
                                    {span.min, std::min(span.max, limit)}, tolerance);
            const NumberPair numbers{a.numberAt(places[roleOfA]), b.numberAt(places[otherRole(roleOfA)])};
            if (touch && (!best || touch->time < best->time || numbers < best->numbers)) {
                best = MeshImpact{touch->time, touch->point, roleOfA == Host ? touch->normal : -touch->normal, numbers};
                limit = touch->time;
                limitInSpan = (limit - span.min) * spanCount;
            }
            return Walk::Continue;
        });
    }
    return best;
}

} // namespace osgcollide::core
