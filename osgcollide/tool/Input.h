#pragma once

#include <osgcollide/osgcollide.h>

namespace osgcollide::tool {

/// From "x,y,z" or "x,y,z,qx,qy,qz,qw". `flag` names it in the Error.
osg::Matrixd parsePose(const std::string& text, const std::string& flag);

/// Loads a model without its textures, and gives what `use` makes of it. An Error from that gets the file's name.
template <class Use>
auto withModel(const std::string& file, const Use& use) {
    const osg::ref_ptr<osg::Node> model = loadModel(file, {.textures = false});
    try {
        return use(*model);
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
}

} // namespace osgcollide::tool
