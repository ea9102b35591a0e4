// The first touch of two moving bodies. Their trees of pieces are swept against each other, earliest boxes first, and
// each pair of pieces that may meet before the best time so far is given to the sweep of two meshes. The invariant is
// that a pair of boxes is left out only if nothing in them can meet by then. The normal comes from the contact that
// results when B is pushed a little farther. All of it is done with the bodies in their canonical order.

#include "core/queries/Impacts.h"

#include "core/body/CanonicalOrder.h"
#include "core/geometry/BoxSweep.h"
#include "core/geometry/Rounding.h"
#include "core/queries/Contacts.h"
#include "core/queries/MeshPairQueries.h"

#include <map>

namespace osgcollide::core {
namespace {

/// How far B is pushed on to find an impact's normal, as a share of the smaller piece's diagonal.
constexpr double kPush = 1e-5;

/// Visits the leaves of a tree, which is not empty, that a box with another motion may meet.
void walkTreeAgainstBox(const BoxTree& tree, const Motion& treeMotion, const Motion& boxMotion, const Box& box,
                        double tolerance, const double& limit, FunctionRef<void(std::uint32_t)> visit) {
    const RelativeMotion relative(treeMotion, tree.bounds(), boxMotion, box);
    const BoxSweep sweep(relative.chord({0, 1}, tolerance), tree.bounds(), box);
    const CentredBox centred = CentredBox::around(box);
    tree.walk([&](const Box& node) { return sweep.earliest(CentredBox::around(node), centred); }, limit,
              [&](std::uint32_t leaf) {
                  visit(leaf);
                  return Walk::Continue;
              });
}

/// Visits the pieces of `fixed` that its own motion carries, and that a box with another motion may meet.
void walkFixedPieces(const MovingBody& fixed, const Motion& motion, const Box& box, double tolerance,
                     const double& limit, FunctionRef<void(std::uint32_t)> visit) {
    walkTreeAgainstBox(fixed.body().tree(), fixed.motion(), motion, box, tolerance, limit, [&](std::uint32_t piece) {
        if (!fixed.movesWithin(piece)) visit(piece);
    });
}

/// The pairs in which at least one piece moves within its body. Such a piece is swept by itself, with its own motion.
void walkMovingPieces(const MovingBody& a, const MovingBody& b, double tolerance, const double& limit,
                      FunctionRef<void(const PiecePair&)> visit) {
    // The storage is kept for the next walk, and taken out meanwhile in case the visitor starts one.
    thread_local MovingBody::Movers spare;
    MovingBody::Movers ofB = std::exchange(spare, {});
    b.findMovers(ofB);
    for (const std::uint32_t inB : ofB.pieces) {
        walkFixedPieces(a, b.motionOf(inB), b.body().pieces()[inB].mesh->bounds(), tolerance, limit,
                        [&](std::uint32_t inA) {
                            visit({inA, inB});
                        });
    }
    for (std::uint32_t inA = 0; a.mayMoveWithin() && inA < a.body().pieces().size(); ++inA) {
        if (!a.movesWithin(inA)) continue;
        const Motion motion = a.motionOf(inA);
        const Box box = a.body().pieces()[inA].mesh->bounds();
        walkFixedPieces(b, motion, box, tolerance, limit, [&](std::uint32_t inB) { visit({inA, inB}); });
        if (ofB.pieces.empty()) continue;
        walkTreeAgainstBox(ofB.tree, b.motion(), motion, box, tolerance, limit, [&](std::uint32_t mover) {
            visit({inA, ofB.pieces[mover]});
        });
    }
    spare = std::move(ofB);
}

BodyImpact withSidesSwapped(BodyImpact impact) {
    impact.features = swapped(impact.features);
    impact.normal = opposite(impact.normal);
    return impact;
}

std::optional<BodyImpact> withSidesSwapped(const std::optional<BodyImpact>& impact) {
    return impact ? std::optional(withSidesSwapped(*impact)) : std::nullopt;
}

/// Makes `best` the pieces' first touch, if that is earlier, or as early and of lower features.
void offer(const MovingBody& a, const MovingBody& b, const PiecePair& pieces, double tolerance, double limit,
           std::optional<BodyImpact>& best) {
    const std::optional<MeshImpact> impact =
        firstImpact(*a.body().pieces()[pieces.a].mesh, a.motionOf(pieces.a), *b.body().pieces()[pieces.b].mesh,
                    b.motionOf(pieces.b), tolerance, best ? best->time : limit);
    if (!impact) return;
    const FeaturePair features{a.body().feature(pieces.a, impact->ids.a), b.body().feature(pieces.b, impact->ids.b)};
    if (!best || impact->time < best->time || features < best->features)
        best = BodyImpact{impact->time, features, impact->point, impact->point, impact->normal, 0};
}

Parts partsOf(const MovingBody& a, const MovingBody& b, const PiecePair& pieces) {
    return {a.body().pieces()[pieces.a].part, b.body().pieces()[pieces.b].part};
}

std::optional<BodyImpact> earliest(const MovingBody& a, const MovingBody& b, double tolerance, double limit,
                                   FunctionRef<bool(const Parts&)> wanted) {
    if (!isInCanonicalOrder(a, b)) {
        return withSidesSwapped(
            earliest(b, a, tolerance, limit, [&](const Parts& parts) { return wanted(swapped(parts)); }));
    }
    std::optional<BodyImpact> best;
    walkSweptPieces(a, b, tolerance, limit, [&](const PiecePair& pieces) {
        if (wanted(partsOf(a, b, pieces))) offer(a, b, pieces, tolerance, limit, best);
        if (best) limit = best->time;
    });
    return best;
}

Vec3 relativeVelocity(const MovingBody& a, const MovingBody& b, const FeaturePair& features, double time,
                      const Vec3& point) {
    return b.motionOf(features.b.piece).velocityAt(time, point) - a.motionOf(features.a.piece).velocityAt(time, point);
}

} // namespace

void walkSweptPieces(const MovingBody& a, const MovingBody& b, double tolerance, const double& limit,
                     FunctionRef<void(const PiecePair&)> visit) {
    if (a.body().pieces().empty() || b.body().pieces().empty()) return;
    const RelativeMotion relative(a.motion(), a.body().bounds(), b.motion(), b.body().bounds());
    const BoxSweep sweep(relative.chord({0, 1}, tolerance), a.body().bounds(), b.body().bounds());
    a.body().tree().walkPairs(
        b.body().tree(), [&](const CentredBox& boxA, const CentredBox& boxB) { return sweep.earliest(boxA, boxB); },
        limit,
        [&](std::uint32_t inA, std::uint32_t inB) {
            if (!a.movesWithin(inA) && !b.movesWithin(inB)) visit({inA, inB});
            return Walk::Continue;
        });
    if (a.mayMoveWithin() || b.mayMoveWithin()) walkMovingPieces(a, b, tolerance, limit, visit);
}

/// One pair of triangles cannot tell a flat face from its rim, so the normal is that of the contact a little later.
BodyImpact withContactNormal(const MovingBody& a, const MovingBody& b, BodyImpact impact, bool ofPartsOnly) {
    if (!isInCanonicalOrder(a, b))
        return withSidesSwapped(withContactNormal(b, a, withSidesSwapped(impact), ofPartsOnly));
    const FeaturePair& features = impact.features;
    const PartBody ofA = ofPartsOnly ? a.part(features.a.part) : PartBody{a.body(), {}};
    const PartBody ofB = ofPartsOnly ? b.part(features.b.part) : PartBody{b.body(), {}};
    std::array<Body, 2> storage;
    const BodyPair touching(a.bodyAt(impact.time, ofA, storage[0]), a.motion().at(impact.time),
                            b.bodyAt(impact.time, ofB, storage[1]), b.motion().at(impact.time));
    const double size = std::min(touching.aToNear()(a.body().boundsOf(features.a.piece)).sizes().norm(),
                                 touching.bToNear()(b.body().boundsOf(features.b.piece)).sizes().norm());
    const Vec3 heading = relativeVelocity(a, b, features, impact.time, impact.point).normalized();

    std::optional<BodyContact> contact = impact.time == 0 ? boundedContact(touching) : std::nullopt;
    if (!contact) {
        const double push = kPush * size + kAffineMapRounding * largestMagnitude(impact.point);
        contact = boundedContact(touching.withBMovedBy(push * heading));
    }
    if (contact) {
        impact.normal = contact->normal;
        impact.centre = contact->centre;
    } else if (impact.normal.isZero()) {
        impact.normal = heading.isZero() ? Vec3::UnitZ() : Vec3(-heading);
    }
    impact.closingSpeed = closingSpeed(a, b, features, impact.time, impact.point, impact.normal);
    return impact;
}

double closingSpeed(const MovingBody& a, const MovingBody& b, const FeaturePair& features, double time,
                    const Vec3& point, const Vec3& normal) {
    return std::max(0.0, -relativeVelocity(a, b, features, time, point).dot(normal));
}

std::optional<BodyImpact> timeOfImpact(const MovingBody& a, const MovingBody& b, double tolerance, double limit) {
    return earliest(a, b, tolerance, limit, [](const Parts& /*parts*/) { return true; });
}

std::optional<BodyImpact> firstImpact(const MovingBody& a, const MovingBody& b, double tolerance) {
    const std::optional<BodyImpact> touch = timeOfImpact(a, b, tolerance, 1);
    return touch ? std::optional(withContactNormal(a, b, *touch)) : std::nullopt;
}

std::optional<BodyImpact> firstImpactAmong(const MovingBody& a, const MovingBody& b, double tolerance,
                                           std::span<const Parts> among) {
    const std::optional<BodyImpact> touch = earliest(
        a, b, tolerance, 1, [&](const Parts& parts) { return std::binary_search(among.begin(), among.end(), parts); });
    return touch ? std::optional(withContactNormal(a, b, *touch, true)) : std::nullopt;
}

std::optional<BodyImpact> arrivalImpact(const MovingBody& a, const MovingBody& b, double tolerance,
                                        std::span<const Parts> meeting, const BodyPair& atEnd,
                                        const BodyWitness& witness) {
    std::optional<BodyImpact> impact = firstImpactAmong(a, b, tolerance, meeting);
    if (!impact || impact->time == 0) return std::nullopt;
    const bool inOrder = isInCanonicalOrder(a, b);
    const Parts parts = impact->features.parts();
    const std::optional<BodyNearest> now =
        inOrder
            ? firstMeeting(atEnd, witness, parts)
            : firstMeeting(atEnd.swapped(), {{witness.pieces.b, witness.pieces.a}, witness.indices}, swapped(parts));
    if (!now) return std::nullopt;

    const Motion carrier = inOrder ? a.motionOf(impact->features.a.piece) : b.motionOf(impact->features.b.piece);
    impact->centre = carrier.at(1)(carrier.at(impact->time).inverse()(impact->centre));
    impact->features = inOrder ? now->features : swapped(now->features);
    impact->point = now->points.onA;
    return impact;
}

std::vector<BodyImpact> partImpacts(const MovingBody& a, const MovingBody& b, double tolerance,
                                    FunctionRef<bool(const Parts&)> wanted) {
    if (!isInCanonicalOrder(a, b)) {
        std::vector<BodyImpact> impacts =
            partImpacts(b, a, tolerance, [&](const Parts& parts) { return wanted(swapped(parts)); });
        for (BodyImpact& impact : impacts) impact = withSidesSwapped(impact);
        std::sort(impacts.begin(), impacts.end(),
                  [](const BodyImpact& p, const BodyImpact& q) { return p.features < q.features; });
        return impacts;
    }
    std::map<Parts, std::optional<BodyImpact>> byParts;
    walkSweptPieces(a, b, tolerance, 1, [&](const PiecePair& pieces) {
        if (wanted(partsOf(a, b, pieces))) offer(a, b, pieces, tolerance, 1, byParts[partsOf(a, b, pieces)]);
    });
    std::vector<BodyImpact> impacts;
    for (const auto& [parts, impact] : byParts) {
        if (impact) impacts.push_back(withContactNormal(a, b, *impact, true));
    }
    return impacts;
}

} // namespace osgcollide::core
