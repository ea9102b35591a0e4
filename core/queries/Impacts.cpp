// Continuous collision detection (CCD) for bodies. Swept boxes cull the pairs of pieces, earliest first, and each pair
// that is left gets its meshes' time of impact (TOI). The earliest so far limits the rest, and ties go to the lowest
// features. The contact normal is found afterwards, for the winner alone.

#include "core/queries/Impacts.h"

#include "core/geometry/BoxSweep.h"
#include "core/geometry/Rounding.h"
#include "core/queries/Contacts.h"
#include "core/queries/MeshPairQueries.h"

#include <map>

namespace osgcollide::core {
namespace {

/// How far B is pushed on to find an impact's normal, as a share of the smaller piece's diagonal.
constexpr double kPush = 1e-5;

/// Makes `best` the pieces' impact, if that is earlier, or as early and of lower features.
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
    const BoxSweep sweep(relative.chord({0, 1}, tolerance + a.pieceDeviation() + b.pieceDeviation()), a.body().bounds(),
                         b.body().bounds());
    a.body().tree().walkPairs(
        b.body().tree(), [&](const CentredBox& boxA, const CentredBox& boxB) { return sweep.earliest(boxA, boxB); },
        limit,
        [&](std::uint32_t pieceA, std::uint32_t pieceB) {
            visit({pieceA, pieceB});
            return Walk::Continue;
        });
}

/// One pair of triangles cannot tell a flat face from its rim, so the normal is that of the contact a little later.
BodyImpact withContactNormal(const MovingBody& a, const MovingBody& b, BodyImpact impact, bool ofPartsOnly) {
    std::array<Body, 2> storage;
    const BodyPair touching(a.bodyAt(impact.time, storage[0]), a.motion().at(impact.time),
                            b.bodyAt(impact.time, storage[1]), b.motion().at(impact.time));
    const FeaturePair& features = impact.features;
    const double size = std::min(touching.aToNear()(touching.a().boundsOf(features.a.piece)).sizes().norm(),
                                 touching.bToNear()(touching.b().boundsOf(features.b.piece)).sizes().norm());
    const Vec3 heading = relativeVelocity(a, b, features, impact.time, impact.point).normalized();
    const auto contactOf = [&](const BodyPair& pair) {
        return ofPartsOnly ? partContact(pair, features.parts()) : wholeContact(pair);
    };

    std::optional<BodyContact> contact = impact.time == 0 ? contactOf(touching) : std::nullopt;
    if (!contact)
        contact = contactOf(
            touching.withBMovedBy((kPush * size + kAffineMapRounding * largestMagnitude(impact.point)) * heading));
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

std::vector<BodyImpact> partImpacts(const MovingBody& a, const MovingBody& b, double tolerance,
                                    FunctionRef<bool(const Parts&)> wanted) {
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
