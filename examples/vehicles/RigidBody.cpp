#include "RigidBody.h"

#include <algorithm>

namespace vehicles {

namespace {

/// Takes `speed` off the closing speed, with the friction that goes with that.
void repel(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal, double speed) {
    const auto impulseFor = [&](const osg::Vec2d& direction, double change) {
        return change / (a.yieldAt(point, direction) + b.yieldAt(point, direction));
    };
    const auto exchange = [&](const osg::Vec2d& impulse) {
        a.push(point, -impulse);
        b.push(point, impulse);
    };

    // Each exchange on its own loses energy, which friction and restitution solved together may not.
    const double pressure = impulseFor(normal, speed);
    exchange(normal * pressure);
    const double grip = std::sqrt(a.attributes.friction * b.attributes.friction) * pressure;
    const osg::Vec2d along = leftOf(normal);
    exchange(along * std::clamp(impulseFor(along, closingSpeed(a, b, point, along)), -grip, grip));
}

} // namespace

osg::Vec2d RigidBody::toWorld(const osg::Vec2d& own) const {
    const osg::Vec2d ahead = forward();
    return ahead * own.y() - leftOf(ahead) * own.x();
}

osg::Vec2d RigidBody::toOwn(const osg::Vec2d& world) const {
    const osg::Vec2d ahead = forward();
    return {-(world * leftOf(ahead)), world * ahead};
}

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

void collide(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal) {
    const double closing = closingSpeed(a, b, point, normal);
    if (closing <= 0) return;
    repel(a, b, point, normal, (1 + std::min(a.attributes.restitution, b.attributes.restitution)) * closing);
    slow(a, b, point, normal, 0);
}

double slow(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal, double allowedSpeed) {
    const double excess = closingSpeed(a, b, point, normal) - allowedSpeed;
    if (excess > 0) repel(a, b, point, normal, excess);
    return excess;
}

} // namespace vehicles
