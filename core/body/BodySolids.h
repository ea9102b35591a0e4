#pragma once

#include "core/body/Piece.h"

#include <map>

namespace osgcollide::core {

/// The surfaces of a body that inside is asked of, each as one piece.
class BodySolids {
public:
    BodySolids() = default;
    /// It takes over each merged mesh of `earlier` whose pieces are unedited and have not moved against each other.
    BodySolids(std::span<const Piece> pieces, const BodySolids& earlier);

    /// Each part that has a shell, and then all parts with open faces together, since they may close one another.
    const std::vector<Piece>& pieces() const { return _pieces; }

private:
    /// A piece of a merged mesh, which is in the coordinates of its first piece.
    struct Ingredient {
        std::shared_ptr<const TriangleMesh> mesh;
        std::uint64_t editCount;
        Affine toFirst;

        bool operator==(const Ingredient&) const = default;
    };

    struct Merge {
        std::vector<Ingredient> ingredients;
        std::shared_ptr<const TriangleMesh> mesh;
    };

    Piece asOnePiece(std::span<const Piece> pieces, std::uint32_t key, const BodySolids& earlier);

    std::vector<Piece> _pieces;
    std::map<std::uint32_t, Merge> _merges; ///< By part. The open parts together have kNoIndex.
};

} // namespace osgcollide::core
