#pragma once

#include "core/body/BoxTree.h"
#include "core/mesh/TriangleMesh.h"

#include <memory>

namespace osgcollide::core {

/// One placed copy of a mesh that is not empty.
struct Piece {
    std::shared_ptr<const TriangleMesh> mesh;
    Affine local;
    std::uint32_t part = 0; ///< Pieces of one part make one surface.
};

/// A triangle of a body.
struct Feature {
    std::uint32_t part = kNoIndex;
    std::uint32_t piece = kNoIndex;
    TriangleId triangle = kNoTriangleId;

    auto operator<=>(const Feature&) const = default; // NOLINT(modernize-use-nullptr)
};

/// A part of each of two bodies.
using Parts = std::pair<std::uint32_t, std::uint32_t>;

struct FeaturePair {
    Feature a;
    Feature b;

    Parts parts() const { return {a.part, b.part}; }

    /// The fixed order in which equals are reported: by part, then by piece, then by triangle.
    bool operator<(const FeaturePair& other) const {
        return std::tie(a.part, b.part, a.piece, b.piece, a.triangle, b.triangle) <
               std::tie(other.a.part, other.b.part, other.a.piece, other.b.piece, other.a.triangle, other.b.triangle);
    }
};

/// Pieces that move as one object, though they may move against each other, under a tree of their bounds.
class Body {
public:
    Body() = default;
    explicit Body(std::vector<Piece> pieces);
    /// One piece, or none if the mesh is empty.
    explicit Body(std::shared_ptr<const TriangleMesh> mesh);

    std::span<const Piece> pieces() const { return _pieces; }
    /// Whether all its pieces are in its own coordinates.
    bool isPlain() const { return _plain; }
    const BoxTree& tree() const { return _tree; }
    Box bounds() const { return _tree.bounds(); }
    const Box& boundsOf(std::uint32_t piece) const { return _boxes[piece]; }
    Feature feature(std::uint32_t piece, TriangleId id) const { return {_pieces[piece].part, piece, id}; }

    /// Takes effect with the next refit.
    void setLocal(std::uint32_t piece, const Affine& local) { _pieces[piece].local = local; }
    /// After pieces have moved or their meshes have changed.
    void refit();

    /// Closed surfaces: each closed part, and the other parts together if they close one another.
    const std::vector<Piece>& solids() const;

private:
    void measurePieces();

    std::vector<Piece> _pieces;
    std::vector<Box> _boxes;
    BoxTree _tree;
    bool _plain = true;
    Lazy<std::vector<Piece>> _solids;
};

} // namespace osgcollide::core
