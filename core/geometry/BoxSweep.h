#pragma once

#include "core/geometry/CentredBox.h"
#include "core/geometry/RelativeMotion.h"
#include "core/geometry/TimeWindow.h"

namespace osgcollide::core {

/// Tests a swept AABB of one moving shape against one of another. Each box is in its own shape's coordinates, and
/// within the bounds given here.
class BoxSweep {
public:
    BoxSweep(const RelativeMotion::Chord& chord, const Box& first, const Box& second)
        : _secondToFirst{BoxMap(chord.secondToFirst[0], second, chord.chordDeviation[0]),
                         BoxMap(chord.secondToFirst[1], second, chord.chordDeviation[0])},
          _firstToSecond{BoxMap(chord.secondToFirst[0].inverse(), first, chord.chordDeviation[1]),
                         BoxMap(chord.secondToFirst[1].inverse(), first, chord.chordDeviation[1])} {}

    /// A time from 0 to 1 before which the boxes cannot meet; or infinity.
    double earliest(const CentredBox& first, const CentredBox& second) const {
        TimeWindow window;
        narrow(window, first, _secondToFirst[0](second), _secondToFirst[1](second));
        if (window.isShut()) return kInfinity;
        narrow(window, second, _firstToSecond[0](first), _firstToSecond[1](first));
        return window.earliest();
    }

private:
    /// On the three axes of the fixed box.
    static EIGEN_ALWAYS_INLINE void narrow(TimeWindow& window, const CentredBox& fixed, const CentredBox& start,
                                           const CentredBox& end) {
        using Lanes = CentredBox::Lanes;
        const Lanes startOffset = start.centre - fixed.centre;
        const Lanes endOffset = end.centre - fixed.centre;
        const Lanes startReach = start.half + fixed.half;
        const Lanes endReach = end.half + fixed.half;
        window.narrow<4>(startOffset - startReach, endOffset - endReach);
        window.narrow<4>(-startOffset - startReach, -endOffset - endReach);
    }

    std::array<BoxMap, 2> _secondToFirst;
    std::array<BoxMap, 2> _firstToSecond;
};

} // namespace osgcollide::core
