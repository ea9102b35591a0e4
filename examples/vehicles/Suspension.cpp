#include "Suspension.h"

#include "Bodywork.h"

#include <osg/ComputeBoundsVisitor>

namespace vehicles {
namespace {

constexpr double kGravity = 9.81;
constexpr double kSpringLength = 0.3;
constexpr double kBounceRate = 10.7; ///< Radians a second, which is 1.7 Hz.
constexpr double kGrip = 0.9;

} // namespace

Suspension::Suspension(const Specification& specification, osg::Node& model, btRigidBody& body,
                       const osgcollide::World& world, std::uint32_t groundMask)
    : _specification(specification), _world(world), _groundMask(groundMask), _vehicle({}, &body, this),
      _sag(kGravity / (kBounceRate * kBounceRate)) {
    // Bullet's springs and dampers are for each kilogram of the body.
    const double wheelCount = 2.0 * static_cast<double>(specification.axles.size());
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = static_cast<btScalar>(kBounceRate * kBounceRate / wheelCount);
    tuning.m_suspensionCompression = static_cast<btScalar>(0.7 * kBounceRate / wheelCount);
    tuning.m_suspensionDamping = static_cast<btScalar>(1.0 * kBounceRate / wheelCount);
    tuning.m_maxSuspensionTravelCm = static_cast<btScalar>(100 * kSpringLength);
    tuning.m_maxSuspensionForce = static_cast<btScalar>(specification.mass * kGravity);
    tuning.m_frictionSlip = static_cast<btScalar>(kGrip);
    _vehicle.setCoordinateSystem(0, 2, 1);

    for (const Axle& axle : specification.axles) {
        for (const char* side : {"_left", "_right"}) {
            const osg::ref_ptr<osg::Node> part = &partOf(model, "wheels/" + axle.name + side);
            osg::ComputeBoundsVisitor bounds;
            part->accept(bounds);
            const Wheel& wheel =
                _wheels.emplace_back(Wheel{new osg::MatrixTransform, bounds.getBoundingBox().center()});
            part->getParent(0)->replaceChild(part, wheel.node);
            wheel.node->addChild(part);
            const osg::Vec3d mount = wheel.hub + osg::Vec3d(0, 0, kSpringLength - _sag) - specification.centre;
            btWheelInfo& info =
                _vehicle.addWheel(toBullet(mount), {0, 0, -1}, {1, 0, 0}, static_cast<btScalar>(kSpringLength),
                                  static_cast<btScalar>(wheel.hub.z()), tuning, axle.steers);
            info.m_rollInfluence = 1; // the tyres push at the ground, so a high vehicle can tip
            info.m_raycastInfo.m_suspensionLength = static_cast<btScalar>(kSpringLength - _sag);
        }
    }
}

void* Suspension::castRay(const btVector3& from, const btVector3& to, btVehicleRaycasterResult& result) {
    const osgcollide::Ray ray = osgcollide::Ray::between(toOsg(from), toOsg(to));
    const std::optional<osgcollide::WorldRayHit> hit = _world.castRay(ray, {_groundMask});
    // A vehicle on its side does not stand on its springs.
    if (!hit || hit->normal * ray.direction > -0.35 * ray.length) return nullptr;
    result.m_hitPointInWorld = toBullet(hit->point);
    result.m_hitNormalInWorld = toBullet(hit->normal);
    result.m_distFraction = static_cast<btScalar>(hit->distance / ray.length);
    return this;
}

void Suspension::press(const Pedals& pedals, double stepDuration) {
    constexpr double kAcceleration = 4.5;
    constexpr double kBraking = 0.75 * kGravity;
    constexpr double kRolling = 0.015 * kGravity;
    constexpr double kLock = 0.55; // radians
    btRigidBody& body = *_vehicle.getRigidBody();
    if (pedals.throttle != 0) body.activate();
    const double share = _specification.mass / _vehicle.getNumWheels();
    const double angle = kLock * pedals.steering / (1 + body.getLinearVelocity().length() / 12);
    for (int wheel = 0; wheel < _vehicle.getNumWheels(); ++wheel) {
        if (_vehicle.getWheelInfo(wheel).m_bIsFrontWheel)
            _vehicle.setSteeringValue(static_cast<btScalar>(angle), wheel);
        _vehicle.applyEngineForce(static_cast<btScalar>(pedals.brake ? 0 : share * kAcceleration * pedals.throttle),
                                  wheel);
        _vehicle.setBrake(static_cast<btScalar>(share * (pedals.brake ? kBraking : kRolling) * stepDuration), wheel);
    }
}

void Suspension::updateAction(btCollisionWorld* /*world*/, btScalar stepDuration) {
    if (_vehicle.getRigidBody()->isActive()) _vehicle.updateVehicle(stepDuration);
}

void Suspension::placeWheels() {
    for (std::size_t index = 0; index < _wheels.size(); ++index) {
        const btWheelInfo& info = _vehicle.getWheelInfo(static_cast<int>(index));
        const osg::Vec3d& hub = _wheels[index].hub;
        const double rise = kSpringLength - _sag - info.m_raycastInfo.m_suspensionLength;
        _wheels[index].node->setMatrix(
            osg::Matrixd::translate(-hub) * osg::Matrixd::rotate(-info.m_rotation, osg::X_AXIS) *
            osg::Matrixd::rotate(info.m_steering, osg::Z_AXIS) * osg::Matrixd::translate(hub + osg::Vec3d(0, 0, rise)));
    }
}

} // namespace vehicles
