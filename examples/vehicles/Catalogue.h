#pragma once

#include <osg/Vec3d>

#include <string>
#include <vector>

namespace vehicles {

enum class Kind { Car, Truck, Barrier, Crate };

/// A pair of wheels, which are the parts `wheels/NAME_left` and `wheels/NAME_right`.
struct Axle {
    std::string name;
    bool steers;
};

/// A part that comes off.
struct Fitting {
    std::string path;
    double mass;         ///< kg.
    double tearingSpeed; ///< The closing speed, in m/s, of a blow on it or beside it.
};

/// What the simulation knows of a kind of thing. Models have x to the right, y ahead and z up, in metres.
struct Specification {
    std::string name;
    double mass = 0;         ///< kg; 0 for what is fixed.
    osg::Vec3d centre = {};  ///< Of mass.
    osg::Vec3d inertia = {}; ///< kg m^2: in pitch, roll and yaw.
    double restitution = 0;  ///< Bullet multiplies those of two bodies, and their frictions too.
    double friction = 0;
    double track = 0;
    double wheelbase = 0;
    std::vector<Axle> axles = {};
    std::vector<Fitting> fittings = {};
};

const Specification& specificationOf(Kind kind);

/// The force in newtons that crushes a surface with this finish. It is infinite for what does not dent.
double crushForceOf(const std::string& finish);

} // namespace vehicles
