#include "Tyres.h"

#include <algorithm>

namespace vehicles {

void roll(RigidBody& vehicle, const Pedals& pedals, double wheelbase, double time) {
    constexpr double kGrip = 0.75 * 9.81; // m/s^2
    constexpr double kEngine = 5;
    constexpr double kLock = 0.5; // radians
    const osg::Vec2d forward = vehicle.forward();
    const double axleGrip = kGrip * vehicle.attributes.mass / 2 * time;
    vehicle.velocity += forward * (kEngine * pedals.throttle * time);
    for (const double end : {0.5, -0.5}) {
        const osg::Vec2d axle = vehicle.position + forward * (end * wheelbase);
        const double angle = end > 0 ? kLock * pedals.steering / (1 + vehicle.velocity.length() / 12) : 0;
        // A rolling wheel resists sideways, and a locked one whichever way it slides.
        osg::Vec2d resisted =
            pedals.brake ? vehicle.velocityAt(axle) : leftOf(forward) * std::cos(angle) - forward * std::sin(angle);
        if (resisted.normalize() == 0) continue;
        const double stopping = vehicle.velocityAt(axle) * resisted / vehicle.yieldAt(axle, resisted);
        vehicle.push(axle, resisted * -std::clamp(stopping, -axleGrip, axleGrip));
    }

    // Locked wheels hold what is all but still, and a vehicle that stands costs the world nothing.
    if (pedals.brake && vehicle.velocity.length() + std::abs(vehicle.spin) * wheelbase < kGrip * time / 2) {
        vehicle.velocity = {};
        vehicle.spin = 0;
    }
}

} // namespace vehicles
