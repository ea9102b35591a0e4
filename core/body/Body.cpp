#include "core/body/Body.h"

#include "core/geometry/Rounding.h"
#include "core/mesh/MeshMerger.h"

#include <map>

namespace osgcollide::core {
namespace {

TriangleMesh merged(std::span<const Piece> pieces) {
    MeshMerger merger;
    for (const Piece& piece : pieces) {
        std::vector<Face> faces;
        piece.mesh->forEachTriangle([&](LeafOrderIndex index) { faces.push_back(piece.mesh->faceAt(index)); });
        merger.append(piece.mesh->vertices(), faces, piece.mesh->vertexPose(piece.local));
    }
    return {merger.vertices(), merger.faces()};
}

Piece asOnePiece(std::span<const Piece> pieces) {
    if (pieces.size() == 1) return pieces.front();
    return {std::make_shared<const TriangleMesh>(merged(pieces)), {}, pieces.front().part};
}

std::vector<Piece> findSolids(std::span<const Piece> pieces) {
    std::map<std::uint32_t, std::vector<Piece>> parts;
    for (const Piece& piece : pieces) parts[piece.part].push_back(piece);
    std::vector<Piece> solids;
    const auto keepIfClosed = [&](std::span<const Piece> group) {
        Piece whole = asOnePiece(group);
        const bool closed = whole.mesh->topology().closed;
        if (closed) solids.push_back(std::move(whole));
        return closed;
    };
    std::vector<Piece> open;
    for (const auto& [part, group] : parts) {
        if (!keepIfClosed(group)) open.insert(open.end(), group.begin(), group.end());
    }
    if (!open.empty() && open.front().part != open.back().part) keepIfClosed(open);
    return solids;
}

} // namespace

Body::Body(std::vector<Piece> pieces) : _pieces(std::move(pieces)), _boxes(_pieces.size()) {
    measurePieces();
    _tree.build(_boxes);
}

Body::Body(std::shared_ptr<const TriangleMesh> mesh)
    : Body(mesh->empty() ? std::vector<Piece>() : std::vector<Piece>{{std::move(mesh), {}, 0}}) {}

void Body::measurePieces() {
    _plain = std::all_of(_pieces.begin(), _pieces.end(), [](const Piece& piece) { return piece.local == Affine(); });
    for (std::size_t index = 0; index < _pieces.size(); ++index) {
        // The exact tests compose poses in another order than the tests of these boxes, and so round differently.
        // Both terms are generous margins: the first is for poses that are badly conditioned.
        constexpr double kSizeMargin = 1e-9;
        const Box box = _pieces[index].local(_pieces[index].mesh->bounds());
        _boxes[index] = grown(box, kSizeMargin * box.sizes().maxCoeff() +
                                       kComposedPoseRounding * largestMagnitude(farthestCorner(box)));
    }
}

void Body::refit() {
    measurePieces();
    _tree.refit(_boxes);
    _solids.reset();
}

const std::vector<Piece>& Body::solids() const {
    return _solids.get([&] { return findSolids(_pieces); });
}

} // namespace osgcollide::core
