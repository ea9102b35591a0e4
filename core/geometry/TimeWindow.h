#pragma once

// The swept separating-axis test (SAT), which culls for continuous collision detection (CCD).
//
// While all points move in straight lines, the gap between two convex shapes on a fixed axis is concave in time, so it
// is never less than the line through its values at times 0 and 1. The shapes can meet only where that line is at or
// below zero. Each axis thus narrows a window of time, and the invariant is that every time of contact stays within it.
//
// kernels/SweepWalk.cpp has the same test in float, for eight pairs at once. It cannot share this code, because
// Highway's operations compile only within functions that are marked for one instruction set.

#include "core/geometry/Primitives.h"
#include "core/geometry/Rounding.h"

namespace osgcollide::core {

class TimeWindow {
public:
    bool isShut() const { return _opens > _closes + kSweepTimeRounding; }

    /// A time from 0 to 1 before which the shapes cannot meet; or infinity.
    double earliest() const { return isShut() ? kInfinity : _opens - kSweepTimeRounding; }

    /// Takes several gaps at time 0, and the same ones at time 1. A gap is negative where the projections overlap.
    template <int Count>
    EIGEN_ALWAYS_INLINE void narrow(const Eigen::Array<double, Count, 1>& startGap,
                                    const Eigen::Array<double, Count, 1>& endGap) {
        if (startGap.max(endGap).maxCoeff() <= 0) return;
        constexpr double kTiny = std::numeric_limits<double>::min();
        const Eigen::Array<double, Count, 1> perGap = (startGap.abs() + endGap.abs() + kTiny).inverse();
        _opens = startGap.min(endGap).maxCoeff() > 0 ? 2 : std::max(_opens, (startGap * perGap).maxCoeff());
        _closes = std::min(_closes, 1 - (endGap * perGap).maxCoeff());
    }

private:
    double _opens = 0;
    double _closes = 1;
};

} // namespace osgcollide::core
