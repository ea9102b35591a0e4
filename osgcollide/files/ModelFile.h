#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/GraphSize.h"

namespace osgcollide {

class XmlElement;

/// Reads the element's attribute `up`.
std::optional<UpAxis> upAxisOf(const XmlElement& element);
/// The rotation that makes z of the up axis of a scene or an attribute file, which is y or z.
osg::Matrixd turnToZUp(std::optional<UpAxis> up);

struct LoadedModel {
    ImportedModel imported;
    GraphSize size;
    osg::Matrixd turn; ///< The rotation that the node still needs to have z up, after whatever its reader did.
};

/// `up` is the file's up axis as the user has given it. Without it, the model stays as its reader leaves it.
LoadedModel loadModel(const std::string& file, std::optional<UpAxis> up, const LoadOptions& options);

} // namespace osgcollide
