#pragma once

#include "osgcollide/overlay/Controls.h"
#include "osgcollide/overlay/MarkCache.h"

#include <osg/Group>

#include <deque>

namespace osgcollide::overlay {

/// The marks and the words for a world as it is now.
struct Survey {
    osg::ref_ptr<osg::Group> marks;
    std::string text;

    /// `impacts` are begin events, the latest first. The parts of the most recent stay lit for a moment.
    static Survey of(const World& world, MarkCache& cache, const Choices& choices,
                     const std::deque<ContactEvent>& impacts, double time);
};

/// How long, in simulation time, an impact stays lit.
inline constexpr double kFlashTime = 0.4;

} // namespace osgcollide::overlay
