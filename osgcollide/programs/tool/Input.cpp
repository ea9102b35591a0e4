#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/detail/ForPrograms.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

#include <osg/Transform>
#include <osgDB/FileNameUtils>

#include <charconv>

namespace osgcollide::tool {

osg::Matrixd poseOf(const std::string& text, const std::string& flag) try {
    return parsePose(text);
} catch (const Error& error) {
    throw Error(flag + ": " + error.what());
}

std::optional<double> failingClearanceOf(const PlayRequest& request) {
    if (!request.failOn) return std::nullopt;
    const std::string text = osgDB::convertToLowerCase(*request.failOn);
    const std::optional<double>& nearMiss = request.options.nearMiss;
    if (text == "clearance" && nearMiss) return nearMiss;
    constexpr std::string_view kStart = "clearance=";
    const char* const end = text.data() + text.size();
    double clearance = -1;
    if (!text.starts_with(kStart) || std::from_chars(text.data() + kStart.size(), end, clearance).ptr != end ||
        !(clearance >= 0) || std::isinf(clearance))
        throw Error("--fail-on takes clearance=D, such as clearance=0.5, or clearance alone with --near-miss D; not '" +
                    *request.failOn + "'");
    if (clearance > nearMiss.value_or(clearance))
        throw Error("--fail-on " + *request.failOn + " is more than --near-miss, so it would miss encounters");
    return clearance;
}

PlayOptions optionsOf(const PlayRequest& request) {
    PlayOptions options = request.options;
    options.rate = request.rate.value_or(options.rate);
    options.useSceneRate = !request.rate;
    if (!options.nearMiss) options.nearMiss = failingClearanceOf(request);
    for (const std::string& text : request.ranges) {
        try {
            options.ranges.push_back(VariedRange::parse(text));
        } catch (const Error& error) {
            throw Error("--vary " + text + ": " + error.what());
        }
    }
    return options;
}

InputModel loadInput(const std::string& file, LoadOptions options) {
    const ReaderCrashReport report(file);
    options.textures = false;
    if (osgDB::getLowerCaseFileExtension(file) != "xml") {
        const osg::ref_ptr<osg::Node> model = loadModel(file, options);
        return {model, {}, {}, unitsOf(*model)};
    }
    const Scene scene = loadScene(file, options);
    if (scene.objects.size() > 1) return {scene.root, {}, {}, scene.units};
    const osg::NodePath& path = scene.objects.front().path;
    return {path.back(), scene.objects.front().options.mesh, osg::computeLocalToWorld({path.begin(), path.end() - 1}),
            scene.units};
}

std::array<InputMesh, 2> loadMeshes(const std::string& fileA, const std::string& fileB, TreeLayout tree,
                                    const Context& context) {
    const auto load = [&](const std::string& file) {
        InputMesh input = withModel(file, context.loading, [&](InputModel model) {
            model.options.tree = tree;
            return InputMesh{Mesh::fromNode(*model.node, model.options), model.placement, model.units};
        });
        warnOfSkipped(file, input.mesh.skipped(), context.monitor);
        return input;
    };
    std::array meshes{load(fileA), load(fileB)};
    for (const std::string& warning : unitMismatches(fileA, meshes[0].units, fileB, meshes[1].units))
        context.monitor.onWarning(warning);
    return meshes;
}

} // namespace osgcollide::tool
