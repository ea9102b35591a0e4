#pragma once

#include <osg/Vec2d>
#include <osg/Vec3d>

#include <string>
#include <vector>

namespace vehicles {

enum class Kind { Car, Truck, Barrier };

struct Start {
    Kind kind;
    osg::Vec2d position;
    double heading; ///< Degrees.
    double speed;   ///< km/h.
};

struct Scenario {
    std::string name;
    std::vector<Start> starts; ///< The first can be driven.
    double duration = 0;       ///< Seconds, by which all has come to rest.
    osg::Vec3d eye = {};
    osg::Vec3d lookAt = {};
};

const std::vector<Scenario>& scenarios();

} // namespace vehicles
