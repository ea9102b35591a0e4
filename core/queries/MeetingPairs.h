#pragma once

#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// How many of the triangle pairs that meet are wanted.
enum class Coverage {
    All,
    /// All of them if there are at most kMostListedPairs, and otherwise an evenly spread sample. Memory and time then
    /// grow with the number of triangles at worst, where the number of pairs may grow with its square.
    Bounded
};

inline constexpr std::size_t kMostListedPairs = 8192;

/// Visits pairs of triangles that meet, at least one if there is any. Which pairs, and their order, depend on the
/// triangles' ids and positions alone, and not on the trees, the threads or the instruction set.
void visitMeetingPairs(const MeshPair& pair, Coverage coverage, FunctionRef<void(const LeafOrderPair&)> visit);

} // namespace osgcollide::core
