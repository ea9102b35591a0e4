#pragma once

#include "osgcollide/planning/Slider.h"

#include <variant>

namespace osgcollide::planning {

/// The step from this pose of a path to the next passes through something.
struct BlockedStep {
    std::size_t from;
};

/// Turns the free poses of a slide into few moves, each of which has been swept. Without a goal, the moves end as soon
/// as the mover is out.
std::variant<std::vector<Move>, BlockedStep> shortened(const SlideSetting& setting, std::vector<Pose> path,
                                                       Heartbeat heartbeat);

} // namespace osgcollide::planning
