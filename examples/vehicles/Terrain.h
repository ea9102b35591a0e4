#pragma once

#include <osg/Node>

namespace vehicles {

/// Rolling grass, 300 m square, with two roads that cross at the origin.
osg::ref_ptr<osg::Node> makeTerrain();

} // namespace vehicles
