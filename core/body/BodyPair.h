#pragma once

#include "core/body/PartBodies.h"
#include "core/mesh/MeshPair.h"

namespace osgcollide::core {

struct PiecePair {
    std::uint32_t a = kNoIndex;
    std::uint32_t b = kNoIndex;

    bool operator==(const PiecePair&) const = default;
};

/// At least the ratio of the map's greatest stretch to its least.
double conditionNumber(const Affine& map);

/// Two posed bodies. Its mesh pairs lead to *near coordinates*: the world's, less `origin()`.
class BodyPair {
public:
    /// The poses lead to a common frame, which `frameToWorld` places in the world.
    BodyPair(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB,
             const Affine* frameToWorld = nullptr);

    const Body& a() const { return *_a; }
    const Body& b() const { return *_b; }
    const Vec3& origin() const { return _origin; }
    Affine aToNear() const { return _frame * _poseA; }
    Affine bToNear() const { return _frame * _poseB; }

    Affine aToB() const { return relativePose(_poseA, _poseB); }
    Affine bToA() const { return relativePose(_poseB, _poseA); }
    /// The product of the condition numbers of the poses, and of the frame that they share.
    double condition() const;
    bool isOfSinglePieces() const { return _a->pieces().size() == 1 && _b->pieces().size() == 1; }

    MeshPair meshes(const PiecePair& pieces) const;
    FeaturePair features(const PiecePair& pieces, const TriangleIdPair& ids) const {
        return {_a->feature(pieces.a, ids.a), _b->feature(pieces.b, ids.b)};
    }
    Parts parts(const PiecePair& pieces) const { return features(pieces, {}).parts(); }
    /// Whether both pieces exist, as those kept from an earlier query may not.
    bool isValid(const PiecePair& pieces) const {
        return pieces.a < _a->pieces().size() && pieces.b < _b->pieces().size();
    }

    BodyPair withBMovedBy(const Vec3& worldOffset) const;
    /// With B changed by a map of its own coordinates.
    BodyPair withBMappedBy(const Affine& map) const;
    /// Other bodies in the same poses.
    BodyPair withBodies(const Body& a, const Body& b) const;
    BodyPair swapped() const;

    /// These last as long as the pair does.
    PartBody partOfA(std::uint32_t part) const { return _partsOfA.find(*_a, part); }
    PartBody partOfB(std::uint32_t part) const { return _partsOfB.find(*_b, part); }

    /// Visits the pieces that may be within `limit` of each other, nearest first. The visitor may lower `limit`.
    Walk walkPieces(const double& limit, FunctionRef<Walk(const PiecePair&)> visit) const;
    /// The pieces whose bounds meet, in the order of their features.
    std::vector<PiecePair> piecesInOrder() const;

private:
    const Body* _a;
    const Body* _b;
    Affine _poseA;
    Affine _poseB;
    Affine _frame;
    Vec3 _origin;
    bool _turned; ///< Whether `_frame` does anything.
    PartBodies _partsOfA;
    PartBodies _partsOfB;
};

} // namespace osgcollide::core
