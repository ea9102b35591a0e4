#pragma once

#include "osgcollide/bullet/Convert.h"
#include "osgcollide/bullet/Shapes.h"

#include <unordered_map>

namespace osgcollide::bullet {

/// A point of contact, as one of its two bodies has it.
struct Lift {
    osg::Vec3d normal;
    double separation;
};

/// A Bullet object that is also an object of the World.
struct Member {
    ObjectId id;              ///< Null for one of Bullet's own that has no concave shape.
    std::uint64_t serial = 0; ///< In the order of adding.
    btCollisionObject* object = nullptr;
    osg::Matrixd ownToBody; ///< From the coordinates of the World's object to the body's frame.
    double radius = 0;      ///< About the origin of that frame.

    // These are null for one of Bullet's own.
    osg::ref_ptr<osg::Node> node;
    std::unique_ptr<NodeShape> shape;
    std::unique_ptr<btRigidBody> body;

    bool hasMoved = false; ///< Since its pose was last written to its node.

    // The step that is being made.
    Frame start;
    Frame end;
    bool endHasChanged = false;  ///< Since it was last swept.
    bool isHeldBack = false;     ///< `end` is short of where its velocity leads.
    std::vector<Lift> onScenery; ///< Its points of contact with all static bodies, with the normals toward it.

    bool isDynamic() const { return !object->isStaticOrKinematicObject(); }
    osg::Matrixd poseAt(const Frame& frame) const { return ownToBody * frame.matrix(); }
};

/// Ties nodes, the World's objects and Bullet's bodies together.
class Members {
public:
    enum class Kind { Dynamic, Kinematic, Static };

    Members(World& world, double margin) : _world(&world), _margin(margin) {}

    World& world() const { return *_world; }

    /// The caller adds the body to Bullet's world. It changes nothing if it throws.
    btRigidBody& add(osg::Node& node, Kind kind, const MassOptions& mass, ObjectOptions options);
    /// Null unless it takes part with triangles. One of Bullet's own is taken in when it is first asked for.
    Member* find(btCollisionObject& object);
    /// The same, but it takes nothing in.
    const Member* known(const btCollisionObject& object) const;
    /// These throw for a body that `add` has not made.
    Member& own(const btCollisionObject& body);
    void refresh(Member& member);
    /// It may be asked of any object.
    void erase(const btCollisionObject& object);

    template <class Visit>
    void forEach(const Visit& visit) {
        for (auto& [object, member] : _members) {
            if (member.id) visit(member);
        }
    }

    /// Before a step's collisions.
    void readStarts();
    /// Gives each kinematic body the velocity that takes it to its node in this time.
    void steerKinematic(btScalar duration);
    void writePoses();

private:
    void readShape(Member& member) const;

    osg::ref_ptr<World> _world;
    double _margin;
    std::uint64_t _serials = 0;
    std::unordered_map<const btCollisionObject*, Member> _members;
};

} // namespace osgcollide::bullet
