#pragma once

#include "core/contact/ContactShape.h"

namespace osgcollide::planning {

/// The lines along which a shape is likeliest to slide, as unit vectors in its own coordinates, likeliest first: the
/// axes of its cylinders, the normals of its flats, and the edges between those flats.
std::vector<core::Vec3> slidingAxesOf(const core::ContactShape& shape);

} // namespace osgcollide::planning
