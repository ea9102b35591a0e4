#pragma once

#include "core/contact/RestOverlap.h"

namespace osgcollide::core {

/// When the rigid motions of two shapes first make them interfere, if no later than `limit`. It keeps no state.
/// `overlap` is that of the two at rest, or null.
std::optional<Interference> firstInterference(const ShapePair& pair, const ForBoth<Motion>& motions,
                                              const RestOverlap* overlap, double limit = 1);

} // namespace osgcollide::core
