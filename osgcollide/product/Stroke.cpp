#include "osgcollide/product/Stroke.h"

#include "osgcollide/Error.h"
#include "osgcollide/internal/Checks.h"

namespace osgcollide {

Stroke Stroke::between(const core::Affine& from, const core::Affine& to, const core::Vec3& pivot) {
    const core::Affine atPivot = core::Affine::shift(pivot);
    return {core::Motion::between(from * atPivot, to * atPivot).carrying(core::Affine::shift(-pivot)), to};
}

Stroke Stroke::of(const core::Affine& from, const Move& move, const core::Vec3& middle) {
    constexpr double kMostDegrees = 360'000;
    if (!(std::abs(move.turn) <= kMostDegrees)) throw Error("the turn must be a number of degrees, up to 1,000 turns");
    const core::Vec3 axis = checkedPoint(move.axis, "the axis");
    if (axis.isZero(0)) throw Error("the axis of the turn is zero");

    core::Motion motion;
    motion.position = move.about ? checkedPoint(*move.about, "the point to turn about") : from(middle);
    if (move.turn == 0) motion.position = core::Vec3::Zero();
    motion.velocity = checkedPoint(move.by, "the move");
    motion.spin = osg::DegreesToRadians(move.turn) * axis.stableNormalized();
    motion.shape = from.shifted(-motion.position);
    return {motion, motion.at(1)};
}

std::vector<Stroke> Stroke::chain(core::Affine from, std::span<const Move> moves, const core::Vec3& middle) {
    std::vector<Stroke> strokes;
    for (const Move& move : moves) from = strokes.emplace_back(of(from, move, middle)).end;
    return strokes;
}

Stroke Stroke::shift(const core::Affine& from, const core::Vec3& by) {
    return {{.velocity = by, .shape = from}, from.shifted(by)};
}

double Stroke::reachOf(const core::Box& box) const {
    return offset.velocity.norm() + offset.spin.norm() * offset.radiusOf(box);
}

double Stroke::travelOf(const core::Vec3& point, double until) const {
    constexpr double kTurnPerSample = 0.02; // radians; the speed is constant unless the axis itself moves sideways
    const int samples = 1 + static_cast<int>(offset.spin.norm() * until / kTurnPerSample);
    double sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const double time = until * (sample + 0.5) / samples;
        const core::Vec3 arm = offset.rigidAt(time).direction(offset.shape(point));
        sum += (offset.velocity + offset.spin.cross(arm)).norm();
    }
    return sum * until / samples;
}

core::Box Stroke::sweptBounds(const core::Box& box) const {
    // The chord's bound grows with the square of the turn, but nothing leaves the ball about the pivot.
    const core::Box ofPivot = core::Box(offset.position).extend(offset.position + offset.velocity);
    return offset.sweptBounds(box).intersection(core::grown(ofPivot, offset.radiusOf(box)));
}

} // namespace osgcollide
