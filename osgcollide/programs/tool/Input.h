#pragma once

#include "osgcollide/programs/tool/Commands.h"

#include <osgcollide/osgcollide.h>

namespace osgcollide::tool {

/// As parsePose, with `flag` at the head of its Error.
osg::Matrixd poseOf(const std::string& text, const std::string& flag);

/// With the ranges read from their text.
PlayOptions optionsOf(const PlayRequest& request);
/// The clearance at which --fail-on fails, if it is given.
std::optional<double> failingClearanceOf(const PlayRequest& request);

struct InputModel {
    osg::ref_ptr<osg::Node> node;
    MeshOptions options;
    osg::Matrixd placement;
    ModelUnits units; ///< Of the placed model.
};

/// A model without its textures, or the one that an attribute file names, as that file has it.
InputModel loadInput(const std::string& file, LoadOptions options);

/// Gives what `use` makes of the model. An Error from that gets the file's name.
template <class Use>
auto withModel(const std::string& file, const LoadOptions& options, const Use& use) {
    const InputModel model = loadInput(file, options);
    try {
        return use(model);
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
}

struct InputMesh {
    Mesh mesh;
    osg::Matrixd placement; ///< That its file gives it.
    ModelUnits units;
};

/// Warns of what is left out of either, and if their units or axes differ.
std::array<InputMesh, 2> loadMeshes(const std::string& fileA, const std::string& fileB, TreeLayout tree,
                                    const Context& context);

} // namespace osgcollide::tool
