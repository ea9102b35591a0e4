// Workloads of our own making.

#pragma once

#include "tests/bench/Models.h"

namespace bench {

/// A model of data/, by its name without the extension.
const Soup& ownModel(const std::string& name);

/// A hangar 18 m across, with an aircraft, racks, ladders and trolleys in it.
Soup room();
/// A kilometre of rough ground with cars, racks and aircraft about it: a million triangles, some of 2 mm.
Soup site();
/// Rolling ground of unit size, with about this many triangles.
Soup terrain(std::size_t triangles);
/// A lumpy ring of about unit radius, with exactly this many triangles.
Soup ring(std::size_t triangles);

} // namespace bench
