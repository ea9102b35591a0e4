#pragma once

// Input is checked here, at the door, and turned into the core's types. `what` names it in the Error.

#include "core/geometry/Motion.h"
#include "core/geometry/Volume.h"
#include "core/reference/LayoutKind.h"
#include "nodevisitors/Omission.h"
#include "osgcollide/Error.h"
#include "osgcollide/PairQueries.h"
#include "osgcollide/Volume.h"

#include <string_view>

namespace osgcollide {

core::Affine checkedPose(const osg::Matrixd& pose, std::string_view what);
core::Vec3 checkedPoint(const osg::Vec3d& point, std::string_view what);
double checkedFinite(double value, std::string_view what);

/// Not negative and not NaN. It may be infinite.
double checkedLength(double length, std::string_view what);
/// Not negative, and finite.
double checkedSize(double size, std::string_view what);

void checkJoinable(const core::Affine& from, const core::Affine& to, std::string_view what);
core::LayoutKind checkedLayout(TreeLayout layout);
core::Volume checkedVolume(const Volume& volume);

std::string noTrianglesMessage(const osg::Node& node, const std::vector<graph::Skip>& skipped);

} // namespace osgcollide
