#pragma once

#include "core/impact/Collider.h"
#include "core/support/FunctionRef.h"

#include <map>

namespace osgcollide::core {

/// The two bodies of an approach. The obstacle's faces are those that carry, or are struck.
enum Party : std::uint32_t { Mover = 0, Obstacle = 1 };

/// A piece at one time, in the frame of an approach.
struct PieceState {
    Affine pose;     ///< From its mesh's vertex coordinates.
    Affine velocity; ///< Maps a point to the velocity of the piece there, in lengths for the whole motion.
    Vec3 centre;
};

/// A mover and an obstacle during one step, with time running from 0 to 1.
///
/// Its *frame* moves rigidly with the obstacle, so that what is known of the obstacle's faces holds for the whole step.
/// It keeps the states that it has worked out, so it is for one thread.
class BodyApproach {
public:
    /// `tolerance` is the ceiling of the allowance. The colliders must outlive it.
    BodyApproach(const Collider& mover, const Collider& obstacle, double tolerance);
    /// The same mover against another obstacle, in the frame of this approach.
    BodyApproach against(const Collider& obstacle) const;

    /// Whether `a` should be the mover. The obstacle is the one with ground, else the one that stands still unless it
    /// is far the smaller, else the larger. The answer is the opposite if the two are swapped, unless they coincide.
    static bool isMover(const Collider& a, const Collider& b);

    const Collider& operator[](Party party) const { return *_parties[party]; }
    /// Surfaces that miss each other by no more than this are in contact.
    double rounding() const { return _rounding; }
    /// Surfaces that cross by no more than this are merely in contact.
    double allowance() const { return _allowance; }
    double moverSize() const { return _moverSize; }

    Affine frameAt(double time) const { return _frame->rigidAt(time); }
    const PieceState& stateOf(Party party, std::uint32_t piece, double time) const;
    Vec3 moverCentreAt(double time) const;
    /// The mover's velocity less the obstacle's, as a map from points. Side A of the pieces is the mover.
    Affine relativeVelocity(std::uint32_t moverPiece, std::uint32_t obstaclePiece, double time) const;

    /// Visits the faces of a piece that are within `radius` of the point.
    void forEachFaceNear(Party party, std::uint32_t piece, double time, const Vec3& point, double radius,
                         FunctionRef<Walk(const Triangle&)> visit) const;

private:
    Affine intoFrame(const Affine& pose, double time) const;

    std::array<const Collider*, 2> _parties;
    const Motion* _frame;
    double _tolerance;
    double _moverSize;
    double _rounding;
    double _allowance;
    mutable std::map<std::tuple<double, Party, std::uint32_t>, PieceState> _states;
};

/// How far two posed bodies may miss each other because of the rounding of their vertices.
double roundingBetween(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB);

} // namespace osgcollide::core
