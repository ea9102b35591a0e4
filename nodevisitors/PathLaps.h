// An AnimationPath that loops jumps from its end back to its start, and nothing may be swept along that jump. These
// count such jumps, so that a change in the count tells of one. A path that ends where it starts makes none.
#pragma once

#include <osg/Node>

namespace osgcollide::graph {

/// Of the node's own update callbacks.
double lapsOf(const osg::Node& node);
/// Of all the nodes below it.
double lapsBelow(const osg::Node& node);

} // namespace osgcollide::graph
