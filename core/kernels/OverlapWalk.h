#pragma once

#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// Whether the visitor is likely to stop at the first pair. It changes the speed and the order only.
enum class Expect { FirstPair, AllPairs };

/// Visits each pair of triangles that meet, once, in no fixed order.
Walk walkOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const PlacePair&)> visit);

/// As walkOverlaps, but it may skip pairs whose triangle of A has a number above `limit`, which the visitor may lower.
void walkLowOverlaps(const MeshPair& pair, const std::uint32_t& limit, FunctionRef<Walk(const PlacePair&)> visit);

} // namespace osgcollide::core
