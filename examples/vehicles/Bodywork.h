#pragma once

#include <osgcollide/World.h>

namespace vehicles {

/// A copy of a model with vertices of its own, so that it can be dented alone, and with its paint in a colour that
/// follows from `number`.
osg::ref_ptr<osg::Node> ownCopy(const osg::Node& model, std::size_t number);

/// A wooden box with its base at the origin.
osg::ref_ptr<osg::Node> makeCrate();

/// The node with this path of names below the model. Throws if there is none.
osg::Node& partOf(osg::Node& model, const std::string& path);

/// Pushes the bodywork around `point` in by `depth`, in the drawn geometry and in its trees.
void dent(osgcollide::World& world, osgcollide::ObjectId vehicle, const osg::Vec3d& point, const osg::Vec3d& inward,
          double depth);

} // namespace vehicles
