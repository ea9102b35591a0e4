#pragma once

// Questions about two posed meshes.
//
// A pose is any affine matrix that is not singular: mirror, scale and shear are allowed, and any other throws.
// Points, normals and lengths are in world space, and "A" and "B" follow the order of the arguments. All are safe
// from several threads, each with its own PairCache.

#include <osgcollide/Mesh.h>

#include <osg/Matrixd>

#include <any>
#include <limits>
#include <optional>

namespace osgcollide {

/// Remembers what settled a query, to start there in the next on the same two meshes. It makes queries on slowly moving
/// meshes quicker, and never changes an answer.
class PairCache {
    friend struct Access;
    std::array<std::uint32_t, 4> _witness{~0U, ~0U, ~0U, ~0U};
    std::any _front;
};

struct TrianglePair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

inline bool operator==(const TrianglePair& left, const TrianglePair& right) {
    return left.a == right.a && left.b == right.b;
}
inline bool operator!=(const TrianglePair& left, const TrianglePair& right) {
    return !(left == right);
}

/// Whether the surfaces share a point. Exact, with no margin: touching counts.
OSGCOLLIDE_API bool intersects(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB,
                               PairCache* cache = nullptr);

/// Every two triangles that share a point, sorted by `a` and then by `b`.
OSGCOLLIDE_API std::vector<TrianglePair> intersectingTriangles(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                                               const osg::Matrixd& poseB);

/// The tests that intersectingTriangles makes. They are for comparing layouts, and change from release to release.
struct TestCounts {
    std::uint64_t boxes = 0; ///< Of a box against a box or a triangle.
    std::uint64_t triangles = 0;
};

OSGCOLLIDE_API TestCounts countTests(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                     const osg::Matrixd& poseB);

/// The mesh's own triangles that meet without sharing a corner position, sorted, with a < b.
OSGCOLLIDE_API std::vector<TrianglePair> selfIntersections(const Mesh& mesh);

struct SelfIntersectionOptions {
    /// Also report triangles that share a corner or an edge, if they meet anywhere else as well: one is folded flat
    /// onto the other, pierces it or repeats it. This is exact too.
    bool neighbours = false;
};

OSGCOLLIDE_API std::vector<TrianglePair> selfIntersections(const Mesh& mesh, const SelfIntersectionOptions& options);

struct ClosestPoints {
    /// Between the surfaces: zero exactly when they meet, and infinite if either is empty.
    double distance = std::numeric_limits<double>::infinity();
    osg::Vec3d pointA;
    osg::Vec3d pointB;
    TrianglePair triangles; ///< That the points are on. Of equally close ones, the lowest.
};

OSGCOLLIDE_API ClosestPoints closestPoints(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                           const osg::Matrixd& poseB, PairCache* cache = nullptr);

/// Whether closestPoints would give at most `distance`, but quicker.
OSGCOLLIDE_API bool isWithin(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB,
                             double distance, PairCache* cache = nullptr);

/// Where something is with respect to a mesh's solid. The solid is the union of the mesh's closed shells, less its
/// cavities, which are shells that lie wholly inside others. Seams that rounding has opened count as closed.
enum class Containment {
    Outside, ///< Not wholly inside.
    Inside,
    /// It cannot be told. An open surface of the mesh surrounds the place, or the place is in a cavity whose winding
    /// says that it is filled.
    Unknown
};

/// Whether all of `inner` is in the solid of `outer` without touching its surface. Either mesh may be open.
OSGCOLLIDE_API Containment containment(const Mesh& outer, const osg::Matrixd& outerPose, const Mesh& inner,
                                       const osg::Matrixd& innerPose);

/// Whether the point is in the solid or on its surface.
OSGCOLLIDE_API Containment containment(const Mesh& mesh, const osg::Matrixd& pose, const osg::Vec3d& point);

/// Whether `containment` is Inside. It never throws for a closed outer mesh. For another, it throws if the answer is
/// Unknown, or if the mesh has no closed shell at all.
OSGCOLLIDE_API bool contains(const Mesh& outer, const osg::Matrixd& outerPose, const Mesh& inner,
                             const osg::Matrixd& innerPose);

/// The same for a point.
OSGCOLLIDE_API bool contains(const Mesh& mesh, const osg::Matrixd& pose, const osg::Vec3d& point);

/// Where two surfaces meet, and how to separate them: moving B by `depth` along `normal` clears the contact.
///
/// That move has been tried, so it does clear. It is the shortest found along a few likely directions, which is the
/// shortest of all for shallow contacts of convex shapes, but may not be for deep or tangled ones.
struct Contact {
    osg::Vec3d point;       ///< On both surfaces.
    osg::Vec3d centre;      ///< The middle of the segments, where an impulse belongs. It may be on neither surface.
    osg::Vec3d normal;      ///< Unit length, from A toward B.
    double depth = 0;       ///< The penetration depth.
    TrianglePair triangles; ///< That `point` is on.
    std::vector<std::array<osg::Vec3d, 2>> segments; ///< The curves of intersection, in no order along them.
};

/// All that the surfaces share, as one contact. Open meshes and either winding work alike.
OSGCOLLIDE_API std::optional<Contact> contact(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                              const osg::Matrixd& poseB);

/// One contact for each region where the surfaces meet, such as each wheel on a road.
OSGCOLLIDE_API std::vector<Contact> contactRegions(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                                   const osg::Matrixd& poseB);

/// A move between two poses: the position goes in a straight line while the rotation is slerped, the short way.
struct Sweep {
    osg::Matrixd from;
    osg::Matrixd to;
};

struct SweepOptions {
    /// Surfaces that stay farther apart than this never make an impact. Those that graze closer may.
    double tolerance = 1e-6;
};

struct Impact {
    double time = 0; ///< The time of impact, from 0 to 1. Never late, and early by at most 1e-5.
    osg::Vec3d point;
    osg::Vec3d centre;       ///< The middle of all that touches then, where an impulse belongs.
    osg::Vec3d normal;       ///< Unit length, from A toward B.
    double closingSpeed = 0; ///< Along the normal, in lengths for the whole sweep.
    TrianglePair triangles;  ///< That `point` is on.
};

/// Continuous collision detection (CCD): the first touch of two meshes that move at once; at time 0 if they touch at
/// the start. Throws if only one end of a sweep is mirrored.
OSGCOLLIDE_API std::optional<Impact> firstImpact(const Mesh& a, const Sweep& sweepA, const Mesh& b, const Sweep& sweepB,
                                                 const SweepOptions& options = {});

} // namespace osgcollide
