// The unit of length and the up axis that a file states. Loading applies neither unless it is asked to.

#pragma once

#include <osgcollide/Export.h>

#include <osg/Node>

#include <optional>
#include <string>
#include <vector>

namespace osgcollide {

enum class UpAxis { X, Y, Z };

/// A value is empty if neither the file nor its format states it.
struct ModelUnits {
    std::optional<double> metresPerUnit = {};
    std::optional<UpAxis> up = {};
};

/// Those of the coordinates of a model that loadModel has returned, after whatever loading did to turn or scale it.
OSGCOLLIDE_API ModelUnits unitsOf(const osg::Node& model);

/// A warning for the unit and one for the axis, where both models state it and they differ.
OSGCOLLIDE_API std::vector<std::string> unitMismatches(const std::string& nameA, const ModelUnits& a,
                                                       const std::string& nameB, const ModelUnits& b);

} // namespace osgcollide
