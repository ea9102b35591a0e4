#pragma once

#include <optional>

namespace osgcollide::overlay {

/// The viewer's simulation time, as changed by pausing, stepping, seeking and a speed. Until one of those, it is the
/// same.
class Clock {
public:
    bool isPaused() const { return _paused; }
    void pause() { _paused = true; }
    void togglePause() { _paused = !_paused; }

    void stepOnce() {
        _paused = true;
        _jump = _jump.value_or(_time) + kStep;
    }
    void restart() { _jump = _start; }
    void seek(double time) { _jump = time; }
    /// Where a restart leads. Unless it is set, that is the viewer's time in the first frame.
    void startAt(double time) { _jump = _start = time; }

    double speed() const { return _speed; }
    void setSpeed(double speed) {
        _speed = speed;
        _viewerAnchor = _viewerTime;
        _anchor = _time;
    }

    /// That of the next frame, if it is known, or else of the last.
    double time() const { return _jump.value_or(_time); }

    /// Once a frame.
    double timeAt(double viewerTime) {
        if (!_start) _start = _time = viewerTime;
        _viewerTime = viewerTime;
        if (_jump || _paused) {
            _anchor = _time = _jump.value_or(_time);
            _viewerAnchor = viewerTime;
            _jump.reset();
        } else {
            _time = _anchor + (viewerTime - _viewerAnchor) * _speed;
        }
        return _time;
    }

private:
    static constexpr double kStep = 1.0 / 60;

    bool _paused = false;
    double _time = 0;
    double _viewerTime = 0;
    double _speed = 1;
    double _anchor = 0; ///< The time that it had at the viewer's time below.
    double _viewerAnchor = 0;
    std::optional<double> _start;
    std::optional<double> _jump;
};

} // namespace osgcollide::overlay
