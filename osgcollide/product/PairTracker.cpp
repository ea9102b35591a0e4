// A pair's state *rises* when it comes near, touches its seat again or strikes. These moments are swept, so none is
// missed. It *falls* when the parts come apart or a strike is over. Those moments are found by stepping and bisection:
// to miss one can only join two alarms into one.

#include "osgcollide/product/PairTracker.h"

#include "core/queries/SweptDistance.h"

namespace osgcollide {

/// One pair along one stroke.
class PairTracker::Pass {
public:
    Pass(PairTracker& tracker, const Stroke& stroke, double until, bool strikes)
        : _tracker(tracker), _state(tracker._state), _stroke(stroke), _until(until), _strikes(strikes),
          _bodies(tracker._validator.bodiesAlong(tracker._pair, stroke)),
          _bounds(tracker._validator.boundsOf(tracker._pair.by)), _reach(stroke.reachOf(_bounds)) {}

    std::vector<Change> run() && {
        // A path that grazes along a surface could otherwise strike and clear without end.
        constexpr std::size_t kMostChanges = 200;
        while (_changes.size() < kMostChanges || !_state.struck) {
            const std::optional<Rise> rise = nextRise();
            if (fallBefore(rise ? rise->time : _until)) continue;
            if (!rise) break;
            take(*rise);
        }
        return std::move(_changes);
    }

private:
    struct Rise {
        enum class Kind { Near, Touch, Strike };

        Kind kind;
        double time;
        core::Vec3 point;
    };

    /// With whether it rests on its seat's part.
    using FullState = std::pair<PairState, bool>;

    std::optional<Rise> nextRise() {
        if (_state.struck) return std::nullopt;
        if (_strikes && !std::exchange(_swept, true))
            _strike = _tracker._validator.firstInterference(_tracker._pair, _stroke, {_time, _until});
        std::optional<Rise> rise;
        if (_strike) rise = {Rise::Kind::Strike, std::max(_time, _strike->touchTime), _strike->point};
        if (_state.seated) return rise;

        const auto offer = [&](Rise::Kind kind, double distance) {
            const auto approach =
                core::firstWithin(_bodies[0], _bodies[1], distance, {_time, rise ? rise->time : _until});
            if (approach) rise = {kind, approach->time, approach->pointOnB};
        };
        if (_tracker._seat && !_tracker._resting) offer(Rise::Kind::Touch, 2 * _tracker._seat->seatGap);
        if (_tracker._gaps.clearance > 0 && !_state.near) offer(Rise::Kind::Near, _tracker._gaps.clearance);
        return rise;
    }

    void take(const Rise& rise) {
        _time = rise.time;
        if (rise.kind == Rise::Kind::Near) {
            _changes.push_back(_tracker.become(_time, {.near = true}, rise.point));
        } else if (rise.kind == Rise::Kind::Touch) {
            _tracker._resting = !isReturning(_time);
            if (!_tracker._resting) _changes.push_back(_tracker.become(_time, {.seated = true}, rise.point));
        } else if (_strike) {
            _changes.push_back(_tracker.strike(_time, *_strike, _stroke.at(_time), true));
            _time = std::min(_strike->time + _tracker._apart / _reach, _until);
            _swept = false;
        }
    }

    /// Whether it is near its seat or where it left that, and is heading for the seat.
    bool isReturning(double time) const {
        const auto from = [&](const core::Affine& place, double then) {
            return core::farthestMove(place, _tracker.relative(_stroke.at(then)), _bounds);
        };
        const double away = from({}, time);
        if (away <= _tracker._apart) return true;
        return std::min(away, from(_tracker._left, time)) <= _tracker._gaps.returnReach && _reach > 0 &&
               away < from({}, time - _tracker._apart / _reach);
    }

    /// What the present state falls to at that time. A part that has gone right into a solid has not come clear of it.
    FullState fallenAt(double time) {
        const core::Affine offset = _stroke.at(time);
        const bool warns = _tracker._gaps.clearance > 0;
        if (!_state.seated && !_state.struck && !_tracker._resting)
            return {{.near = _state.near && _tracker.isWithin(offset, _tracker._gaps.clearAgain)}, false};

        if (!_tracker.isWithin(offset, _tracker._apart)) {
            const bool buried = _tracker._through && _tracker.isBuried(offset);
            return {buried ? _state : PairState{.near = warns}, false};
        }
        if (_state.struck) {
            // Just past the place of the strike, what it struck may be wholly inside it, and cross nothing.
            const double past = _tracker._deeper.dot(offset(_tracker._striking) - _tracker._struckAt);
            const bool over = _state.seated && _tracker._through &&
                              (past <= _tracker._apart || past > _bounds.sizes().norm()) &&
                              !_tracker._validator.interferesAt(_tracker._pair, offset);
            return {over ? PairState{.seated = true} : _state, false};
        }
        return _tracker._resting && isReturning(time) ? FullState({.seated = true}, false)
                                                      : FullState(_state, _tracker._resting);
    }

