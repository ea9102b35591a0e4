#include "osgcollide/world/Surfaces.h"

#include "osgcollide/world/WorldState.h"

namespace osgcollide {

SurfaceRef surfaceOf(const World& world, core::BodyId body, const core::Feature& feature) {
    return Access::state(world).objects[body].surface(feature);
}

} // namespace osgcollide
