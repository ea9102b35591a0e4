#include "core/impact/BodyApproach.h"

#include "core/contact/Allowance.h"
#include "core/contact/ContactShape.h"
#include "core/geometry/TriangleDistance.h"
#include "core/queries/Dispatch.h"

#include <Eigen/Geometry>

namespace osgcollide::core {
namespace {

/// A moving body that is this many times the size of a still one is the obstacle, as a ship's deck is to a crate.
constexpr double kFarLarger = 8;

bool standsStill(const MovingBody& body) {
    return body.motion().velocity.isZero(0) && body.motion().spin.isZero(0) && !body.mayMoveWithin();
}

/// The bounds stand in for the thinnest wall, which is too dear to find in each step. A flat sheet has none.
double thicknessOf(const Collider& collider) {
    const Vec3 sides = (collider.moving.motion().shape.linear * collider.body().bounds().sizes().asDiagonal())
                           .colwise()
                           .norm()
                           .transpose();
    return sides.minCoeff() > 1e-6 * sides.norm() ? sides.minCoeff() : kInfinity;
}

} // namespace

double roundingBetween(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB) {
    return vertexRoundingOf(a, poseA) + vertexRoundingOf(b, poseB) +
           kAffineMapRounding * std::max(largestMagnitude(poseA.translation), largestMagnitude(poseB.translation));
}

BodyApproach::BodyApproach(const Collider& mover, const Collider& obstacle, double tolerance)
    : _parties{&mover, &obstacle}, _frame(&obstacle.moving.motion()), _tolerance(tolerance), _moverSize(mover.size()),
      _rounding(roundingBetween(mover.body(), mover.moving.motion().at(0), obstacle.body(), _frame->at(0))) {
    const Collider& smaller = _moverSize <= obstacle.size() ? mover : obstacle;
    _allowance = nominalAllowance(tolerance, smaller.size(), thicknessOf(smaller)) + 2 * _rounding;
}

BodyApproach BodyApproach::against(const Collider& obstacle) const {
    BodyApproach other(*_parties[Mover], obstacle, _tolerance);
    other._frame = _frame;
    return other;
}

bool BodyApproach::isMover(const Collider& a, const Collider& b) {
    if (a.rules->hasGround() != b.rules->hasGround()) return b.rules->hasGround();
    const auto weightOf = [](const Collider& one) { return one.size() * (standsStill(one.moving) ? kFarLarger : 1); };
    // Twins differ by rounding as they turn, which must not make them swap roles from step to step.
    if (std::abs(weightOf(a) - weightOf(b)) > 1e-6 * weightOf(a)) return weightOf(a) < weightOf(b);
    return !lexicallyBefore(b.moving.motion().at(0), a.moving.motion().at(0));
}

Affine BodyApproach::intoFrame(const Affine& pose, double time) const {
    const Affine frame = frameAt(time);
    return Affine{frame.linear.transpose(), Vec3::Zero()} * pose.shifted(-frame.translation);
}

const PieceState& BodyApproach::stateOf(Party party, std::uint32_t piece, double time) const {
    const auto [place, isNew] = _states.try_emplace({time, party, piece});
    PieceState& state = place->second;
    if (!isNew) return state;

    const TriangleMesh& mesh = _parties[party]->meshOf(piece);
    const Motion motion = _parties[party]->moving.motionOf(piece);
    const Affine rigid = intoFrame(motion.rigidAt(time), time);
    const Affine pose = rigid * motion.shapeAt(time);
    state.pose = mesh.vertexPose(pose);
    state.centre = pose(Vec3(mesh.bounds().center()));

    const Mat3 unturn = frameAt(time).linear.transpose();
    const Vec3 spin = unturn * motion.spin;
    state.velocity = rigid.withoutTranslation() * motion.shapeRate * pose.inverse();
    for (int axis = 0; axis < 3; ++axis) state.velocity.linear.col(axis) += spin.cross(Vec3::Unit(axis));
    state.velocity.translation += unturn * motion.velocity - spin.cross(rigid.translation);
    return state;
}

Vec3 BodyApproach::moverCentreAt(double time) const {
    const Collider& mover = *_parties[Mover];
    return intoFrame(mover.moving.motion().at(time), time)(Vec3(mover.body().bounds().center()));
}

Affine BodyApproach::relativeVelocity(std::uint32_t moverPiece, std::uint32_t obstaclePiece, double time) const {
    const Affine& own = stateOf(Mover, moverPiece, time).velocity;
    const Affine& other = stateOf(Obstacle, obstaclePiece, time).velocity;
    return {own.linear - other.linear, own.translation - other.translation};
}

void BodyApproach::forEachFaceNear(Party party, std::uint32_t piece, double time, const Vec3& point, double radius,
                                   FunctionRef<Walk(const Triangle&)> visit) const {
    const TriangleMesh& mesh = _parties[party]->meshOf(piece);
    const Affine& pose = stateOf(party, piece, time).pose;
    walkNearPoint(mesh, pose.inverse()(point), lengthWeights(pose.linear), radius, [&](LeafOrderIndex index) {
        const Triangle face = pose(mesh.triangleAt(index));
        return (closestPoint(face, point) - point).norm() <= radius ? visit(face) : Walk::Continue;
    });
}

} // namespace osgcollide::core
