// What the searches for one mover's way share.

#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/planning/Judge.h"

namespace osgcollide::planning {

/// The judge's movers are to get out of `bounds`, or to their goal, among the others of a stage.
struct Task {
    Judge judge;
    Stage stage;
    Box bounds;
    std::optional<Affine> goal;
    std::vector<Vec3> directions; ///< Unit vectors, likeliest first. Each is followed by its opposite.
};

/// Called now and then, on the thread that the search was started on. It throws to end the search.
using Heartbeat = core::FunctionRef<void()>;

/// A way whose moves have been swept, or nothing.
using FoundMoves = std::optional<std::vector<Move>>;

} // namespace osgcollide::planning
