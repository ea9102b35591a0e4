#pragma once

#include "osgcollide/procedures/Replay.h"

#include <osg/Vec2d>

namespace osgcollide::report {

/// A step of a procedure among the parts that are present. What moves is shown in its seat, through whatever hides it,
/// and again as a ghost near the end of its way.
struct StepPicture {
    std::string png;
    std::vector<osg::Vec2d> way; ///< In pixels from the top left.

    /// The replay has begun the step.
    static StepPicture of(const procedures::Replay& replay, const ProcedureStep& step, std::vector<Stroke> strokes,
                          bool antialiased);
};

} // namespace osgcollide::report
