#pragma once

#include "osgcollide/procedures/Replay.h"

namespace osgcollide::procedures {

/// The widest section of a fastener, seen from one of its ends.
struct Head {
    Vec3 top;  ///< On the axis.
    Vec3 axis; ///< Away from the fastener.
    double radius;
    double height;
    double crown; ///< How far the fastener goes on above the top.
};

/// The axis about which the parts, as assembled, are most nearly symmetrical, with the middle of their surface.
std::pair<Vec3, Vec3> axisAndMiddleOf(const Access::ProductState& product, std::span<const ComponentId> parts);
/// One for a bolt or a screw, and two for a nut.
std::vector<Head> headsOf(const Access::ProductState& product, std::span<const ComponentId> parts);

} // namespace osgcollide::procedures
