// A query on two bodies walks their BVHs of pieces, and asks the mesh query of each pair of pieces that is left. The
// witness is tried first, which settles most queries on coherent motion at once. Ties go to the lowest features, so it
// changes no answer.

#include "core/queries/BodyQueries.h"

#include "core/queries/MeshQueries.h"

namespace osgcollide::core {
namespace {

/// Whether `test` holds for some pieces within `limit`, trying the witness's first.
bool anyPieces(const BodyPair& pair, double limit, BodyWitness& witness,
               FunctionRef<bool(const MeshPair&, Witness&)> test) {
    const PiecePair tried = witness.pieces;
    if (pair.isValid(tried) && test(pair.meshes(tried), witness.indices)) return true;
    return pair.walkPieces(limit, [&](const PiecePair& pieces) {
        Witness indices = kNoWitness;
        if (pieces == tried || !test(pair.meshes(pieces), indices)) return Walk::Continue;
        witness = {pieces, indices};
        return Walk::Stop;
    }) == Walk::Stop;
}

BodyNearest inWorld(const BodyPair& pair, const PiecePair& pieces, const Nearest& nearest) {
    return {nearest.distance,
            {nearest.points.onA + pair.origin(), nearest.points.onB + pair.origin()},
            pair.features(pieces, nearest.ids)};
}

bool meetsRay(const Body& body, const RayQuery& ray) {
    return std::any_of(body.pieces().begin(), body.pieces().end(), [&](const Piece& piece) {
        return visitRayCrossings(
                   *piece.mesh, piece.local, ray, kInfinity,
                   [](LeafOrderIndex /*index*/, const RayCrossing& /*crossing*/) { return Walk::Stop; }) == Walk::Stop;
    });
}

bool piecesMeet(const BodyPair& pair, const PiecePair& pieces) {
    Witness unused = kNoWitness;
    return meshesMeet(pair.meshes(pieces), unused);
}

} // namespace

bool bodiesMeet(const BodyPair& pair, BodyWitness& witness) {
    return anyPieces(pair, 0, witness,
                     [](const MeshPair& meshes, Witness& indices) { return meshesMeet(meshes, indices); });
}

bool bodiesWithin(const BodyPair& pair, double distance, BodyWitness& witness) {
    // Triangles that cross are nearer than apartWithin finds them, so its "yes" holds for meshes that meet too.
    return anyPieces(pair, distance, witness, [&](const MeshPair& meshes, Witness& indices) {
        return (distance > 0 && apartWithin(meshes, distance, indices)) || meshesMeet(meshes, indices);
    });
}

std::vector<Parts> meetingParts(const BodyPair& pair) {
    std::vector<Parts> meeting;
    for (const PiecePair& pieces : pair.piecesInOrder()) {
        const bool known = !meeting.empty() && meeting.back() == pair.parts(pieces);
        if (!known && piecesMeet(pair, pieces)) meeting.push_back(pair.parts(pieces));
    }
    return meeting;
}

std::optional<BodyNearest> firstMeeting(const BodyPair& pair, const BodyWitness& witness,
                                        const std::optional<Parts>& parts) {
    const auto within = [&](const PiecePair& pieces) -> std::optional<BodyNearest> {
        const MeshPair meshes = pair.meshes(pieces);
        const std::optional<LeafOrderPair> indices =
            firstMeetingTriangles(meshes, pieces == witness.pieces ? witness.indices : kNoWitness);
        return indices ? std::optional(inWorld(pair, pieces, nearestOfMeeting(meshes, *indices))) : std::nullopt;
    };
    if (pair.isOfSinglePieces()) return within({0, 0});
    for (const PiecePair& pieces : pair.piecesInOrder()) {
        if (parts && pair.parts(pieces) != *parts) continue;
        if (std::optional<BodyNearest> found = within(pieces)) return found;
    }
    return std::nullopt;
}

std::optional<BodyNearest> nearestPoints(const BodyPair& pair, double limit, BodyWitness& witness) {
    if (bodiesMeet(pair, witness)) return firstMeeting(pair, witness);
    if (limit == 0) return std::nullopt;

    std::optional<BodyNearest> best;
    const auto offer = [&](const PiecePair& pieces, Witness indices) {
        const std::optional<Nearest> nearest = nearestApart(pair.meshes(pieces), limit, indices);
        if (!nearest || (best && nearest->distance == limit && best->features < pair.features(pieces, nearest->ids)))
            return;
        best = inWorld(pair, pieces, *nearest);
        limit = nearest->distance;
        witness = {pieces, indices};
    };
    const PiecePair tried = witness.pieces;
    if (pair.isValid(tried)) offer(tried, witness.indices);
    pair.walkPieces(limit, [&](const PiecePair& pieces) {
        if (pieces != tried) offer(pieces, kNoWitness);
        return Walk::Continue;
    });
    return best;
}

std::optional<BodyNearest> enclosedCorner(const BodyPair& pair, bool outerIsA) {
    const Body& outer = outerIsA ? pair.a() : pair.b();
    const Body& inner = outerIsA ? pair.b() : pair.a();
    const Affine outerToNear = outerIsA ? pair.aToNear() : pair.bToNear();
    const Affine innerToNear = outerIsA ? pair.bToNear() : pair.aToNear();
    for (const Piece& solid : outer.solids()) {
        const Affine innerToSolid = relativePose(innerToNear, outerToNear * solid.local);
        for (std::uint32_t index = 0; index < inner.pieces().size(); ++index) {
            if (!innerToSolid(inner.boundsOf(index)).intersects(solid.mesh->bounds())) continue;
            const Piece& piece = inner.pieces()[index];
            const Affine vertexToInner = piece.mesh->vertexPose(piece.local);
            for (const Vec3& corner : piece.mesh->topology().sheetCorners) {
                if (!encloses(*solid.mesh, innerToSolid(vertexToInner(corner)) - solid.mesh->origin())) continue;
                const Vec3 point = innerToNear(vertexToInner(corner)) + pair.origin();
                const Feature ofOuter{.part = solid.part};
                const Feature ofInner{.part = piece.part};
                return BodyNearest{
                    0, {point, point}, outerIsA ? FeaturePair{ofOuter, ofInner} : FeaturePair{ofInner, ofOuter}};
            }
        }
    }
    return std::nullopt;
}

bool enclosesWhole(const BodyPair& pair, bool outerIsA) {
    const Body& outer = outerIsA ? pair.a() : pair.b();
    const Body& inner = outerIsA ? pair.b() : pair.a();
    const Affine toOuter = outerIsA ? pair.bToA() : pair.aToB();
    const std::span<const Piece> pieces = inner.pieces();

    // Nearly all pairs are settled by the bounds or by a ray from one corner that escapes, before the cost of finding
    // what is closed.
    const Box image = toOuter(inner.bounds());
    constexpr double kBoundsMargin = 1e-8; // ten times that by which a Body grows its pieces' boxes
    const Box bounds = grown(outer.bounds(), kBoundsMargin * image.sizes().norm());
    if (pieces.empty() || !(toOuter.isShift() && inner.isPlain() ? bounds.contains(image) : bounds.intersects(image)))
        return false;

    const Vec3 corner = toOuter(pieces[0].mesh->vertexPose(pieces[0].local)(pieces[0].mesh->anyCorner()));
    for (int axis = 0; axis < 6; ++axis) {
        if (!meetsRay(outer, {corner, (axis % 2 == 0 ? 1 : -1) * Vec3::Unit(axis / 2)})) return false;
    }

    return std::any_of(outer.solids().begin(), outer.solids().end(), [&](const Piece& solid) {
        return std::all_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
            return enclosedSheets(*solid.mesh, solid.local, *piece.mesh, toOuter * piece.local) ==
                   piece.mesh->topology().sheetCorners.size();
        });
    });
}

} // namespace osgcollide::core
