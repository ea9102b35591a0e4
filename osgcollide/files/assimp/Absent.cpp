// Stands in for this folder's other files in a build without Assimp.

#include "osgcollide/Error.h"
#include "osgcollide/files/AssimpModel.h"
#include "osgcollide/files/Formats.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {

osg::ref_ptr<osg::Node> readWithAssimp(const std::string& file, const LoadOptions& /*options*/) {
    throw Error(adviceOn(osgDB::getLowerCaseFileExtension(file)));
}

} // namespace osgcollide
