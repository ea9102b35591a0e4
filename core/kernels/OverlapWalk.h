#pragma once

#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// Whether the visitor is likely to stop at the first pair. It changes the speed and the order only.
enum class Expect { FirstPair, AllPairs };

/// Visits each pair of triangles that meet, once, in no fixed order.
Walk walkOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const PlacePair&)> visit);

} // namespace osgcollide::core
