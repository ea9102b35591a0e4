// The commands that open the window.

#include "osgcollide/detail/ForPrograms.h"
#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/ReaderCrash.h"
#include "osgcollide/programs/window/Workplaces.h"

#include <osgDB/FileNameUtils>

#include <filesystem>
#include <set>

namespace osgcollide::tool {
namespace {

osg::ref_ptr<osg::Node> playable(Scene scene, const PlayRequest& request, const Context& context) {
    warnOfSkipped(request.scene, scene.skipped, context.monitor);
    varyScene(scene, optionsOf(request), request.trial, context.monitor);
    for (SceneObject& object : scene.objects) {
        object.options.continuous = object.options.continuous || request.options.continuous;
        object.options.mesh.tree = request.options.tree;
    }
    return viewableScene(scene, optionsOf(request));
}

/// The first of "pump-debrief.html", "pump-debrief-2.html" and so on that is not there yet.
std::string unusedName(const std::string& input, const std::string& suffix, const std::string& extension) {
    const std::string stem = osgDB::getStrippedName(input) + suffix;
    std::string name = stem + extension;
    for (int number = 2; std::filesystem::exists(name); ++number)
        name = stem + '-' + std::to_string(number) + extension;
    return name;
}

} // namespace

Outcome view(const ViewRequest& request, const Context& context) {
    const std::string& file = request.play.scene;
    if (isProcedureFile(file)) return train({file}, context);
    std::optional<Scene> scene;
    const auto loaded = [&]() -> Scene& {
        return scene ? *scene : scene.emplace(reportingCrashes(file, [&] { return loadScene(file, context.loading); }));
    };
    const auto inspect = [&] {
        return reportingCrashes(file, [&] {
            return Product::load(file, context.loading, {0, request.play.options.tree});
        });
    };
    const auto clashes = [&](Product& product) {
        return findClashes({file, [&](const LoadOptions& /*options*/) { return &product; }}, request.clashes,
                           {context.monitor});
    };

    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    // CAD files never move, and are too slow to load for finding that out.
    const std::set<std::string> cad{"step", "stp", "iges", "igs"};
    const bool reviews = cad.contains(extension) || !request.clashes.rules.empty() || !request.clashes.baseline.empty();
    const bool plays =
        !reviews && (request.play.options.continuous || request.play.options.nearMiss || !request.play.ranges.empty() ||
                     loaded().root->getNumChildrenRequiringUpdateTraversal() > 0 ||
                     (extension == "xml" && loaded().objects.size() > 1));
    window::showModel(osgDB::getSimpleFileName(file),
                      {[&] { return playable(loaded(), request.play, context); }, inspect, clashes}, plays);
    return {};
}

Outcome train(const TrainRequest& request, const Context& context) {
    std::vector<std::string> inputs;
    LoadOptions loading = context.loading;
    loading.onFile = [&](const std::string& file) { inputs.push_back(file); };
    Procedure procedure = reportingCrashes(request.procedure, [&] {
        if (isProcedureFile(request.procedure)) return loadProcedure(request.procedure, loading);
        return Procedure{request.procedure, Product::load(request.procedure, loading), loading.convert,
                         loading.chordError};
    });
    if (request.record) inputs.push_back(*request.record);
    if (request.report) static_cast<void>(OutputFile(*request.report, inputs));

    const std::string title = procedure.title.empty() ? osgDB::getSimpleFileName(request.procedure) : procedure.title;
    Lesson lesson(std::move(procedure), request.record.value_or(""));
    if (request.mode && lesson.status().mode != *request.mode && !lesson.procedure().steps.empty())
        lesson.start(*request.mode);
    Outcome outcome;
    const auto writeDebrief = [&](const ProcedureVerdict& verdict) {
        outcome.output = toText(verdict);
        std::string name = request.report.value_or(unusedName(request.procedure, "-debrief", ".html"));
        OutputFile(name).write(toHtml(verdict));
        return name;
    };
    window::showLesson(title, lesson,
                       {writeDebrief, request.write.value_or(unusedName(request.procedure, "-procedure", ".xml"))});
    return outcome;
}

} // namespace osgcollide::tool
