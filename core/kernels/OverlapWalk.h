#pragma once

#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

#include <vector>

namespace osgcollide::core {

/// Whether the visitor is likely to stop at the first pair. It changes the speed and the order only.
enum class Expect { FirstPair, AllPairs };

/// A place in the tree of tests, which means something to the walk alone.
using BoxPair = std::array<std::uint32_t, 2>;

struct TestCounts {
    std::uint64_t boxes = 0; ///< Against a box or a triangle.
    std::uint64_t triangles = 0;
};

/// A share of the walk. With a published layout, the first share is all of it.
struct Portion {
    const BoxPair* start = nullptr; ///< Null for the roots.
    std::uint32_t mostSteps = kNoIndex;
    std::vector<BoxPair>* rest = nullptr; ///< Gets the starts of what is left after those steps.
    TestCounts* counts = nullptr;         ///< Gets the tests that were made.
};

/// Visits each pair of triangles that meet, once, in no fixed order.
Walk walkOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const PlacePair&)> visit,
                  const Portion& portion = {});

/// As walkOverlaps, but only for pairs whose numbers are below `limit`, which the visitor may lower.
void walkLowOverlaps(const MeshPair& pair, const NumberPair& limit, FunctionRef<Walk(const PlacePair&)> visit);

} // namespace osgcollide::core
