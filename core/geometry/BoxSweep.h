#pragma once

#include "core/geometry/CentredBox.h"
#include "core/geometry/RelativeMotion.h"

namespace osgcollide::core {

/// Boxes within the bounds of two moving shapes, each in its own shape's coordinates.
class BoxSweep {
public:
    BoxSweep(const RelativeMotion::Chord& chord, const Box& first, const Box& second)
        : _secondToFirst{BoxMap(chord.secondToFirst[0], second, chord.chordDeviation[0]),
                         BoxMap(chord.secondToFirst[1], second, chord.chordDeviation[0])},
          _firstToSecond{BoxMap(chord.secondToFirst[0].inverse(), first, chord.chordDeviation[1]),
                         BoxMap(chord.secondToFirst[1].inverse(), first, chord.chordDeviation[1])} {}

    /// A time from 0 to 1 before which the boxes cannot meet; or infinity.
    double earliest(const CentredBox& first, const CentredBox& second) const {
        Window window;
        window.narrow(first, _secondToFirst[0](second), _secondToFirst[1](second));
        if (window.isShut()) return kInfinity;
        window.narrow(second, _firstToSecond[0](first), _firstToSecond[1](first));
        return window.isShut() ? kInfinity : window.opens - kTimeRounding;
    }

private:
    static constexpr double kTimeRounding = 1e-9;

    /// The times at which gaps that are at least linear in time may all be closed.
    struct Window {
        using Lanes = CentredBox::Lanes;

        double opens = 0;
        double closes = 1;

        bool isShut() const { return opens > closes + kTimeRounding; }

        EIGEN_ALWAYS_INLINE void narrow(const CentredBox& fixed, const CentredBox& start, const CentredBox& end) {
            const Lanes startOffset = start.centre - fixed.centre;
            const Lanes endOffset = end.centre - fixed.centre;
            const Lanes startReach = start.half + fixed.half;
            const Lanes endReach = end.half + fixed.half;
            narrow(startOffset - startReach, endOffset - endReach);
            narrow(-startOffset - startReach, -endOffset - endReach);
        }

        EIGEN_ALWAYS_INLINE void narrow(const Lanes& startGap, const Lanes& endGap) {
            if (startGap.max(endGap).maxCoeff() <= 0) return;
            constexpr double kTiny = std::numeric_limits<double>::min();
            const Lanes perGap = (startGap.abs() + endGap.abs() + kTiny).inverse();
            opens = startGap.min(endGap).maxCoeff() > 0 ? 2 : std::max(opens, (startGap * perGap).maxCoeff());
            closes = std::min(closes, 1 - (endGap * perGap).maxCoeff());
        }
    };

    std::array<BoxMap, 2> _secondToFirst;
    std::array<BoxMap, 2> _firstToSecond;
};

} // namespace osgcollide::core
