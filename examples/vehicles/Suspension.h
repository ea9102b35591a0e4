#pragma once

#include "Scenarios.h"

#include <osgcollide/Bullet.h>

#include <osg/MatrixTransform>

namespace vehicles {

/// Bullet's ray-cast vehicle, whose wheels feel for the ground with a World's rays and move in the graph.
class Suspension : public btActionInterface, private btVehicleRaycaster {
public:
    /// Puts a transform above each wheel of the model, which is in the body's node.
    Suspension(const Specification& specification, osg::Node& model, btRigidBody& body, const osgcollide::World& world,
               std::uint32_t groundMask);

    void press(const Pedals& pedals, double stepDuration);
    void placeWheels();

    void updateAction(btCollisionWorld* world, btScalar stepDuration) override;
    void debugDraw(btIDebugDraw* drawer) override { _vehicle.debugDraw(drawer); }

private:
    struct Wheel {
        osg::ref_ptr<osg::MatrixTransform> node;
        osg::Vec3d hub; ///< In the model.
    };

    void* castRay(const btVector3& from, const btVector3& to, btVehicleRaycasterResult& result) override;

    const Specification& _specification;
    const osgcollide::World& _world;
    std::uint32_t _groundMask;
    btRaycastVehicle _vehicle;
    std::vector<Wheel> _wheels;
    double _sag = 0; ///< Of each spring at rest.
};

inline btVector3 toBullet(const osg::Vec3d& vector) {
    return {static_cast<btScalar>(vector.x()), static_cast<btScalar>(vector.y()), static_cast<btScalar>(vector.z())};
}
inline osg::Vec3d toOsg(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

} // namespace vehicles
