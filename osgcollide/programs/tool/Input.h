#pragma once

#include "osgcollide/programs/tool/Commands.h"

#include <osgcollide/osgcollide.h>

namespace osgcollide::tool {

/// As parsePose, with `flag` at the head of its Error.
osg::Matrixd poseOf(const std::string& text, const std::string& flag);

/// With the ranges read from their text.
PlayOptions optionsOf(const PlayRequest& request);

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
std::pair<Mesh, osg::Matrixd> loadMesh(const std::string& file, TreeLayout tree, const AnalysisMonitor& monitor);

} // namespace osgcollide::tool
