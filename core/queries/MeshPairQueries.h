#pragma once

#include "core/geometry/Motion.h"
#include "core/geometry/TriangleDistance.h"
#include "core/mesh/MeshPair.h"
#include "core/support/FunctionRef.h"

#include <any>
#include <optional>

namespace osgcollide::core {

struct TestCounts;

/// The triangles that settled the last query on a pair of meshes, to be tried first in the next. Any value is
/// safe, and none changes an answer.
using Witness = LeafOrderPair;
inline constexpr Witness kNoWitness{kNoLeafOrderIndex, kNoLeafOrderIndex};

/// `front` is as for walkOverlapsShared.
bool meshesMeet(const MeshPair& pair, Witness& witness, std::any* front = nullptr);

/// Sorted by their ids.
std::vector<LeafOrderPair> meetingTriangles(const MeshPair& pair);
/// Sorted. They last until this thread's next call.
std::span<const TriangleIdPair> meetingIds(const MeshPair& pair);

/// The meeting pair with the lowest ids.
std::optional<LeafOrderPair> firstMeetingTriangles(const MeshPair& pair, const Witness& witness = kNoWitness);

struct Nearest {
    double distance;  ///< Zero only if the triangles meet.
    PointPair points; ///< Where the pair's frame leads, in argument order.
    TriangleIdPair ids;
};

/// A point that the two meeting triangles share.
Nearest nearestOfMeeting(const MeshPair& pair, const LeafOrderPair& indices);

/// For meshes that do not meet: their closest points, if no more than `limit` apart. Of equals, the lowest ids.
std::optional<Nearest> nearestApart(const MeshPair& pair, double limit, Witness& witness);

/// The same for any meshes, in one walk that is quickest for a very small limit. If they meet, it gives a point of the
/// meeting pair with the lowest ids.
std::optional<Nearest> nearestOrMeeting(const MeshPair& pair, double limit, Witness& witness);

/// Whether the meshes meet or are no more than `distance` apart. With `counts`, it works on the wide BVHs and on this
/// thread alone, and adds the tests that it makes.
bool meshesWithin(const MeshPair& pair, double distance, Witness& witness, TestCounts* counts = nullptr);

using TriangleFilter = FunctionRef<bool(const TriangleIdPair&)>;

/// What a sweep counts as an impact.
struct SweepScope {
    double margin = 0;                      ///< Coming this near counts as touching.
    const TriangleFilter* filter = nullptr; ///< If given, only the triangles that it accepts count.
};

struct MeshImpact {
    double time;
    Vec3 point;
    Vec3 normal; ///< Of a plane that separates the two triangles, from A to B; zero if they cross at the start.
    TriangleIdPair ids;
};

/// The time of impact of two moving meshes, if no later than `limit`. Of equals, the lowest ids.
std::optional<MeshImpact> firstImpact(const TriangleMesh& a, const Motion& motionA, const TriangleMesh& b,
                                      const Motion& motionB, double tolerance, double limit,
                                      const SweepScope& scope = {});

} // namespace osgcollide::core
