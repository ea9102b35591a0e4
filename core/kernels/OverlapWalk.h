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
    std::uint64_t walks = 0;

    /// Their rough cost, in box tests.
    std::uint64_t effort() const { return boxes + 3 * triangles + 100 * walks; }
    void operator+=(const TestCounts& more) {
        boxes += more.boxes;
        triangles += more.triangles;
        walks += more.walks;
    }
};

inline constexpr std::uint64_t kNoBudget = ~std::uint64_t{0};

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

/// As walkOverlaps, and adds the tests that it makes to `counts`.
Walk walkCountedOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                         TestCounts& counts);

} // namespace wide
} // namespace osgcollide::core
