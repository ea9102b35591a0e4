#pragma once

#include <osg/Node>

#include <string>

namespace osgcollide {

/// The file that saveModel writes for an extension, which is in lower case.
std::string modelBytesOf(const osg::Node& model, const std::string& extension);

} // namespace osgcollide
