#pragma once

#include "osgcollide/planning/Search.h"

namespace osgcollide::planning {

/// Unscrews the mover from a modelled thread, and then pulls it out along the same axis. It gives nothing at once if no
/// thread faces the mover.
FoundMoves findScrew(const Task& task, Heartbeat heartbeat);

} // namespace osgcollide::planning
