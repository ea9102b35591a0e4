#pragma once

#include "core/mesh/VertexSet.h"

#include <osg/Geometry>

#include <optional>

namespace osgcollide::graph {

/// The geometry that holds a drawable's arrays: itself, or the source of a skin that has not been updated yet.
osg::Geometry* geometryOf(osg::Drawable& drawable);

/// The vertex array or, failing that, vertex attribute 0. It may be null.
osg::Array* positionsOf(osg::Geometry& geometry);

/// Reads a geometry's positions, of 2, 3 or 4 components of any number type; nothing for an array of another kind.
std::optional<core::VertexSet> readPositions(const osg::Array& array, const osg::Geometry& geometry);

/// Whether the array can hold any point.
bool isWritable(const osg::Array& array);
core::Vec3 readPosition(const osg::Array& array, std::size_t index);
void writePosition(osg::Array& array, std::size_t index, const core::Vec3& position);

} // namespace osgcollide::graph
