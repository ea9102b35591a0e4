// What loading knows of a model's coordinates. It is kept in user values of the nodes, so that it stays with a model
// that is handed on, copied, or written in one of OSG's formats.
#pragma once

#include "osgcollide/Units.h"

#include <osg/Matrixd>

namespace osgcollide {

/// The rotation that makes z of this axis.
osg::Matrixd turnToZUp(UpAxis up);
/// In lower case.
const char* letterOf(UpAxis axis);

struct FileUnits {
    ModelUnits stated = {};    ///< Of the file's own coordinates.
    osg::Matrixd applied = {}; ///< How loading has turned and scaled those.

    /// It says nothing for a node that is not the root of a loaded model.
    static FileUnits of(const osg::Node& root);
    /// Leaves the node alone if there is nothing to say.
    void record(osg::Node& root) const;

    ModelUnits asLoaded() const;
    /// Takes the loaded model to z up and to metres, as far as `given` tells the axis and the unit of the file.
    osg::Matrixd conversionFrom(const ModelUnits& given) const;
};

/// The farthest that a part's triangles lie from the curved surface that they stand for, in the units of its vertices.
/// It is zero if that is not known.
double chordErrorOf(const osg::Node& part);
void setChordError(osg::Node& part, double error);

} // namespace osgcollide
