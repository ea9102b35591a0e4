// What must be seen to before OSG draws a model from a file.

#pragma once

#include <osgcollide/World.h>

namespace osgcollide::overlay {

/// Throws if the object has indices out of range, which would crash a viewer. `what` names it.
void requireDrawable(const World& world, ObjectId object, const std::string& what);

/// OSG's own bounds and intersections read past the vertex array at a restart index, and its intersections crash on
/// arrays other than Vec3Array. This mends the bounds, and says whether intersections must be kept away.
bool mendBounds(osg::Node& node);

} // namespace osgcollide::overlay
