#pragma once

#include "core/kernels/OverlapWalk.h"

namespace osgcollide::core::wide {

/// As walkOverlaps, with the visitor on the caller's thread. Once the pair has proved heavy, the rest of its
/// traversal is cut into tasks for Workers::current(). If only the first pair is expected, the visitor must stop there.
Walk walkOverlapsShared(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit);

} // namespace osgcollide::core::wide
