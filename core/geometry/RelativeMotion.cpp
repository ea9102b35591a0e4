// Time of impact (TOI) of two triangles, by conservative advancement on separating axes. This is the exact stage of
// continuous collision detection (CCD).
//
// Along an axis that separates the triangles, the gap between each two corners is bounded below by a parabola in time,
// made from their relative speed and a bound on their acceleration. Time advances to the first root, on whichever axis
// allows the longest step. The invariant is that the triangles have not met before the current time, so an impact is
// never late. Motion across the axis does not shorten the step, so surfaces that slide close by do not stall it.
//
// In a pure translation the gaps are linear in time, and the swept separating-axis test leads straight to the impact.

#include "core/geometry/RelativeMotion.h"

#include "core/geometry/Rounding.h"
#include "core/geometry/TriangleDistance.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/geometry/TriangleOverlap.h"

namespace osgcollide::core {
namespace {

constexpr double kTurnPerSpan = 0.1;       ///< Radians.
constexpr double kStretchPerSpan = 0.01;   ///< Of the radius.
constexpr double kSettledStep = 1e-10;     ///< Within the tolerance, a step this short is a contact...
constexpr int kMostStepsInTolerance = 256; ///< ...and so is creeping for this many.

/// The first root of gap + rate * t - acceleration * t^2 / 2, for a positive gap.
double timeToClose(double gap, double rate, double acceleration) {
    const double root = std::sqrt(rate * rate + 2 * acceleration * gap);
    if (rate < 0) return 2 * gap / (root - rate);
    return acceleration > 0 ? (rate + root) / acceleration : kInfinity;
}

/// The least and the greatest distance of a triangle from the z axis.
Interval radiiOf(Triangle flat) {
    for (Vec3& corner : flat) corner.z() = 0;
    Interval squared{kInfinity, 0};
    int turns = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& start = flat[corner];
        const Vec3 edge = edgeOf(flat, corner);
        const double along = std::clamp(-start.dot(edge) / (edge.squaredNorm() + kDoubleUnderflow), 0.0, 1.0);
        squared = {std::min(squared.min, (start + along * edge).squaredNorm()),
                   std::max(squared.max, start.squaredNorm())};
        const double turn = start.x() * edge.y() - start.y() * edge.x();
        turns += turn > 0 ? 1 : turn < 0 ? -1 : 0;
    }
    return {std::abs(turns) == 3 ? 0 : std::sqrt(squared.min), std::sqrt(squared.max)};
}

} // namespace

/// Two triangles and their corners' velocities, in the first mover's rigid frame.
struct RelativeMotion::Instant {
    Triangle first, second;
    Triangle firstVelocity, secondVelocity;
    Vec3 ownSpin;
    Vec3 relativeSpin;
    double secondRadius;
};

RelativeMotion::RelativeMotion(const Motion& first, const Box& firstBounds, const Motion& second,
                               const Box& secondBounds)
    : _base(first.position), _movers{{{first, first.radiusOf(firstBounds), first.stretchSpeedOf(firstBounds)},
                                      {second, second.radiusOf(secondBounds), second.stretchSpeedOf(secondBounds)}}} {
    for (Mover& mover : _movers) mover.motion.position -= _base;
    const Vec3& offset = _movers[1].motion.position;
    const Vec3 velocity = second.velocity - first.velocity;
    _separation = std::max(offset.norm(), (offset + velocity).norm());
    _speed = velocity.norm();
    _noise = kAffineMapRounding * (_separation + first.velocity.norm() + _movers[0].radius + _movers[1].radius);

    if (first.spin.isZero(0) && second.spin.isZero(0) && _movers[0].stretchSpeed + _movers[1].stretchSpeed == 0) {
        const Affine unturn{first.rotation.transpose(), Vec3::Zero()};
        _translation = Translation{{first.shape, secondInFirstRigid(0) * second.shape}, unturn(velocity)};
    }
    if (first.spin.isZero(0) == second.spin.isZero(0)) return;
    const Motion& turning = _movers[first.spin.isZero(0) ? 1 : 0].motion;
    const Vec3 axis = turning.spin.normalized();
    Affine toAxis{Mat3::Zero(), Vec3::Zero()};
    toAxis.linear.row(0) = axis.unitOrthogonal();
    toAxis.linear.row(1) = axis.cross(axis.unitOrthogonal());
    toAxis.linear.row(2) = axis;
    _lathe = Lathe{{toAxis * _movers[0].motion.at(0).shifted(-turning.position),
                    toAxis * _movers[1].motion.at(0).shifted(-turning.position)},
                   toAxis.direction(first.spin.isZero(0) ? velocity : -velocity),
                   _movers[0].stretchSpeed + _movers[1].stretchSpeed};
}

