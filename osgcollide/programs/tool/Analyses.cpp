// The commands that the library carries out whole: run, study, clash, pull and plan.

#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Outputs.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

namespace osgcollide::tool {
namespace {

JobOptions jobOf(const SharedRequest& request, const Context& context) {
    return {context.monitor, request.threads, request.any, request.checkpoint, context.transport};
}

LoadOptions loadingOf(const Context& context, unsigned threads) {
    LoadOptions options = context.loading;
    options.threads = threads;
    return options;
}

SceneSource sceneSource(const std::string& file, const LoadOptions& loading, const Outputs& outputs) {
    return {file,
            [&file, &outputs](const LoadOptions& options) {
                return outputs.protecting(options, [&](const LoadOptions& listing) {
                    return reportingCrashes(file, [&] { return loadScene(file, listing); });
                });
            },
            loading};
}

ProductSource productSource(const std::string& file, const ProductOptions& building, const Context& context,
                            const Outputs& outputs) {
    return {file,
            [&file, building, &outputs](const LoadOptions& options) {
                return outputs.protecting(options, [&](const LoadOptions& listing) {
                    return reportingCrashes(file, [&] { return Product::load(file, listing, building); });
                });
            },
            loadingOf(context, building.threads)};
}

osg::Vec3d vectorOf(const std::string& text, const std::string& flag) {
    const osg::Matrixd pose = poseOf(text, flag);
    if (pose != osg::Matrixd::translate(pose.getTrans())) throw Error(flag + " takes x,y,z here, without a rotation");
    return pose.getTrans();
}

PullOptions pullOptionsOf(const PullRequest& request) {
    if (request.path.has_value() == (request.by || request.turn))
        throw Error("give the way with either --by=x,y,z, --turn DEG or both, or else --path FILE");
    PullOptions options{.part = request.part, .removal = request.options, .without = request.without};
    if (request.path) {
        options.path = loadPath(*request.path);
    } else if (request.turn && request.axis) {
        options.moves = {{request.by ? vectorOf(*request.by, "--by") : osg::Vec3d(), *request.turn,
                          vectorOf(*request.axis, "--axis"),
                          request.about ? std::optional(vectorOf(*request.about, "--about")) : std::nullopt}};
    } else if (request.by) {
        options.offsets = {poseOf(*request.by, "--by")};
    }
    return options;
}

/// Writes the envelope, and adds its accuracy to what is printed.
void deliverEnvelope(const Envelope& envelope, const OutputRequest& request, Outcome& outcome) {
    saveModel(*envelope.node, request.envelope.value());
    if (request.json) {
        Json json = Json::parse(outcome.output);
        json["envelope"] = {{"file", *request.envelope}, {"accuracy", envelope.accuracy}};
        outcome.output = document(json);
    } else if (request.csv != "") {
        outcome.output +=
            "The envelope in " + *request.envelope + " is at most " + brief(envelope.accuracy) + " too wide\n";
    }
}

} // namespace

Outcome run(const RunRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    const RunOptions options{optionsOf(request.play),           request.play.trial, request.parts,
                             request.output.report.has_value(), request.timings,    !request.noImpacts};
    context.hasJoinedRanks = true;
    return outputs.deliver(
        playScene(sceneSource(request.play.scene, loadingOf(context, request.threads), outputs), options, job));
}

Outcome study(const StudyRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    const StudyOptions options{optionsOf(request.play), request.trials};
    context.hasJoinedRanks = true;
    StudyResult result =
        runStudy(sceneSource(request.play.scene, loadingOf(context, request.threads), outputs), options, job);
    result.replayAdvice =
        "To replay one, give run or view the same scene, --vary and --seed, and --trial with its number.";
    return outputs.deliver(result);
}

Outcome clash(const ClashRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    context.hasJoinedRanks = true;
    const ClashResult result = findClashes(
        productSource(request.model, {request.threads, request.tree}, context, outputs), request.options, job);
    Outcome outcome = outputs.deliver(result);
    outcome.failed = request.failOn && std::any_of(result.assessments.begin(), result.assessments.end(),
                                                   [](const ClashAssessment& assessment) {
                                                       return assessment.severity >= Severity::Interference;
                                                   });
    return outcome;
}

Outcome pull(const PullRequest& request, const Context& context) {
    const JobOptions job{context.monitor};
    const Outputs outputs(request.output, job);
    const PullOptions options = pullOptionsOf(request);
    if (request.path) outputs.protect({*request.path});
    const PullResult result = checkPull(productSource(request.model, {request.threads, request.tree}, context, outputs),
                                        options, context.monitor);
    Outcome outcome = outputs.deliver(result);
    if (request.output.envelope)
        deliverEnvelope(envelopeOf(*result.product, options, request.output.accuracy), request.output, outcome);
    return outcome;
}

Outcome plan(const PlanRequest& request, const Context& context) {
    const OutputRequest& output = request.output;
    const JobOptions job{context.monitor};
    const Outputs outputs(output, job);
    if (request.all != request.options.part.empty()) throw Error("give either a PART to take out, or --all");
    PlanOptions options = request.options;
    if (request.to) options.goal = poseOf(*request.to, "--to");
    const PlanResult result =
        findPlan(productSource(request.model, {options.threads}, context, outputs), options, context.monitor);

    Outcome outcome = outputs.deliver(result);
    if (result.procedure.steps.empty()) {
        for (const std::optional<std::string>& file : {output.procedure, output.animation, output.envelope}) {
            if (file) context.monitor.onWarning(*file + " is not written, since there are no steps");
        }
        return outcome;
    }
    if (output.procedure) saveProcedure(result.procedure, *output.procedure);
    if (output.animation) saveModel(*animate(result.procedure), *output.animation);
    if (output.envelope)
        deliverEnvelope(envelopeOf(result.procedure, output.accuracy, context.monitor), output, outcome);
    return outcome;
}

} // namespace osgcollide::tool
