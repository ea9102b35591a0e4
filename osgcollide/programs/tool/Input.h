#pragma once

#include <osgcollide/osgcollide.h>

namespace osgcollide::tool {

/// Throws unless all of the word is a finite number.
double parseNumber(const std::string& word);

/// From "x,y,z" or "x,y,z,qx,qy,qz,qw". `flag` names it in the Error.
osg::Matrixd parsePose(const std::string& text, const std::string& flag);

/// Loads no textures, and lists the files that are read. It is for use while `files` lives.
LoadOptions listingInto(std::vector<std::string>& files);

struct InputModel {
    osg::ref_ptr<osg::Node> node;
    MeshOptions options;
    osg::Matrixd placement;
};

/// A model without its textures, or the one that an attribute file names, as that file has it.
InputModel loadInput(const std::string& file);

/// Gives what `use` makes of the model. An Error from that gets the file's name.
template <class Use>
auto withModel(const std::string& file, const Use& use) {
    const InputModel model = loadInput(file);
    try {
        return use(model);
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
}

/// With the placement that its file gives it. What is left out of it is warned of.
std::pair<Mesh, osg::Matrixd> loadMesh(const std::string& file, TreeLayout tree);

} // namespace osgcollide::tool
