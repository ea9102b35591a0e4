#pragma once

#include "osgcollide/Overlay.h"
#include "osgcollide/overlay/Foresight.h"

namespace osgcollide::overlay {

/// As viewableScene. It has a timeline unless `foresight` is null.
osg::ref_ptr<osg::Node> sceneWithOverlay(const Scene& scene, std::unique_ptr<Foresight> foresight);

} // namespace osgcollide::overlay
