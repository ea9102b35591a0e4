#pragma once

// What a World takes and gives.

#include <osgcollide/PairQueries.h>
#include <osgcollide/Ray.h>

#include <tuple>

namespace osgcollide {

/// Names an object of one world. A default id names none. That of a removed object, or of another world's, is refused.
struct ObjectId {
    std::uint32_t index = 0; ///< Small and dense, for use in arrays. It is given out again after a removal.
    /// It differs from world to world, so match the objects of two worlds by `index`.
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
};

inline bool operator==(ObjectId left, ObjectId right) {
    return left.index == right.index && left.generation == right.generation;
}
inline bool operator!=(ObjectId left, ObjectId right) {
    return !(left == right);
}
inline bool operator<(ObjectId left, ObjectId right) {
    return std::tie(left.index, left.generation) < std::tie(right.index, right.generation);
}

/// With a < b.
struct ObjectPair {
    ObjectId a;
    ObjectId b;
};

inline bool operator==(const ObjectPair& left, const ObjectPair& right) {
    return left.a == right.a && left.b == right.b;
}
inline bool operator!=(const ObjectPair& left, const ObjectPair& right) {
    return !(left == right);
}
inline bool operator<(const ObjectPair& left, const ObjectPair& right) {
    return std::tie(left.a, left.b) < std::tie(right.a, right.b);
}

struct WorldOptions {
    /// The most threads that the world uses; 0 for all cores. Answers do not depend on it.
    unsigned threads = 0;
    /// For continuous objects, and for World::firstImpact.
    SweepOptions sweep = {};
    /// Each step also finds World::impacts. Without this, they cost nothing.
    bool impacts = false;
    /// For impacts and World::firstObstruction: the most by which surfaces may cross and still be merely in contact.
    /// Small and thin objects are allowed less.
    double contactTolerance = 1e-3;
    /// If false, a Begin event has its time, its sides and a point, which is also its centre. Its normal, depth and
    /// closing speed are zero, and are not searched for.
    bool describeEvents = true;
    /// Has the BVHs of paged tiles built on the pager's thread, before the tiles reach the scene. To that end, each
    /// PagedLOD and deferred ProxyNode in an object is given a copy of its database options, with a ReadFileCallback
    /// that reads as before. Answers do not depend on it.
    bool prepareTiles = true;
    /// Keeps World::encounters of the pairs that come within this distance. Without it, they cost nothing.
    std::optional<double> nearMiss = {};
};

/// Marks a surface as ground. Its gentle faces carry whatever is above them, and never make an impact. Its steeper
/// faces are struck. Contact events are not affected.
struct GroundOptions {
    double maxSlope = 30;      ///< In degrees, from 0 to under 90.
    osg::Vec3d up = {0, 0, 1}; ///< In the world. It may have any length but zero.
};

/// Options for some parts of an object. What is not given stays as the object has it.
struct PartOptions {
    /// A part's name or path, or those of a named node above it, which stands for all the parts below.
    std::string name = {};
    /// These take the place of the object's, for events and impacts. Queries still see the object's group.
    std::optional<std::uint32_t> group = {};
    std::optional<std::uint32_t> mask = {};
    std::optional<GroundOptions> ground = {};
};

struct ObjectOptions {
    /// If empty, the name of the object's node.
    std::string name = {};
    /// Two objects are tested against each other if each one's group shares a bit with the other's mask.
    std::uint32_t group = 1;
    std::uint32_t mask = ~0U;
    /// A step does not read its nodes, so it costs nothing a frame, and it is not tested against other static objects.
    /// World::refresh and World::setPose still move it, and it is read again when one of its tiles is paged in or out.
    bool isStatic = false;
    /// A step reads only its pose, not the transforms, switches and vertices below its node, unless one of its tiles
    /// has been paged in or out.
    bool rigid = false;
    /// Its motion from each step to the next is swept, so that it cannot pass through anything unseen.
    bool continuous = false;
    /// What lies wholly inside one of its closed parts touches it too.
    bool solid = false;
    /// Its contacts begin and end for each pair of parts, instead of once for the pair of objects.
    bool partEvents = false;
    /// The application's own index for the object, handed back with every hit.
    std::uint32_t attribute = 0;
    /// Which nodes count. It is fixed when the object is added.
    MeshOptions mesh = {};
    /// Makes all its parts ground.
    std::optional<GroundOptions> ground = {};
    /// Where several entries name one part, the later one wins.
    std::vector<PartOptions> parts = {};
    /// If given, each step keeps World::manifolds for whatever is within this distance of the object. Of a pair's two
    /// margins, the greater counts.
    std::optional<double> manifoldMargin = {};
};

/// Which objects a query sees.
struct QueryFilter {
    std::uint32_t mask = ~0U; ///< Those whose group shares a bit with this...
    ObjectId exclude = {};    ///< ...except this one: usually the object that asks.
};

/// One triangle of an object.
struct SurfaceRef {
    ObjectId object;
    std::uint32_t attribute = 0; ///< The object's.
    Part part;
    osg::observer_ptr<osg::Drawable> drawable;
    /// Its number in the drawable or, for an object added as a Mesh, in the mesh.
    std::uint32_t triangle = 0;
    /// Tells apart the copies of a drawable within the object, until the object's nodes change.
    std::uint32_t instance = 0;
};

/// One side of an event. It stays readable after the object has been removed.
struct EventSide : SurfaceRef {
    std::string name; ///< The object's.
};

struct ContactEvent {
    enum class Type { Begin, End };

