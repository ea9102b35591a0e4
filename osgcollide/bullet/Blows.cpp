#include "osgcollide/bullet/Blows.h"

#include <algorithm>
#include <limits>

namespace osgcollide::bullet {

Velocity Velocity::of(const btCollisionObject& object) {
    const btRigidBody* body = btRigidBody::upcast(&object);
    return body ? Velocity{body->getLinearVelocity(), body->getAngularVelocity()} : Velocity();
}

const Velocities* Blows::open(const Bodies& bodies) const {
    const auto blow = _blows.find(bodies);
    return blow == _blows.end() ? nullptr : &blow->second.before;
}

void Blows::add(const btPersistentManifold& manifold, const std::array<const BodyState*, 2>& states, double time,
                const Namer& name) {
    const Bodies bodies{manifold.getBody0(), manifold.getBody1()};
    const std::array starts{states[0]->transform.getOrigin(), states[1]->transform.getOrigin()};
    const Velocities before{states[0]->velocity, states[1]->velocity};
    const Velocities after{Velocity::of(*bodies.first), Velocity::of(*bodies.second)};
    const auto closing = [&](const btManifoldPoint& point, const Velocities& velocities) -> double {
        return closingSpeedOf(velocities, point.m_positionWorldOnA - starts[0], point.m_positionWorldOnB - starts[1],
                              -point.m_normalWorldOnB);
    };
    for (int index = 0; index < manifold.getNumContacts() && !_blows.contains(bodies); ++index) {
        const btManifoldPoint& point = manifold.getContactPoint(index);
        if (point.m_appliedImpulse <= 0 || closing(point, before) <= _leastSpeed) continue;
        Blow& blow = _blows[bodies];
        blow.before = before;
        blow.serial = ++_serials;
        blow.impact.bodyA = bodies.first;
        blow.impact.bodyB = bodies.second;
        blow.impact.time = std::numeric_limits<double>::infinity();
    }
    const auto found = _blows.find(bodies);
    if (found == _blows.end()) return;

    Blow& blow = found->second;
    for (int index = 0; index < manifold.getNumContacts(); ++index) {
        const btManifoldPoint& point = manifold.getContactPoint(index);
        if (point.m_appliedImpulse <= 0) continue;
        blow.impact.impulse -= toOsg(point.m_normalWorldOnB * point.m_appliedImpulse +
                                     point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                                     point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2);
        blow.impact.energy += point.m_appliedImpulse * (closing(point, before) + closing(point, after)) / 2;
        blow.goesOn = blow.goesOn || point.getDistance() > 0;
        // The first step has the time, the speed and the place of the touch.
        if (blow.isOld) continue;
        if (const double speed = closing(point, before); speed > _leastSpeed) {
            blow.impact.time = std::min(blow.impact.time, time + std::max<double>(point.getDistance(), 0) / speed);
            blow.impact.closingSpeed = std::max(blow.impact.closingSpeed, speed);
        }
        if (point.m_appliedImpulse <= blow.strongest) continue;
        blow.strongest = point.m_appliedImpulse;
        blow.impact.normal = toOsg(-point.m_normalWorldOnB);
        name(index, blow.impact);
    }
}

void Blows::endStep() {
    std::vector<const Blow*> ended;
    for (const auto& [bodies, blow] : _blows) {
        if (blow.isOld || !blow.goesOn) ended.push_back(&blow);
    }
    std::sort(ended.begin(), ended.end(), [](const Blow* p, const Blow* q) { return p->serial < q->serial; });
    for (const Blow* blow : ended) {
        _finished.push_back(blow->impact);
        _finished.back().energy = std::max(blow->impact.energy, 0.0);
    }
    std::erase_if(_blows, [](const auto& entry) { return entry.second.isOld || !entry.second.goesOn; });
    for (auto& [bodies, blow] : _blows) blow.isOld = true;
}

void Blows::forget(const btCollisionObject& object) {
    std::erase_if(_blows,
                  [&](const auto& entry) { return entry.first.first == &object || entry.first.second == &object; });
}

} // namespace osgcollide::bullet
