#pragma once

#include "osgcollide/Overlay.h"
#include "osgcollide/overlay/Controls.h"
#include "osgcollide/overlay/Hud.h"

namespace osgcollide::overlay {

/// What a replay shares with the overlay beside it.
struct Inside {
    static Controls& controlsOf(Overlay& overlay);
    static Hud& hudOf(Overlay& overlay);
};

} // namespace osgcollide::overlay
