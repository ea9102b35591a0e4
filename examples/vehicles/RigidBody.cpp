#include "examples/vehicles/RigidBody.h"

#include <algorithm>

namespace vehicles {

osg::Vec2d RigidBody::velocityAt(const osg::Vec2d& point) const {
    return velocity + leftOf(point - position) * spin;
}

double RigidBody::yieldAt(const osg::Vec2d& point, const osg::Vec2d& direction) const {
    const double arm = leftOf(point - position) * direction;
    return 1 / attributes.mass + arm * arm / attributes.inertia;
}

void RigidBody::push(const osg::Vec2d& point, const osg::Vec2d& impulse) {
    velocity += impulse / attributes.mass;
    spin += leftOf(point - position) * impulse / attributes.inertia;
}

RigidBody RigidBody::after(double time) const {
    return {attributes, position + velocity * time, heading + spin * time, velocity, spin};
}

double collide(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal, bool bounce) {
    const auto closingAlong = [&](const osg::Vec2d& direction) {
        return (a.velocityAt(point) - b.velocityAt(point)) * direction;
    };
    const auto stoppingImpulse = [&](const osg::Vec2d& direction) {
        return closingAlong(direction) / (a.yieldAt(point, direction) + b.yieldAt(point, direction));
    };
    const auto exchange = [&](const osg::Vec2d& impulse) {
        a.push(point, -impulse);
        b.push(point, impulse);
    };
    const double closing = closingAlong(normal);
    if (closing <= 0) return 0;

    // Each of the three exchanges on its own loses energy, which friction and restitution solved together may not.
    const double restitution = bounce ? std::min(a.attributes.restitution, b.attributes.restitution) : 0;
    const double pressure = (1 + restitution) * stoppingImpulse(normal);
    const double grip = std::sqrt(a.attributes.friction * b.attributes.friction) * pressure;
    exchange(normal * pressure);
    exchange(leftOf(normal) * std::clamp(stoppingImpulse(leftOf(normal)), -grip, grip));
    exchange(normal * std::max(stoppingImpulse(normal), 0.0));
    return closing;
}

} // namespace vehicles
