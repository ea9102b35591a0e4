#pragma once

#include <osg/Node>

#include <optional>

namespace osgcollide {

enum class UpAxis { X, Y, Z };

/// What a format's reader gives back. A value is empty unless the file or its format states it.
struct ImportedModel {
    osg::ref_ptr<osg::Node> node;
    /// The up axis of the file's own coordinates. The readers of COLLADA and VRML turn `node` to z up.
    std::optional<UpAxis> up = {};
    /// The length in metres of one unit of `node`.
    std::optional<double> metresPerUnit = {};
    /// The farthest that a triangle may lie from the curved surface that it stands for, in the units of `node`.
    std::optional<double> chordError = {};
};

} // namespace osgcollide
