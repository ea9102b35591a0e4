#pragma once

#include "osgcollide/Scene.h"

namespace osgcollide {

Scene loadSceneXml(const std::string& file, const LoadOptions& options);

} // namespace osgcollide
