#pragma once

#include <optional>

namespace osgcollide::overlay {

/// The viewer's simulation time, as changed by pausing, stepping and restarting. Until one of those, it is the same.
class Clock {
public:
    bool isPaused() const { return _paused; }
    void togglePause() { _paused = !_paused; }

    void stepOnce() {
        _paused = true;
        _jump = _jump.value_or(_time) + kStep;
    }
    void restart() { _jump = _start; }

    /// Once a frame.
    double timeAt(double viewerTime) {
        if (!_start) _start = _time = viewerTime;
        if (_jump || _paused) {
            _time = _jump.value_or(_time);
            _lag = viewerTime - _time;
            _jump.reset();
        } else {
            _time = viewerTime - _lag;
        }
        return _time;
    }

private:
    static constexpr double kStep = 1.0 / 60;

    bool _paused = false;
    double _time = 0;
    double _lag = 0;
    std::optional<double> _start;
    std::optional<double> _jump;
};

} // namespace osgcollide::overlay
