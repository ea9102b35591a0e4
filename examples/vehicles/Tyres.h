#pragma once

#include "RigidBody.h"

namespace vehicles {

struct Pedals {
    double throttle = 0; ///< From -1, reverse, to 1.
    double steering = 0; ///< From -1, right, to 1.
    bool brake = false;
};

/// What the engine and the tyres of two axles do to a vehicle in `time` seconds.
void roll(RigidBody& vehicle, const Pedals& pedals, double wheelbase, double time);

} // namespace vehicles
