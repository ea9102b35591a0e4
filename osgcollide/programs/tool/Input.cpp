#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

#include <osg/Transform>
#include <osgDB/FileNameUtils>

namespace osgcollide::tool {

osg::Matrixd poseOf(const std::string& text, const std::string& flag) try {
    return parsePose(text);
} catch (const Error& error) {
    throw Error(flag + ": " + error.what());
}

PlayOptions optionsOf(const PlayRequest& request) {
    PlayOptions options = request.options;
    for (const std::string& text : request.ranges) {
        try {
            options.ranges.push_back(VariedRange::parse(text));
        } catch (const Error& error) {
            throw Error("--vary " + text + ": " + error.what());
        }
    }
    return options;
}

InputModel loadInput(const std::string& file) {
    const ReaderCrashReport report(file);
    if (osgDB::getLowerCaseFileExtension(file) != "xml") return {loadModel(file, {.textures = false})};

    const Scene scene = loadScene(file, {.textures = false});
    if (scene.objects.size() > 1) return {scene.root};
    const osg::NodePath& path = scene.objects.front().path;
    return {path.back(), scene.objects.front().options.mesh, osg::computeLocalToWorld({path.begin(), path.end() - 1})};
}

std::pair<Mesh, osg::Matrixd> loadMesh(const std::string& file, TreeLayout tree, const AnalysisMonitor& monitor) {
    auto placed = withModel(file, [&](InputModel model) {
        model.options.tree = tree;
        return std::pair(Mesh::fromNode(*model.node, model.options), model.placement);
    });
    warnOfSkipped(file, placed.first.skipped(), monitor);
    return placed;
}

} // namespace osgcollide::tool
