#pragma once

#include "Catalogue.h"

#include <osg/Vec2d>

namespace vehicles {

struct Pedals {
    double throttle = 0; ///< From -1, in reverse, to 1.
    double steering = 0; ///< From -1, to the right, to 1.
    bool brake = false;
};

/// What a driver does from this time on, until the first impact.
struct Action {
    double time;
    Pedals pedals;
};

struct Start {
    Kind kind;
    osg::Vec2d position;
    double heading; ///< Degrees, to the left from +y.
    double speed;   ///< km/h.
    std::vector<Action> actions = {};
    std::vector<osg::Vec3d> crates = {}; ///< Where their bases are in the vehicle.
};

struct Scenario {
    std::string name;
    std::vector<Start> starts;              ///< The first can be driven.
    double duration = 0;                    ///< Seconds, by which all has come to rest.
    osg::Vec3d viewFrom = {};               ///< The direction in which the camera stands.
    std::vector<std::size_t> watched = {0}; ///< What the camera keeps in view before any impact.
};

const std::vector<Scenario>& scenarios();

} // namespace vehicles
