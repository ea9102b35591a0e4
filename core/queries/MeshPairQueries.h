#pragma once

#include "core/geometry/Motion.h"
#include "core/geometry/TriangleDistance.h"
#include "core/mesh/MeshPair.h"

#include <optional>

namespace osgcollide::core {

/// The triangles that settled the last query on a pair of meshes, to be tried first in the next. Any value is
/// safe, and none changes an answer.
using Witness = PlacePair;
inline constexpr Witness kNoWitness{kNoIndex, kNoIndex};

class MarkedFront;

/// With a front, the walk resumes from that.
bool meshesMeet(const MeshPair& pair, Witness& witness, MarkedFront* front = nullptr);

/// Sorted by their numbers.
std::vector<PlacePair> meetingTriangles(const MeshPair& pair);
/// Sorted. They last until this thread's next call.
std::span<const NumberPair> meetingNumbers(const MeshPair& pair);

/// The meeting pair with the lowest numbers.
std::optional<PlacePair> firstMeetingTriangles(const MeshPair& pair, const Witness& witness = kNoWitness);

struct Nearest {
    double distance;  ///< Zero only if the triangles meet.
    PointPair points; ///< Where the pair's frame leads, in argument order.
    NumberPair numbers;
};

/// A point that the two meeting triangles share.
Nearest nearestOfMeeting(const MeshPair& pair, const PlacePair& places);

/// For meshes that do not meet: their closest points, if no more than `limit` apart. Of equals, the lowest numbers.
std::optional<Nearest> nearestApart(const MeshPair& pair, double limit, Witness& witness);

/// For meshes that do not meet.
bool apartWithin(const MeshPair& pair, double distance, Witness& witness);

/// The pairs of the mesh's own triangles that meet without sharing a corner, sorted, the lower number first.
std::vector<NumberPair> selfIntersections(const TriangleMesh& mesh);

struct MeshImpact {
    double time;
    Vec3 point;
    Vec3 normal; ///< Of a plane that parts the two triangles, from A to B; zero if they cross at the start.
    NumberPair numbers;
};

/// The first touch of two moving meshes, if no later than `limit`. Of equals, the lowest numbers.
std::optional<MeshImpact> firstImpact(const TriangleMesh& a, const Motion& motionA, const TriangleMesh& b,
                                      const Motion& motionB, double tolerance, double limit);

} // namespace osgcollide::core
