// The commands that the library carries out whole: run, study, clash and pull.

#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Outputs.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

namespace osgcollide::tool {
namespace {

JobOptions jobOf(const SharedRequest& request, const Context& context) {
    return {context.monitor, request.threads, request.any, request.checkpoint, context.transport};
}

SceneSource sceneSource(const std::string& file, const Outputs& outputs) {
    return {file, [&file, &outputs](const LoadOptions& options) {
                return outputs.protecting(options, [&](const LoadOptions& listing) {
                    return reportingCrashes(file, [&] { return loadScene(file, listing); });
                });
            }};
}

ProductSource productSource(const std::string& file, const ProductOptions& building, const Outputs& outputs) {
    return {file, [&file, building, &outputs](const LoadOptions& options) {
                return outputs.protecting(options, [&](const LoadOptions& listing) {
                    return reportingCrashes(file, [&] { return Product::load(file, listing, building); });
                });
            }};
}

std::vector<osg::Matrixd> offsetsOf(const PullRequest& request) {
    if (request.by && !request.path) return {poseOf(*request.by, "--by")};
    if (request.by || !request.path) throw Error("give the way with either --by=x,y,z or --path FILE");

    const osg::ref_ptr<osg::AnimationPath> path = loadPath(*request.path);
    std::vector<osg::Matrixd> offsets;
    for (const auto& [time, point] : path->getTimeControlPointMap()) point.getMatrix(offsets.emplace_back());
    return offsets;
}

} // namespace

Outcome run(const RunRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    const RunOptions options{optionsOf(request.play), request.play.trial, request.parts,
                             request.output.report.has_value(), request.timings};
    context.hasJoinedRanks = true;
    return outputs.deliver(playScene(sceneSource(request.play.scene, outputs), options, job));
}

Outcome study(const StudyRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    const StudyOptions options{optionsOf(request.play), request.trials};
    context.hasJoinedRanks = true;
    StudyResult result = runStudy(sceneSource(request.play.scene, outputs), options, job);
    result.replayAdvice =
        "To replay one, give run or view the same scene, --vary and --seed, and --trial with its number.";
    return outputs.deliver(result);
}

Outcome clash(const ClashRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    context.hasJoinedRanks = true;
    return outputs.deliver(
        findClashes(productSource(request.model, {request.threads, request.tree}, outputs), request.options, job));
}

Outcome pull(const PullRequest& request, const AnalysisMonitor& monitor) {
    const JobOptions job{monitor};
    const Outputs outputs(request.output, job);
    const PullOptions options{request.part, offsetsOf(request), request.options};
    if (request.path) outputs.protect({*request.path});
    return outputs.deliver(
        checkPull(productSource(request.model, {request.threads, request.tree}, outputs), options, monitor));
}

} // namespace osgcollide::tool
