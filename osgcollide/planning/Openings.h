#pragma once

#include "osgcollide/planning/Dice.h"
#include "osgcollide/planning/PoseSpace.h"
#include "osgcollide/planning/StageRays.h"

namespace osgcollide::planning {

/// A string that is tied to the mover and pulled. The mover is free to turn, so a long one is threaded end first.
struct Tow {
    Vec3 handle; ///< From the mover's middle, as assembled.
    Vec3 toward;
};

/// Finds by rays where one end of a mover can see out. It is safe from several threads.
class Openings {
public:
    Openings(const Task& task, const PoseSpace& space);

    /// Nothing if no ray from the handle that was drawn gets out, or if nearly all do.
    std::optional<Tow> towFrom(const Pose& pose, Dice& dice) const;

private:
    StageRays _rays;
    double _reach;
    std::vector<Vec3> _handles;
};

} // namespace osgcollide::planning