Affine RelativeMotion::secondInFirstRigid(double time) const {
    const Affine first = _movers[0].motion.rigidAt(time);
    return Affine{first.linear.transpose(), Vec3::Zero()} * _movers[1].motion.rigidAt(time).shifted(-first.translation);
}

int RelativeMotion::spanCount() const {
    double spans = 0;
    for (const Mover& mover : _movers) {
        spans += mover.motion.spin.norm() / kTurnPerSpan;
        if (mover.radius > 0) spans += mover.stretchSpeed / mover.radius / kStretchPerSpan;
    }
    return 1 + static_cast<int>(spans);
}

double RelativeMotion::deviationSeenFrom(const Mover& viewer, const Mover& other, double duration, double reach) const {
    const double ownSpin = viewer.motion.spin.norm();
    const double otherSpin = other.motion.spin.norm();
    // Two bounds on the acceleration: one for all points of the other, in which a shared turn cancels, and one for
    // those that reach the viewer, in which a large and distant other does not count.
    const double ofAll =
        ownSpin * (ownSpin * _separation + 2 * _speed) +
        (viewer.motion.spin.cross(other.motion.spin).norm() + (other.motion.spin - viewer.motion.spin).squaredNorm()) *
            other.radius;
    const double speed = _speed + otherSpin * other.radius;
    const double ofNear = ownSpin * (ownSpin * (viewer.radius + reach + speed * duration) + 2 * speed) +
                          otherSpin * otherSpin * other.radius;
    return std::min(ofAll, ofNear) * duration * duration / 8;
}

RelativeMotion::Chord RelativeMotion::chord(const Interval& span, double reach) const {
    // The shapes are frozen as they are at the start, and their change is added to the reach.
    const double duration = span.max - span.min;
    reach += (_movers[0].stretchSpeed + _movers[1].stretchSpeed) * duration + 4 * _noise;
    const Affine secondShape = _movers[1].motion.shapeAt(span.min);
    const std::array<Affine, 2> unshape{_movers[0].motion.shapeAt(span.min).inverse(), secondShape.inverse()};
    Chord chord;
    chord.secondToFirst = {unshape[0] * secondInFirstRigid(span.min) * secondShape,
                           unshape[0] * secondInFirstRigid(span.max) * secondShape};
    for (std::size_t viewer = 0; viewer < 2; ++viewer) {
        chord.chordDeviation[viewer] =
            (reach + deviationSeenFrom(_movers[viewer], _movers[1 - viewer], duration, reach)) *
            unshape[viewer].linear.rowwise().norm().maxCoeff();
    }
    return chord;
}

/// A turn keeps each point's distance from the axis. So a shaft is clear of its bore however fast it spins, which
/// separating planes could only show for a few degrees at a time.
bool RelativeMotion::turnClearOfEachOther(const Triangle& first, const Triangle& second, const Interval& span,
                                          double reach) const {
    std::array<Triangle, 2> flat{_lathe->toAxis[0](first), _lathe->toAxis[1](second)};
    Triangle& unturning = flat[_movers[0].motion.spin.isZero(0) ? 0 : 1];
    unturning = shifted(unturning, -0.5 * (span.min + span.max) * _lathe->drift);
    const Interval a = radiiOf(flat[0]);
    const Interval b = radiiOf(flat[1]);
    return std::max(a.min - b.max, b.min - a.max) >
           reach + 0.5 * (span.max - span.min) * _lathe->drift.head<2>().norm() + _lathe->stretch + 16 * _noise;
}

