#pragma once

#include "osgcollide/bullet/Members.h"

#include <functional>
#include <map>

namespace osgcollide::bullet {

struct Velocity {
    btVector3 linear{0, 0, 0};
    btVector3 angular{0, 0, 0};

    static Velocity of(const btCollisionObject& object);
};

struct BodyState {
    btTransform transform;
    Velocity velocity;
};

/// The velocities of two bodies.
using Velocities = std::array<Velocity, 2>;

/// For arms from the bodies' centres, and a normal from the first toward the second.
inline btScalar closingSpeedOf(const Velocities& of, const btVector3& armA, const btVector3& armB,
                               const btVector3& normal) {
    return (of[0].linear + of[0].angular.cross(armA) - of[1].linear - of[1].angular.cross(armB)).dot(normal);
}

/// Sums the solver's impulses into blows.
///
/// A touch that lies within a step slows the bodies so that they just meet at its end, and the next step stops them.
/// The two halves make one blow, which is open in between.
class Blows {
public:
    using Bodies = std::pair<const btCollisionObject*, const btCollisionObject*>;
    /// Names the two sides of a point of a manifold.
    using Namer = std::function<void(int point, BulletImpact& impact)>;

    explicit Blows(double leastSpeed) : _leastSpeed(leastSpeed) {}

    /// The velocities before the blow, if the pair has one that is open.
    const Velocities* open(const Bodies& bodies) const;
    /// After the solver, with the states of the two bodies before it.
    void add(const btPersistentManifold& manifold, const std::array<const BodyState*, 2>& states, double time,
             const Namer& name);
    void endStep();
    void forget(const btCollisionObject& object);

    std::vector<BulletImpact>& finished() { return _finished; }

private:
    struct Blow {
        BulletImpact impact;
        Velocities before;
        double strongest = 0; ///< The impulse at the point that names it.
        bool goesOn = false;
        bool isOld = false;
        std::uint64_t serial = 0;
    };

    double _leastSpeed;
    std::uint64_t _serials = 0;
    std::map<Bodies, Blow> _blows;
    std::vector<BulletImpact> _finished;
};

} // namespace osgcollide::bullet
