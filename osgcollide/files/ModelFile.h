#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/GraphSize.h"

#include <osg/MatrixTransform>

namespace osgcollide {

class XmlElement;

/// What an element of a scene or of an attribute file says about loading a model. A value is empty if it says nothing.
struct ModelSettings {
    ModelUnits given = {};
    std::optional<bool> convert = {};
    std::optional<double> chordError = {};

    /// From the attributes `up`, `units`, `convert` and `chordError`.
    static ModelSettings of(const XmlElement& element);

    /// With each gap filled from `outer`.
    ModelSettings within(const ModelSettings& outer) const;
    /// The axis and the unit to convert from: those given, and with `convert`, those that the file states.
    ModelUnits unitsToApply(const FileUnits& file) const;
};

/// A value of the attribute `units`: the unit's name if it has one, or else its length in metres.
std::string unitsAttributeFor(double metresPerUnit);

struct LoadedModel {
    osg::ref_ptr<osg::Node> node;
    GraphSize size;
};

/// It does not convert the model: FileUnits tells how to. If the settings give the up axis, no reader that has the
/// choice turns it.
LoadedModel loadModel(const std::string& file, const ModelSettings& settings, LoadOptions options);

/// Puts a transform above a model's root, which takes its name and its chord error, so that all paths stay the same.
osg::ref_ptr<osg::MatrixTransform> withNewRoot(osg::Node& root, const osg::Matrixd& matrix);

} // namespace osgcollide
