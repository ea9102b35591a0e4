#pragma once

// The bridge to the Bullet physics engine. It is optional: link to the CMake target osgcollide::bullet.

#include <osgcollide/World.h>

#include <btBulletDynamicsCommon.h>
#include <osg/Transform>

namespace osgcollide {

/// Lengths and speeds are in the scene's units. The defaults suit metres, and bodies from a hand's size to a truck's.
struct BulletOptions {
    /// Faces within this distance of each other are given to the solver. What moves farther in a step is swept.
    double margin = 0.005;
    /// Bodies come to rest with up to this gap between them. It must be less than the margin.
    double skin = 0.0002;
    /// A contact that closes more slowly is no impact, and does not bounce.
    double leastImpactSpeed = 1;
    /// Bodies that are in each other are moved apart at up to this speed, which they do not keep.
    double partingSpeed = 0.5;
};

struct MassOptions {
    double mass = 1;
    /// In the node's own coordinates. By default, that of the shape: an even solid if the mesh is closed, and otherwise
    /// an even shell.
    std::optional<osg::Vec3d> centre = {};
    /// The moments of inertia about the centre, along the node's own axes. By default, those of the shape.
    std::optional<osg::Vec3d> inertia = {};
};

/// A blow that the solver has answered. Of a body with one of Bullet's own convex shapes, the side is empty.
struct BulletImpact : ImpactEvent {
    const btCollisionObject* bodyA = nullptr;
    const btCollisionObject* bodyB = nullptr;
    osg::Vec3d ownPointA; ///< The point in the own coordinates of A's node, where a dent belongs.
    osg::Vec3d ownPointB;
    osg::Vec3d impulse; ///< That B got, with friction. A got the opposite.
    double energy = 0;  ///< That the blow has taken from the bodies along the normal: what dents them.
};

/// A Bullet dynamics world in which nodes collide by their true triangles, and cannot pass through each other.
///
/// Each node also becomes an object of the World, whose groups, masks and ignored pairs apply. `stepSimulation` writes
/// the bodies' poses into the graph, and the World sees them at its next step. Everything else is Bullet's: gravity,
/// which is 9.81 down z to begin with, friction, constraints, vehicles, and bodies with Bullet's own shapes.
class OSGCOLLIDE_API BulletWorld : public btDiscreteDynamicsWorld {
public:
    explicit BulletWorld(World& world, const BulletOptions& options = {});
    /// The nodes stay where they are, and leave the World.
    ~BulletWorld() override;

    // The bodies belong to this world, and keep their nodes alive.

    /// For a MatrixTransform or a PositionAttitudeTransform. Throws if it is mirrored or sheared. The body's own frame
    /// is at its centre of mass, along its principal axes.
    btRigidBody& addDynamic(osg::Transform& node, const MassOptions& mass = {}, const ObjectOptions& options = {});
    /// The graph moves it, and it pushes the dynamic bodies. Throws if it is mirrored or sheared.
    btRigidBody& addKinematic(osg::Node& node, const ObjectOptions& options = {});
    /// The seams between static bodies catch nothing.
    btRigidBody& addStatic(osg::Node& node, const ObjectOptions& options = {});

    // These three throw for a body that none of the functions above has made.

    /// Deletes the body. Remove its constraints first.
    void remove(btRigidBody& body);
    /// Reads the node again, after you have moved it or changed its shape. The mass and the velocity stay as they are.
    void refresh(btRigidBody& body);
    ObjectId objectOf(const btCollisionObject& body) const;

    /// Of the last `stepSimulation`, by time. The solver answers a blow in the step of its touch and in the next, and
    /// it is listed after that. Times count from this world's first step.
    const std::vector<BulletImpact>& impacts() const;

    int stepSimulation(btScalar timeStep, int maxSubSteps = 1, btScalar fixedTimeStep = btScalar(1) / 60) override;
    void performDiscreteCollisionDetection() override;
    void removeCollisionObject(btCollisionObject* object) override;
    void removeRigidBody(btRigidBody* body) override;

    BulletWorld(const BulletWorld&) = delete;
    BulletWorld& operator=(const BulletWorld&) = delete;

protected:
    void saveKinematicState(btScalar timeStep) override;
    void solveConstraints(btContactSolverInfo& info) override;
    void integrateTransforms(btScalar timeStep) override;

private:
    struct OSGCOLLIDE_HIDDEN State;
    OSGCOLLIDE_HIDDEN explicit BulletWorld(std::unique_ptr<State> state);

    std::unique_ptr<State> _state;
};

} // namespace osgcollide
