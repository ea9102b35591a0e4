#pragma once

#include "core/impact/Collider.h"

namespace osgcollide::core {

/// The planes that carry a body, each with its normal toward that body.
using Supports = std::vector<HalfSpace>;

/// Adds the planes in which `carrier` touches `body` at the start of their motions.
void addSupports(const Collider& body, const Collider& carrier, double tolerance, Supports& supports);

} // namespace osgcollide::core
