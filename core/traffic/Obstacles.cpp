#include "core/traffic/Obstacles.h"

#include "core/impact/Rolling.h"
#include "core/queries/Dispatch.h"
#include "core/traffic/PosedBox.h"

#include <map>

namespace osgcollide::core {
namespace {

std::optional<Nearest> nearestOfMeshes(const MeshPair& meshes, double limit, bool mayMeet) {
    Witness witness = kNoWitness;
    if (mayMeet && meshesMeet(meshes, witness))
        return nearestOfMeeting(meshes, firstMeetingTriangles(meshes, witness).value());
    return limit > 0 ? nearestApart(meshes, limit, witness) : std::nullopt;
}

/// The faces of a piece that are within `reach` of a point and are `wanted`, with the ids that they had. It may have no
/// piece.
Body shareOfPiece(const Piece& piece, const Affine& toWorld, const Vec3& point, double reach,
                  FunctionRef<bool(const Triangle&)> wanted) {
    const TriangleMesh& mesh = *piece.mesh;
    std::vector<std::pair<TriangleId, LeafOrderIndex>> kept;
    walkNearPoint(mesh, toWorld.inverse()(point), lengthWeights(toWorld.linear), reach, [&](LeafOrderIndex index) {
        if (wanted(toWorld(mesh.triangleAt(index)))) kept.emplace_back(mesh.idAt(index), index);
        return Walk::Continue;
    });
    if (kept.empty()) return {};
    std::sort(kept.begin(), kept.end());
    VertexSet vertices{{}, mesh.origin()};
    std::vector<Face> faces;
    std::vector<TriangleId> ids;
    for (const auto& [id, index] : kept) {
        const auto first = static_cast<std::uint32_t>(vertices.offsets.size());
        faces.push_back({first, first + 1, first + 2});
        ids.push_back(id);
        for (const std::uint32_t corner : mesh.faceAt(index)) vertices.offsets.push_back(mesh.vertices()[corner]);
    }
    return Body(std::vector<Piece>{
        {std::make_shared<const TriangleMesh>(std::move(vertices), faces, ids), piece.local, piece.part}});
}

} // namespace

bool Obstacles::hides(const Triangle& face, std::uint32_t part, const Vec3& centre) const {
    const std::optional<GroundRule>& ground = (*ofOther)[part].ground;
    const Vec3 normal = areaNormal(face).normalized();
    const Vec3 up = normal.dot(centre - face[0]) < 0 ? -normal : normal;
    if (ground && up.dot(ground->up) >= ground->leastCosine) return true;
    return std::ranges::any_of(supports, [&](const HalfSpace& support) {
        return (otherCarries && !ground && up.dot(support.normal) >= kAlikeCosine) ||
               project(face, support.normal).max <= support.offset + allowance;
    });
}

/// Most pieces are measured as they are. One whose nearest face is hidden gets a mesh of its other faces nearby.
std::optional<BodyNearest> Obstacles::nearest(const BodyPair& pair, double limit) const {
    const Box bounds = pair.aToNear().shifted(pair.origin())(pair.a().bounds());
    const Vec3 centre = bounds.center();
    const bool mayMeet = mayBeWithin({pair.a().bounds(), pair.aToNear()}, {pair.b().bounds(), pair.bToNear()}, 0);
    std::map<std::uint32_t, Body> shares;
    const auto nearestOfPieces = [&](const PiecePair& pieces) -> std::optional<Nearest> {
        if (!hidesFaces()) return nearestOfMeshes(pair.meshes(pieces), limit, mayMeet);
        const Piece& piece = pair.b().pieces()[pieces.b];
        const Affine toWorld = piece.mesh->vertexPose(pair.bToNear().shifted(pair.origin()) * piece.local);
        const auto isObstacle = [&](const Triangle& face) { return !hides(face, piece.part, centre); };
        if (!shares.contains(pieces.b)) {
            std::optional<Nearest> found =
                isFooting() ? std::nullopt : nearestOfMeshes(pair.meshes(pieces), limit, mayMeet);
            if (found ? isObstacle(toWorld(piece.mesh->triangleAt(piece.mesh->indexOf(found->ids.b)))) : !isFooting())
                return found;
            shares.emplace(pieces.b,
                           shareOfPiece(piece, toWorld, centre, limit + bounds.diagonal().norm() / 2, isObstacle));
        }
        const Body& share = shares.at(pieces.b);
        if (share.pieces().empty()) return std::nullopt;
        return nearestOfMeshes(pair.withBodies(pair.a(), share).meshes({pieces.a, 0}), limit, mayMeet);
    };

    std::optional<BodyNearest> best;
    pair.walkPieces(limit, [&](const PiecePair& pieces) {
        const std::optional<Nearest> found = admits(pair.parts(pieces)) ? nearestOfPieces(pieces) : std::nullopt;
        if (!found) return Walk::Continue;
        const FeaturePair features = pair.features(pieces, found->ids);
        if (!best || found->distance < limit || features < best->features)
            best = {found->distance, {found->points.onA + pair.origin(), found->points.onB + pair.origin()}, features};
        limit = found->distance;
        return Walk::Continue;
    });
    return best;
}

bool Obstacles::partsWithin(const BodyPair& pair, double distance) const {
    return pair.walkPieces(distance, [&](const PiecePair& pieces) {
        if (pair.a().pieces()[pieces.a].mesh->empty() || pair.b().pieces()[pieces.b].mesh->empty())
            return Walk::Continue; // since a trail took it
        Witness witness = kNoWitness;
        return admits(pair.parts(pieces)) && meshesWithin(pair.meshes(pieces), distance, witness) ? Walk::Stop
                                                                                                  : Walk::Continue;
    }) == Walk::Stop;
}

} // namespace osgcollide::core
