#pragma once

#include "core/scene/PlacedBody.h"
#include "osgcollide/World.h"

namespace osgcollide {

/// What the world's queries would call this triangle of a body in its scene.
SurfaceRef surfaceOf(const World& world, core::BodyId body, const core::Feature& feature);

} // namespace osgcollide
