#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/PartTree.h"
#include "osgcollide/files/formats/ImportedModel.h"

namespace osgcollide {

/// What loading has found out about an object's model, so that a product need not find it out again.
struct SceneModel {
    ImportedModel imported;
    std::shared_ptr<const PartTree> parts = {}; ///< Null if they have not been looked for.
};

struct LoadedScene {
    Scene scene;
    /// One for each object, or none. They hold only while the scene's graph is as it was loaded.
    std::vector<SceneModel> models = {};
};

/// Reads a scene or an attribute file. Each XML file is parsed once, and each model is loaded and walked once.
LoadedScene loadSceneXml(const std::string& file, const LoadOptions& options);

} // namespace osgcollide
