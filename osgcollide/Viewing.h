// Picking and culling through a world's octree.

#pragma once

#include <osgcollide/World.h>

#include <osg/Callback>
#include <osg/Camera>

namespace osgcollide {

/// The ray through a point of the camera's picture, where x and y run from -1 to 1, as in
/// osgGA::GUIEventAdapter::getXnormalized. World::castRay then gives the part under a click.
OSGCOLLIDE_API Ray rayThrough(const osg::Camera& camera, double x, double y);

/// A cull callback for a group whose children are the world's objects, which draws only those in the frustum without
/// visiting the others. A child that is no object, or that draws more than is collided, is left to OSG. Give each
/// group a callback of its own. It does not keep the world alive.
OSGCOLLIDE_API osg::ref_ptr<osg::Callback> createCullCallback(const World& world);

} // namespace osgcollide
