#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/PartTree.h"

namespace osgcollide {

struct LoadedScene {
    Scene scene;
    /// The parts of each object, so that a product need not look for them again; or none. They hold only while the
    /// scene's graph is as it was loaded.
    std::vector<std::shared_ptr<const PartTree>> parts = {};
};

/// Reads a scene, an attribute file or a table of tracks. Each XML file is parsed once, and each model is loaded and
/// walked once.
LoadedScene loadSceneXml(const std::string& file, const LoadOptions& options);

} // namespace osgcollide
