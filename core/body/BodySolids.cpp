#include "core/body/BodySolids.h"

#include "core/mesh/MeshMerger.h"
#include "core/solid/Solid.h"

namespace osgcollide::core {

BodySolids::BodySolids(std::span<const Piece> pieces, const BodySolids& earlier) {
    std::map<std::uint32_t, std::vector<Piece>> parts;
    for (const Piece& piece : pieces) parts[piece.part].push_back(piece);
    std::vector<Piece> open;
    Piece lastOpen;
    for (const auto& [part, group] : parts) {
        const Piece whole = asOnePiece(group, part, earlier);
        const Solid& solid = Solid::of(*whole.mesh);
        if (solid.hasShells()) _pieces.push_back(whole);
        if (!solid.hasOpenFaces()) continue;
        open.insert(open.end(), group.begin(), group.end());
        lastOpen = whole;
    }
    if (open.empty()) return;
    if (open.front().part != open.back().part) {
        _pieces.push_back(asOnePiece(open, kNoIndex, earlier));
    } else if (!Solid::of(*lastOpen.mesh).hasShells()) {
        _pieces.push_back(lastOpen);
    }
}

Piece BodySolids::asOnePiece(std::span<const Piece> pieces, std::uint32_t key, const BodySolids& earlier) {
    const Piece& first = pieces.front();
    if (pieces.size() == 1) return first;
    Merge& merge = _merges[key];
    for (const Piece& piece : pieces)
        merge.ingredients.push_back({piece.mesh, piece.mesh->editCount(), relativePose(piece.local, first.local)});

    const auto known = earlier._merges.find(key);
    if (known != earlier._merges.end() && known->second.ingredients == merge.ingredients) {
        merge.mesh = known->second.mesh;
        return {merge.mesh, first.local, first.part};
    }
    MeshMerger merger;
    for (const Ingredient& ingredient : merge.ingredients) {
        const TriangleMesh& mesh = *ingredient.mesh;
        std::vector<Face> faces;
        for (const LeafOrderIndex index : mesh.indicesInIdOrder()) faces.push_back(mesh.faceAt(index));
        merger.append(mesh.vertices(), faces, mesh.vertexPose(ingredient.toFirst));
    }
    merge.mesh = std::make_shared<const TriangleMesh>(merger.vertices(), merger.faces());
    return {merge.mesh, first.local, first.part};
}

} // namespace osgcollide::core
