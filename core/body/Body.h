#pragma once

#include "core/body/BodySolids.h"
#include "core/body/BoxTree.h"
#include "core/kernels/RayTree.h"
#include "core/support/Refreshed.h"

#include <memory>

namespace osgcollide::core {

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
    /// The same boxes, for rays. It is refitted when it is next asked for, which allocates nothing if the body has
    /// several pieces and is no copy.
    const RayTree& rayTree() const {
        return _rayTree.get(_refits, [this](RayTree& tree) { fitRayTree(tree); });
    }
    Box bounds() const { return _tree.bounds(); }
    const Box& boundsOf(std::uint32_t piece) const { return _boxes[piece]; }
    Feature feature(std::uint32_t piece, TriangleId id) const { return {_pieces[piece].part, piece, id}; }

    /// Takes effect with the next refit.
    void setLocal(std::uint32_t piece, const Affine& local) { _pieces[piece].local = local; }
    /// After pieces have moved or their meshes have changed.
    void refit();

    /// The pieces whose Solids together are the body's inside. Finding them costs about as much as building its trees.
    const std::vector<Piece>& solids() const;
    /// Whether the solids have been found. It finds them once it has been asked often enough since the last refit, so
    /// that a caller with a cheaper test for most cases can use that until then.
    bool solidsPayOff() const;

private:
    void measurePieces();
    void fitRayTree(RayTree& tree) const;

    std::vector<Piece> _pieces;
    std::vector<Box> _boxes;
    BoxTree _tree;
    bool _plain = true;
    std::uint32_t _triangleCount = 0;
    std::uint64_t _refits = 0;
    Refreshed<RayTree> _rayTree;
    Lazy<BodySolids> _solids;
    BodySolids _earlierSolids; ///< From before a refit. Their merged meshes may still serve.
};

} // namespace osgcollide::core
