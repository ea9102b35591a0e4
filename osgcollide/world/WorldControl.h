#pragma once

// What the library's other parts may do to a world, beyond its public functions.

#include "osgcollide/World.h"

namespace osgcollide {

/// Drops all contacts with no End events, so that the next step begins anew each one that still stands. The results
/// of the last step stay as they are until then.
void forgetContacts(World& world);

} // namespace osgcollide
