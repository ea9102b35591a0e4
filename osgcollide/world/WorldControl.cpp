#include "osgcollide/world/WorldControl.h"

#include "osgcollide/world/WorldState.h"

namespace osgcollide {

void forgetContacts(World& world) {
    Access::WorldState& state = Access::state(world);
    state.stepper.forgetContacts(state.objects);
}

} // namespace osgcollide
