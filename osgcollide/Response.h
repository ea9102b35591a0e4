#pragma once

// What a World gives to those who respond to contact: manifolds for a solver, and moves that slide along obstacles.

#include <osgcollide/WorldTypes.h>

namespace osgcollide {

struct ManifoldPoint {
    osg::Vec3d pointA; ///< On A's surface.
    osg::Vec3d pointB; ///< On B's surface.
    /// From `pointA` to `pointB`, along the normal. It is negative where they have gone into each other.
    double separation = 0;
    /// Names the corner, or the two edges, that make the point. It lasts from frame to frame, for warm starting.
    std::uint64_t id = 0;
    SurfaceRef a;
    SurfaceRef b;
};

/// One face of contact between two objects: the deepest point, and up to three more that span the face.
///
/// A pair has one for each direction in which it is held, so a box in a corner has two. Inner edges give none, and nor
/// do the seams between static objects. Open meshes and either winding work alike.
struct Manifold {
    ObjectId a;
    ObjectId b;
    osg::Vec3d normal; ///< Unit length, from A toward B.
    std::array<ManifoldPoint, 4> points;
    std::size_t pointCount = 0; ///< From 1 to 4.

    const ManifoldPoint* begin() const { return points.data(); }
    const ManifoldPoint* end() const { return points.data() + pointCount; }
};

/// Keeps the manifolds of one pair of objects from one query to the next. While the two move against each other by
/// less than a 64th of the margin, the same points are only measured again. Where they have gone into each other, it
/// remembers the side from which they came.
class ManifoldCache {
    friend struct Access;
    std::any _state;
};

/// Where a shape that moves in a straight line meets a surface.
struct CastHit {
    double distance = 0; ///< How far the shape has gone. It is never too far, and 0 if it touches at the start.
    osg::Vec3d point;    ///< On the surface.
    osg::Vec3d normal;   ///< Unit length, toward the shape.
    SurfaceRef surface;
};

struct SlideOptions {
    /// The gap that is kept from all surfaces. It must be above zero.
    double skin = 0.005;
    /// If given, the mover walks: it stands still on ground up to the greatest slope, follows that ground up and down,
    /// and gets no lift from what is steeper. Otherwise it slides along all surfaces alike, as in flight.
    std::optional<GroundOptions> ground = {};
    /// A walker climbs and descends steps up to this high.
    double stepHeight = 0;
};

struct Slide {
    osg::Vec3d moved;          ///< The move that can be made. Nothing has been moved: that is for the caller to do.
    bool onGround = false;     ///< For a walker: whether it then stands on ground.
    std::vector<CastHit> hits; ///< What was met, in order. Each distance is from the hit before.
};

} // namespace osgcollide
