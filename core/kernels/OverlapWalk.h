#pragma once

#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

#include <vector>

namespace osgcollide::core {

/// Whether the visitor is likely to stop at the first pair. It changes the speed and the order only.
enum class Expect { FirstPair, AllPairs };

/// A pair of boxes, one of each BVH, that overlap and have yet to be opened. Its encoding is private to the walk.
using BoxPair = std::array<std::uint32_t, 2>;

struct TestCounts {
    std::uint64_t boxes = 0; ///< Against a box or a triangle.
    std::uint64_t triangles = 0;
};

/// A part of the walk, for one task.
struct Portion {
    const BoxPair* start = nullptr; ///< Null for the roots.
    std::uint32_t mostSteps = kNoIndex;
    std::vector<BoxPair>* rest = nullptr; ///< Gets the starts of what is left after those steps.
};

namespace wide {

/// Visits each pair of triangles that meet, once, in no fixed order.
Walk walkOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                  const Portion& portion = {});

/// As walkOverlaps, but only for pairs whose ids are below `limit`, which the visitor may lower.
void walkLowOverlaps(const MeshPair& pair, const TriangleIdPair& limit, FunctionRef<Walk(const LeafOrderPair&)> visit);

/// The tests that a walk for all pairs makes.
TestCounts countOverlapTests(const MeshPair& pair);

} // namespace wide
} // namespace osgcollide::core
