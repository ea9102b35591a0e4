#pragma once

// A proof that two bodies are more than some distance apart at a whole corridor of relative poses.
//
// The corridor is the linear blends of two poses, with a margin. One walk proves it clear. After that, a pose costs
// only the test of whether it puts every point of the smaller body within the margin of where some blend puts it.

#include "core/body/BodyPair.h"
#include "core/kernels/OverlapWalk.h"

#include <optional>

namespace osgcollide::core {

/// An Affine's linear part and then its translation, for sums and multiples of poses.
using PoseMatrix = Eigen::Matrix<double, 3, 4>;

/// Poses that lead from the guest body's coordinates to the host's.
struct Corridor {
    PoseMatrix start;
    PoseMatrix way; ///< From the start to the end.
    Vec3 margin;    ///< Along the host's axes.
};

/// What a body was made of, to tell whether any body has just those triangles.
class BodyStamp {
public:
    void take(const Body& body);
    bool matches(const Body& body) const;

    /// It bounds the terms from which a point's coordinates in the body are summed.
    double extent() const { return _extent; }
    /// The greatest condition number of a piece's pose.
    double condition() const { return _condition; }

private:
    struct PieceStamp {
        const TriangleMesh* mesh;
        std::weak_ptr<const TriangleMesh> life; ///< Tells the mesh from a later one at its address.
        std::uint64_t editCount;
        Affine local;
    };

    std::vector<PieceStamp> _pieces;
    double _extent = 0;
    double _condition = 1;
};

/// The host is the larger body, since a small turn would carry its far corners a long way.
class SweptCertificate {
public:
    /// Takes up two bodies that have pieces, and forgets any proof.
    void bind(const BodyPair& pair);
    /// Whether these are those bodies, unedited. All that follows is for such pairs only.
    bool isBoundTo(const BodyPair& pair) const { return _stamps[0].matches(pair.a()) && _stamps[1].matches(pair.b()); }

    PoseMatrix poseOf(const BodyPair& pair) const;
    /// How far a change of pose moves the guest's points at most, along each of the host's axes.
    Vec3 reachOf(const PoseMatrix& change) const { return onBounds(change).cwiseAbs().rowwise().sum(); }
    /// The multiple of `way` that moves the guest most nearly as `change` does.
    double shareOf(const PoseMatrix& change, const PoseMatrix& way) const;

    /// Tries to prove that the bodies are more than `distance` apart in `corridor`. Where they may not be, it goes on
    /// with the next corridor that `shorter` gives, as far as that lies within the last. It adds its tests to `counts`,
    /// and fails once their effort passes `budget`.
    bool prove(const BodyPair& pair, double distance, const Corridor& corridor,
               FunctionRef<std::optional<Corridor>()> shorter, TestCounts& counts, std::uint64_t budget);
    bool hasProof() const { return _proved; }
    void forgetProof() { _proved = false; }

    /// Whether the proof shows that the pair, whose poseOf is given, is more than `distance` apart.
    bool covers(const BodyPair& pair, const PoseMatrix& pose, double distance) const;

private:
    /// The change's effect on the guest's three half extents, and on its centre.
    PoseMatrix onBounds(const PoseMatrix& change) const;
    /// How far the pose puts the guest's points from where a nearby blend of the corridor does.
    Vec3 deviationOf(const PoseMatrix& pose) const;
    double roundingOf(const BodyPair& pair) const;
    Vec3 weightsOf(const BodyPair& pair) const;
    bool narrowTo(Corridor next);

    std::array<BodyStamp, 2> _stamps; ///< Of A and B.
    bool _hostIsA = true;
    bool _proved = false;
    Vec3 _guestCentre = Vec3::Zero();
    Vec3 _guestHalf = Vec3::Zero();
    Corridor _corridor{PoseMatrix::Zero(), PoseMatrix::Zero(), Vec3::Zero()};
    Vec3 _radii = Vec3::Zero(); ///< Of the ellipsoid that stands for the distance, along the host's axes.
    double _magnitude = 0;      ///< It bounds the terms of any point's coordinates in the host, in all the corridor.
};

} // namespace osgcollide::core
