#pragma once

#include "osgcollide/Scene.h"

namespace osgcollide {

inline void noteFile(const LoadOptions& options, const std::string& file) {
    if (options.onFile) options.onFile(file);
}

/// Which axis a file has as up.
enum class UpAxis { AsLoaded, Y, Z };

class XmlElement;

/// From its attribute `up`.
UpAxis upAxisOf(const XmlElement& element);
osg::Matrixd turnToZUp(UpAxis up);

struct LoadedModel {
    osg::ref_ptr<osg::Node> node;
    osg::Matrixd toZUp; ///< What is left to do, after whatever the loader did.
};

LoadedModel loadModel(const std::string& file, UpAxis up, const LoadOptions& options);

} // namespace osgcollide
