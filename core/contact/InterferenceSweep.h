#pragma once

#include "core/contact/RestOverlap.h"

namespace osgcollide::core {

/// Whether two shapes interfere at these poses. `overlap` is that of the two at rest, or null.
bool interferesAt(const ShapePair& pair, const ForBoth<Affine>& poses, const RestOverlap* overlap);

/// When the rigid motions of two shapes first make them interfere, if no later than `limit`. It keeps no state.
std::optional<Interference> firstInterference(const ShapePair& pair, const ForBoth<Motion>& motions,
                                              const RestOverlap* overlap, double limit = 1);

} // namespace osgcollide::core