Box RelativeMotion::profileOf(std::size_t which, const Triangle& triangle, double reach) const {
    const Vec3 halfway = _movers[which].motion.spin.isZero(0) ? Vec3(-0.5 * _lathe->drift) : Vec3::Zero();
    const Triangle placed = shifted(_lathe->toAxis[which](triangle), halfway);
    const Interval radii = radiiOf(placed);
    const Interval heights = project(placed, Vec3::UnitZ());
    const Vec3 slack =
        Vec3(halfway.head<2>().norm(), std::abs(halfway.z()), 0).array() + reach + _lathe->stretch + 16 * _noise;
    return {Vec3(radii.min, heights.min, 0) - slack, Vec3(radii.max, heights.max, 0) + slack};
}

/// There is none if the triangles stay apart throughout the span. Its time does not depend on the span's end.
std::optional<RelativeMotion::Lead> RelativeMotion::leadInTranslation(const Triangle& first, const Triangle& second,
                                                                      const Interval& span, double margin) const {
    const Triangle a = _translation->starts[0](first);
    const Triangle b = _translation->starts[1](second);
    Lead lead{span.min, Vec3::Zero()};
    double closes = span.max;
    const auto mayMeetAlong = [&](const Vec3& direction) {
        const double length = direction.norm();
        if (!(length > kDoubleUnderflow)) return true;
        const double along = direction.dot(_translation->velocity);
        const Vec3 axis = along > 0 ? Vec3(-direction) : direction;
        const Interval ofA = project(a, axis);
        const Interval ofB = project(b, axis);
        const double slack = (margin + 2 * _noise) * length;
        const double ahead = ofB.min - ofA.max - slack;
        const double behind = ofB.max - ofA.min + slack;
        const double speed = std::abs(along);
        if (speed == 0) return ahead <= 0 && behind >= 0;
        if (ahead / speed > lead.time) lead = {ahead / speed, axis / length};
        closes = std::min(closes, behind / speed);
        return lead.time <= closes;
    };
    if (!mayMeetAlong(areaNormal(a)) || !mayMeetAlong(areaNormal(b))) return std::nullopt;
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            if (!mayMeetAlong(edgeOf(a, i).cross(edgeOf(b, j)))) return std::nullopt;
        }
    }
    return lead;
}

RelativeMotion::Instant RelativeMotion::instant(const Triangle& first, const Triangle& second, double time) const {
    const Motion& own = _movers[0].motion;
    const Motion& other = _movers[1].motion;
    const Affine ownRigid = own.rigidAt(time);
    const Affine unturn{ownRigid.linear.transpose(), Vec3::Zero()};
    const Affine rigid = unturn * other.rigidAt(time).shifted(-ownRigid.translation);
    Instant now;
    now.first = own.shapeAt(time)(first);
    now.firstVelocity = own.shapeRate(first);
    now.ownSpin = unturn(own.spin);
    now.relativeSpin = unturn(Vec3(other.spin - own.spin));
    now.secondRadius = 0;
    const Vec3 drift = unturn(Vec3(other.velocity - own.velocity)) - now.ownSpin.cross(rigid.translation);
    const Affine shape = other.shapeAt(time);
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 arm = rigid.direction(shape(second[corner]));
        now.second[corner] = rigid.translation + arm;
        now.secondVelocity[corner] =
            drift + now.relativeSpin.cross(arm) + rigid.direction(other.shapeRate(second[corner]));
        now.secondRadius = std::max(now.secondRadius, arm.norm() + _movers[1].stretchSpeed);
    }
    return now;
}

