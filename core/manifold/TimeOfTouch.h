#pragma once

#include "core/body/MovingBody.h"
#include "core/manifold/NearTriangles.h"

#include <optional>

namespace osgcollide::core {

/// The time of timeOfImpact, for the wanted parts of two bodies whose pieces are all fixed to them.
///
/// It suits a solver's sweeps, in which surfaces slide close by and seldom meet. The margin walk first tries to prove
/// two pieces clear along the bodies' whole chord, which costs far less than looking for their earliest touch.
std::optional<double> timeOfTouch(const MovingBody& a, const MovingBody& b, double tolerance, PartsFilter wanted);

} // namespace osgcollide::core
