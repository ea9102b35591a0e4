#pragma once

#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core::wide {

/// Visits every pair of triangles within `limit` of each other in the world, and some others, roughly nearest
/// first. The visitor may lower `limit` as it goes.
Walk walkNearPairs(const MeshPair& pair, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit);

} // namespace osgcollide::core::wide