/// A spin about the axis itself moves nothing along it, which is what lets a body turn on a floor.
double RelativeMotion::accelerationAlong(const Vec3& axis, const Instant& now, double horizon) const {
    if (_translation) return 0;
    const double wobble = now.ownSpin.cross(now.relativeSpin).norm();
    const double spin = now.relativeSpin.norm();
    const double tilt = std::min(spin, axis.cross(now.relativeSpin).norm() + wobble * horizon);
    return axis.cross(now.ownSpin).norm() * (now.ownSpin.norm() * _separation + 2 * _speed) +
           wobble * now.secondRadius + tilt * (spin * now.secondRadius + 2 * _movers[1].stretchSpeed);
}

/// For an axis that separates the triangles by more than the margin: for how long it is sure to do so.
double RelativeMotion::safeStepAlong(const Vec3& axis, const Instant& now, double horizon, double margin) const {
    const double acceleration = accelerationAlong(axis, now, horizon);
    double safe = kInfinity;
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            const double gap = std::max(axis.dot(now.second[j] - now.first[i]) - margin - _noise, _noise);
            safe =
                std::min(safe, timeToClose(gap, axis.dot(now.secondVelocity[j] - now.firstVelocity[i]), acceleration));
        }
    }
    return safe;
}

std::optional<RelativeMotion::TriangleImpact> RelativeMotion::timeOfImpact(const Triangle& first,
                                                                           const Triangle& second, const Interval& span,
                                                                           double tolerance, double margin) const {
    if (_lathe && turnClearOfEachOther(first, second, span, margin + tolerance)) return std::nullopt;
    const std::optional<Lead> lead =
        _translation ? leadInTranslation(first, second, span, margin) : Lead{span.min, Vec3::Zero()};
    if (!lead) return std::nullopt;
    const double horizon = 1.0 / spanCount();
    int stepsInTolerance = 0;
    Vec3 normal = lead->axis;
    for (double time = lead->time; time <= span.max;) {
        const Instant now = instant(first, second, time);
        const PointPair closest = closestPointsApart(now.first, now.second);
        const Vec3 between = closest.onB - closest.onA;
        double step = 0;
        double widestGap = 0;
        const auto tryAxis = [&](const Vec3& direction) {
            const Vec3 axis = (direction.dot(between) < 0 ? -direction : direction).normalized();
            const double gap = project(now.second, axis).min - project(now.first, axis).max;
            if (!(gap > margin + 2 * _noise)) return;
            widestGap = std::max(widestGap, gap);
            const double safe = safeStepAlong(axis, now, horizon, margin);
            if (safe > step) normal = axis;
            step = std::max(step, safe);
        };
        tryAxis(between);
        tryAxis(areaNormal(now.first));
        tryAxis(areaNormal(now.second));
        // Across a very small gap, the line between the closest points is mostly rounding. The edges' are not.
        for (int i = 0; i < 3 && widestGap < 0.5 * between.norm(); ++i) {
            for (int j = 0; j < 3; ++j) tryAxis(edgeOf(now.first, i).cross(edgeOf(now.second, j)));
            tryAxis(edgeOf(now.first, i).cross(between).cross(edgeOf(now.first, i)));
            tryAxis(edgeOf(now.second, i).cross(between).cross(edgeOf(now.second, i)));
        }

        const bool inTolerance = between.norm() <= margin + tolerance;
        stepsInTolerance += inTolerance ? 1 : 0;
        if (time + step == time || (inTolerance && (step < kSettledStep || stepsInTolerance > kMostStepsInTolerance))) {
            const Affine rigid = _movers[0].motion.rigidAt(time);
            const bool crossing = step == 0 && trianglesMeet(now.first, now.second);
            return TriangleImpact{time, rigid(crossing ? sharedPoint(now.first, now.second) : closest.onA) + _base,
                                  rigid.direction(normal)};
        }
        time += step;
    }
    return std::nullopt;
}

} // namespace osgcollide::core
