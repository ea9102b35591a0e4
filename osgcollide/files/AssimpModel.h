#pragma once

#include "osgcollide/Scene.h"

namespace osgcollide {

/// In the file's own axes and units, with its names, hierarchy and instances. Throws Error with the cause alone.
osg::ref_ptr<osg::Node> readWithAssimp(const std::string& file, const LoadOptions& options);

} // namespace osgcollide
