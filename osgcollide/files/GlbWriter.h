#pragma once

#include <osg/Node>

#include <string>

namespace osgcollide {

/// The bytes of a GLB file with the triangles that collide, and their nodes, names, instances, colours and paths. The
/// coordinates stay as they are. The asset's extras give their unit and their up axis, in place of glTF's own.
std::string glbOf(osg::Node& model);

} // namespace osgcollide