    Type type = Type::Begin;
    /// The step's time or, where a continuous object begins a contact, the moment of impact before it.
    double time = 0;
    /// With a.object < b.object. An End repeats the sides, the point, the centre and the normal of its Begin.
    EventSide a;
    EventSide b;
    osg::Vec3d point;  ///< On both surfaces.
    osg::Vec3d centre; ///< The middle of what touches, where an impulse belongs.
    /// Unit length, from A toward B. Where the objects have run into each other, it is that of their first touch.
    /// Otherwise it is as in Contact.
    osg::Vec3d normal;
    double depth = 0;        ///< How far they have gone into each other along the normal; zero at a moment of impact.
    double closingSpeed = 0; ///< Along the normal, in lengths for each unit of time.
    /// One is inside the other, which is solid, and the surfaces do not meet. The point is on the inner one, the
    /// sides name parts only, and the normal is zero.
    bool inside = false;
};

/// A blow: a touch in a new place or direction, with a closing speed. The two objects may have been touching elsewhere.
struct ImpactEvent {
    double time = 0; ///< The moment of the touch, which is in the last step.
    /// With a.object < b.object.
    EventSide a;
    EventSide b;
    osg::Vec3d point;        ///< On both surfaces, where they were at that time.
    osg::Vec3d normal;       ///< Of the surfaces that meet. It has unit length, and points from A toward B.
    double closingSpeed = 0; ///< Along the normal, in lengths for each unit of time.
};

/// How close two objects have come. What one of them rests on does not count. The two times are those from 120 s before
/// the objects were near each other to 120 s after, and are zero if they met.
struct Encounter {
    /// With a.object < b.object.
    EventSide a;
    EventSide b;
    double clearance = 0; ///< The least at any step, or zero if they met, even between two steps.
    double time = 0;      ///< When they first had that clearance.
    osg::Vec3d pointA;
    osg::Vec3d pointB;
    /// The least time to collision (TTC): how soon they would have touched, had both gone on from a step without
    /// turning, at the velocities that they had in it. It is empty if they were never due to touch within 1,000 s.
    std::optional<double> timeToCollision = {};
    /// The post-encroachment time (PET): the least time from one leaving a place to the other reaching it, to within
    /// 0.01. It is empty if neither came to where the other had been in the 30 s before.
    std::optional<double> postEncroachmentTime = {};
};

struct WorldRayHit : RayHit {
    SurfaceRef surface;
};

struct WorldClosestPoints : ClosestPoints {
    SurfaceRef a;
    SurfaceRef b;
};

struct WorldContact : Contact {
    SurfaceRef a;
    SurfaceRef b;
};

struct WorldImpact : Impact {
    SurfaceRef a;
    SurfaceRef b;
};

struct PartPair {
    Part a;
    Part b;
};

/// What the last step did.
struct FrameStatistics {
    std::size_t objects = 0;
    std::size_t changedObjects = 0;
    std::size_t refittedDrawables = 0;
    std::size_t candidatePairs = 0; ///< That got a precise query.
    std::size_t touchingPairs = 0;
    double graphSeconds = 0; ///< Reading the scene graph, and refitting.
    double broadPhaseSeconds = 0;
    double narrowPhaseSeconds = 0; ///< Precise queries, and making the events.
    double totalSeconds = 0;
};

} // namespace osgcollide
