#pragma once

#include <osg/Vec2d>

#include <limits>

namespace vehicles {

/// What the simulation knows of a kind of object. The world hands back its index with every hit.
struct Attributes {
    double mass;    ///< kg; infinite for what is fixed.
    double inertia; ///< kg m^2, about the vertical.
    double restitution;
    double friction;
    double softness; ///< Depth of a dent, in metres, for each m/s of closing speed.
};

/// A body that moves in plan: the terrain gives it its height, pitch and roll. Its origin is its centre of mass.
struct RigidBody {
    Attributes attributes;
    osg::Vec2d position;
    double heading = 0; ///< Radians, to the left from +y.
    osg::Vec2d velocity;
    double spin = 0;

    bool isFixed() const { return attributes.mass == std::numeric_limits<double>::infinity(); }
    osg::Vec2d forward() const { return {-std::sin(heading), std::cos(heading)}; }

    /// For directions and offsets.
    osg::Vec2d toWorld(const osg::Vec2d& own) const;
    osg::Vec2d toOwn(const osg::Vec2d& world) const;
    osg::Vec2d velocityAt(const osg::Vec2d& point) const;
    /// The speed that `point` gains along the unit `direction` from a unit impulse there.
    double yieldAt(const osg::Vec2d& point, const osg::Vec2d& direction) const;
    void push(const osg::Vec2d& point, const osg::Vec2d& impulse);
    RigidBody after(double time) const;
};

inline osg::Vec2d leftOf(const osg::Vec2d& direction) {
    return {-direction.y(), direction.x()};
}

// These give two bodies equal and opposite impulses at `point`, with `normal` from A to B. They conserve momentum and
// add no energy.

/// They bounce, unless they are not closing.
void collide(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal);
/// They are left closing no faster than `allowedSpeed`. Returns by how much they were.
double slow(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal, double allowedSpeed);

inline double closingSpeed(const RigidBody& a, const RigidBody& b, const osg::Vec2d& point,
                           const osg::Vec2d& direction) {
    return (a.velocityAt(point) - b.velocityAt(point)) * direction;
}

} // namespace vehicles
