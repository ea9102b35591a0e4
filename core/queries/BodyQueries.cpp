// A query on two bodies walks their BVHs of pieces, and asks the mesh query of each pair of pieces that is left. The
// witness is tried first, which settles most queries on coherent motion at once. Ties go to the lowest features, so it
// changes no answer.

#include "core/queries/BodyQueries.h"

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

bool piecesMeet(const BodyPair& pair, const PiecePair& pieces) {
    Witness unused = kNoWitness;
    return meshesMeet(pair.meshes(pieces), unused);
}

} // namespace

bool bodiesMeet(const BodyPair& pair, BodyWitness& witness) {
    return anyPieces(pair, 0, witness,
                     [](const MeshPair& meshes, Witness& indices) { return meshesMeet(meshes, indices); });
}

bool bodiesWithin(const BodyPair& pair, double distance, BodyWitness& witness, TestCounts* counts) {
    return anyPieces(pair, distance, witness, [&](const MeshPair& meshes, Witness& indices) {
        return meshesWithin(meshes, distance, indices, counts);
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
    // Within a very small limit, one walk finds whether pieces meet and how near they are. Otherwise it is quicker to
    // ask first whether any meet.
    constexpr double kSmallShare = 1e-3;
    const bool inOneWalk =
        limit > 0 && limit < kInfinity && !pair.a().pieces().empty() &&
        limit < kSmallShare * (pair.aToNear().linear * pair.a().bounds().sizes().asDiagonal()).norm();
    if (!inOneWalk && bodiesMeet(pair, witness)) return firstMeeting(pair, witness);
    if (limit == 0) return std::nullopt;

    std::optional<BodyNearest> best;
    const auto offer = [&](const PiecePair& pieces, Witness indices) {
        if (best && limit == 0 && best->features < pair.features(pieces, {})) return;
        const std::optional<Nearest> nearest =
            (inOneWalk ? nearestOrMeeting : nearestApart)(pair.meshes(pieces), limit, indices);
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

} // namespace osgcollide::core
