#pragma once

#include "Simulation.h"

namespace vehicles {

/// Plays scenarios until the window is closed. `scenario` is an index into scenarios(), and follows the Tab key.
void showWindow(Simulation& simulation, std::size_t& scenario);

} // namespace vehicles