    /// Makes the first fall up to that time, if it finds one.
    bool fallBefore(double end) {
        if (!_tracker.isActive()) return false;
        const FullState now(_state, _tracker._resting);
        const double start = _time;
        // Steps are a hundredth of the part's size at first, and grow on a long slide.
        const double shortest = std::max(_bounds.sizes().norm() / 100, _tracker._apart) / _reach;
        double before = 0;
        double after = start;
        do {
            if (after >= end) return false;
            before = after;
            after = std::min(after + std::max(shortest, (after - start) / 20), end);
        } while (fallenAt(after) == now);

        // A hand is told of a change as soon as it has happened, and a checked path gets the very place.
        const double precision = _strikes ? std::max(_tracker._apart / 1000 / _reach, 1e-12) : core::kInfinity;
        while (after - before > precision) {
            const double middle = (before + after) / 2;
            (fallenAt(middle) == now ? before : after) = middle;
        }
        fall(after);
        return true;
    }

    void fall(double time) {
        const auto [state, resting] = fallenAt(_time = time);
        const core::Affine offset = _stroke.at(time);
        if (_state.seated && !state.seated) _tracker._left = _tracker.relative(offset);
        _tracker._resting = resting;
        if (state == _state) return;
        const std::optional<core::BodyNearest> nearest = core::nearestPoints(
            _tracker._validator.bodiesAt(_tracker._pair, offset), core::kInfinity, _tracker._witness);
        _changes.push_back(_tracker.become(time, state, nearest ? nearest->points.onB : _tracker._struckAt));
    }

    PairTracker& _tracker;
    const PairState& _state;
    const Stroke& _stroke;
    double _until;
    bool _strikes;
    core::ForBoth<core::MovingBody> _bodies;
    core::Box _bounds;
    double _reach;

    double _time = 0;
    bool _swept = false; ///< Whether `_strike` is the next one.
    std::optional<core::Interference> _strike;
    std::vector<Change> _changes;
};

PairTracker::PairTracker(const MotionValidator& validator, const EventGaps& gaps, const MovingPair& pair,
                         const core::Affine& offset)
    : _validator(validator), _gaps(gaps), _pair(pair) {
    const ContactSurvey::Rest& rest = validator.restOf(pair);
    _apart = std::max(validator.tolerance(), 4 * rest.seatGap);
    if (!rest.seated) return;
    _seat = &rest;
    _state.seated = isWithin(offset, _apart);
}

std::vector<PairTracker::Change> PairTracker::follow(const Stroke& stroke, double until, bool strikes) {
    return Pass(*this, stroke, until, strikes).run();
}

PairTracker::Change PairTracker::become(double time, const PairState& after, const core::Vec3& point) {
    _through = _through && after.struck;
    return {time, std::exchange(_state, after), after, point};
}

PairTracker::Change PairTracker::strike(double time, const core::Interference& interference, const core::Affine& offset,
                                        bool through) {
    _through = through;
    _resting = false;
    _struckAt = interference.point;
    _deeper = interference.normal;
    _striking = offset.inverse()(_struckAt);
    return become(time, {.seated = _state.seated, .struck = true, .near = !_state.seated && _gaps.clearance > 0},
                  _struckAt);
}

std::optional<PairTracker::Change> PairTracker::ease() {
    if (!_state.seated || !_state.struck || _through) return std::nullopt;
    return become(1, {.seated = true}, _struckAt);
}

bool PairTracker::isWithin(const core::Affine& offset, double distance) {
    return core::bodiesWithin(_validator.bodiesAt(_pair, offset), distance, _witness);
}

/// For parts that are apart. One whose middle was in the other's bounds as assembled, as in a room, is only back in
/// there.
bool PairTracker::isBuried(const core::Affine& offset) const {
    const core::BodyPair bodies = _validator.bodiesAt(_pair, offset);
    const core::Box own = _validator.boundsOf(_pair.by);
    const core::Box other = _validator.boundsOf(_pair.other);
    return (!other.contains(own.center()) && core::enclosesWhole(bodies, false)) ||
           (!own.contains(other.center()) && core::enclosesWhole(bodies, true));
}

core::Affine PairTracker::relative(const core::Affine& offset) const {
    return core::relativePose(offset, _validator.product()[_pair.other].offset);
}

} // namespace osgcollide
