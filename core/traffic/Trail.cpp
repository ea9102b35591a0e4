#include "core/traffic/Trail.h"

namespace osgcollide::core {
namespace {

/// The axes must be orthonormal.
PosedBox boxAround(const PosedBox& a, const PosedBox& b, const Mat3& axes, double margin) {
    const Vec3 between = axes.transpose() * (b.centre - a.centre);
    const Vec3 reachOfA = (axes.transpose() * a.halves).cwiseAbs().rowwise().sum();
    const Vec3 reachOfB = (axes.transpose() * b.halves).cwiseAbs().rowwise().sum();
    const Box around = grown(Box(-reachOfA, reachOfA).merged(Box(between - reachOfB, between + reachOfB)), margin);
    PosedBox box = a;
    box.centre += axes * around.center();
    box.halves = axes * (0.5 * around.sizes()).asDiagonal();
    box.normals = axes;
    box.rounding = 2 * std::max(a.rounding, b.rounding);
    return box;
}

} // namespace

void Trail::add(const Body& body, const Affine& pose, double time, bool jumped) {
    std::uint64_t edits = 0;
    for (const Piece& piece : body.pieces()) edits += piece.mesh->editCount();
    const auto isSame = [](const Piece& a, const Piece& b) { return a.mesh == b.mesh && a.local == b.local; };
    std::shared_ptr<const Body> shape = _points.empty() ? nullptr : _points.back().body;
    if (!shape || edits != _edits || !std::ranges::equal(shape->pieces(), body.pieces(), isSame))
        shape = std::make_shared<const Body>(std::vector<Piece>(body.pieces().begin(), body.pieces().end()));
    _edits = edits;
    if (_points.empty() || time > _points.back().time) return _points.push_back({time, pose, std::move(shape), jumped});
    Point& last = _points.back();
    last = {time, pose, std::move(shape), last.jumped || pose != last.pose};
}

void Trail::standUntil(double time) {
    Point point = _points.back();
    if (time <= point.time) return;
    const bool stood = _points.size() > 1 && !point.jumped && _points.rbegin()[1].pose == point.pose &&
                       _points.rbegin()[1].body == point.body;
    if (stood) _points.pop_back();
    std::tie(point.time, point.jumped) = std::pair(time, false);
    _points.push_back(std::move(point));
}

void Trail::forgetBefore(double time) {
    const auto after = std::ranges::upper_bound(_points, time, {}, &Point::time);
    if (after - _points.begin() < 2) return;
    _points.erase(_points.begin(), after - 1);
    _points.front().jumped = true;
}

double Trail::stillUntil(double time) const {
    auto next = std::ranges::upper_bound(_points, time, {}, &Point::time);
    for (;
         next != _points.begin() && next != _points.end() && next->pose == next[-1].pose && next->body == next[-1].body;
         ++next)
        time = next->time;
    return time;
}

Route::Route(const Trail& trail) {
    _legs.reserve(trail.points().size());
    for (const Trail::Point& point : trail.points()) {
        const Box bounds = point.body->bounds();
        Leg leg{{point.time, point.time}, &point, &point, {bounds, point.pose}, Vec3::Zero(), {}, 0, 0, 0};
        if (!_legs.empty()) {
            const Leg& before = _legs.back();
            if (!point.jumped) {
                const Affine& from = before.end->pose;
                leg.start = before.end;
                leg.time.min = before.time.max;
                leg.move = point.pose.translation - from.translation;
                if (from.linear != point.pose.linear) {
                    leg.move = leg.box.centre - from(Vec3(bounds.center()));
                    leg.turn = std::make_shared<const Motion>(Motion::between(from, point.pose));
                    leg.spread = leg.turn->spin.norm() * leg.turn->radiusOf(bounds.translated(-bounds.center())) +
                                 leg.turn->stretchSpeedOf(bounds) + 2 * leg.turn->chordDeviationOf(bounds);
                }
            }
            leg.travel = before.travel + leg.move.norm() + leg.spread;
            leg.breaks = before.breaks + (point.jumped || point.body != before.end->body ? 1 : 0);
        }
        _legs.push_back(std::move(leg));
    }
    _bounds.assign(2 * _legs.size() - 1, _legs.front().box);
    fit(whole());
}

const PosedBox& Route::fit(const Span& span) {
    if (!span.isLeg()) {
        const PosedBox& early = fit(span.halves()[0]);
        const PosedBox& late = fit(span.halves()[1]);
        return _bounds[span.node] = boxAround(early, late, late.normals, 0);
    }
    const Leg& leg = _legs[span.first];
    PosedBox atStart = leg.box;
    atStart.centre -= leg.move;
    Mat3 axes = leg.box.normals; // they are askew if the pose shears
    axes.col(2) = axes.col(0).cross(axes.col(1)).normalized();
    axes.col(1) = axes.col(2).cross(axes.col(0));
    return _bounds[span.node] = boxAround(atStart, leg.box, axes, leg.spread);
}

} // namespace osgcollide::core
