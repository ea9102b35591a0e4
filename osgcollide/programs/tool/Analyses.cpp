// The commands that the library carries out whole: run, study, clash, pull, plan, access and verify.

#include "osgcollide/detail/ForPrograms.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Outputs.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

#include <osgDB/FileNameUtils>

#include <charconv>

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

PullOptions pullOptionsOf(const PullRequest& request, const LoadOptions& loading) {
    if (request.path.has_value() == (request.by || request.turn))
        throw Error("give the way with either --by=x,y,z, --turn DEG or both, or else --path FILE");
    PullOptions options{.part = request.part, .removal = request.options, .without = request.without};
    if (request.path) {
        options.path = loadPath(*request.path, loading);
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

/// As one word of a POSIX shell.
std::string shellWord(const std::string& text) {
    const auto isPlain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("_-+=:,./@").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + '\'';
}

/// It ends where the trial's number belongs. `view` takes the same flags.
std::string replayCommandOf(const PlayRequest& request, const LoadOptions& loading) {
    std::string command =
        "osgcollide run " + shellWord(request.scene.starts_with('-') ? "./" + request.scene : request.scene);
    const auto add = [&](const char* flag, const std::string& value) {
        command.append(" ").append(flag).append("=").append(shellWord(value));
    };
    const auto addNumber = [&](const char* flag, const std::optional<double>& value) {
        std::array<char, 32> digits{};
        if (value) add(flag, {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *value).ptr});
    };
    for (const auto& [key, value] : loading.mapping) add("--map", key + '=' + value);
    command += loading.convert ? " --convert" : "";
    addNumber("--chord-error", loading.chordError);
    addNumber("--rate", request.rate);
    addNumber("--duration", request.options.duration);
    addNumber("--near-miss", optionsOf(request).nearMiss);
    command += request.options.continuous ? " --continuous" : "";
    for (const std::string& range : request.ranges) add("--vary", range);
    add("--seed", std::to_string(request.options.seed));
    return command + " --trial=";
}

} // namespace

Outcome run(const RunRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    const double failing = failingClearanceOf(request.play).value_or(-1);
    const RunOptions options{optionsOf(request.play),           request.play.trial, request.parts,
                             request.output.report.has_value(), request.timings,    !request.noImpacts};
    context.hasJoinedRanks = true;
    const RunResult result =
        playScene(sceneSource(request.play.scene, loadingOf(context, request.threads), outputs), options, job);
    Outcome outcome = outputs.deliver(result);
    outcome.failed = !result.encounters.empty() && result.encounters.front().clearance <= failing;
    return outcome;
}

Outcome study(const StudyRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    const double failing = failingClearanceOf(request.play).value_or(-1);
    const StudyOptions options{optionsOf(request.play), request.trials};
    context.hasJoinedRanks = true;
    StudyResult result =
        runStudy(sceneSource(request.play.scene, loadingOf(context, request.threads), outputs), options, job);
    result.replayAdvice =
        "To replay one, give run or view the same scene, --vary and --seed, and --trial with its number.";
    result.replayCommand = replayCommandOf(request.play, context.loading);
    Outcome outcome = outputs.deliver(result);
    outcome.failed = std::ranges::any_of(result.trials, [&](const StudyTrial& trial) {
        return (trial.collision && failing >= 0) ||
               (!trial.encounters.empty() && trial.encounters.front().clearance <= failing);
    });
    return outcome;
}

Outcome clash(const ClashRequest& request, Context& context) {
    const JobOptions job = jobOf(request, context);
    const Outputs outputs(request.output, job);
    outputs.protect({request.options.rules, request.options.baseline});
    const auto failsOn = [&](const char* what) { return std::ranges::count(request.failOn, what) > 0; };
    if (failsOn("new") && request.options.baseline.empty())
        throw Error("--fail-on new needs a --baseline to compare with");
    context.hasJoinedRanks = true;
    const ClashResult result = findClashes(
        productSource(request.model, {request.threads, request.tree}, context, outputs), request.options, job);
    Outcome outcome = outputs.deliver(result);
    for (std::size_t index = 0; index < result.clashes.size(); ++index) {
        const ClashReview review = result.reviews.empty() ? ClashReview() : result.reviews[index];
        const bool interferes = result.assessments[index].severity >= Severity::Interference;
        if (!review.allowed && ((failsOn("interference") && interferes) || (failsOn("new") && review.isNew)))
            outcome.failed = true;
    }
    return outcome;
}

Outcome pull(const PullRequest& request, const Context& context) {
    const JobOptions job{context.monitor};
    const Outputs outputs(request.output, job);
    const PullOptions options = pullOptionsOf(request, context.loading);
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

Outcome toolAccess(const AccessRequest& request, const Context& context) {
    HandTool tool{osgDB::convertToLowerCase(request.tool), HandTool::Kind::Spanner, "", {}, request.swing};
    const std::array<std::string, 3> ours{"spanner", "socket", "screwdriver"};
    if (const auto* const known = std::ranges::find(ours, tool.name); known != ours.end()) {
        tool.kind = static_cast<HandTool::Kind>(known - ours.begin());
    } else if (osgDB::getFileExtension(request.tool).empty()) {
        throw Error("--tool takes spanner, socket, screwdriver or a model's file, not '" + request.tool + "'");
    } else {
        tool.name = osgDB::getStrippedName(tool.model = request.tool);
    }
    if (request.grip && tool.model.empty()) throw Error("--grip is only for a tool with a model of its own");
    if (request.grip) tool.grip = vectorOf(*request.grip, "--grip");

    std::vector<std::string> inputs{tool.model};
    LoadOptions loading = context.loading;
    loading.textures = false;
    loading.onFile = [&](const std::string& file) { inputs.push_back(file); };
    const osg::ref_ptr<Product> product =
        reportingCrashes(request.model, [&] { return Product::load(request.model, loading); });
    warnOfSkipped(request.model, *product, context.monitor);
    if (request.write) static_cast<void>(OutputFile(*request.write, inputs));
    std::vector<ComponentId> without;
    for (const std::string& name : request.without) without.push_back(product->breakdown().find(name));
    const ToolAccess access = findToolAccess(*product, product->breakdown().find(request.fastener), tool, without);
    if (request.write) saveModel(*access.node, *request.write);
    return {request.json ? toJson(access) : toText(access)};
}

Outcome verify(const VerifyRequest& request, const Context& context) {
    const JobOptions job{context.monitor};
    const Outputs outputs(request.output, job);
    if (request.record) outputs.protect({*request.record});
    LoadOptions loading = loadingOf(context, request.threads);
    loading.textures = false;
    loading.onFile = [](const std::string& /*file*/) {};
    const Procedure procedure = outputs.protecting(loading, [&](const LoadOptions& listing) {
        return reportingCrashes(request.procedure, [&] { return loadProcedure(request.procedure, listing); });
    });
    warnOfSkipped(procedure.name, *procedure.product, context.monitor);
    const ProcedureVerdict verdict =
        request.record ? scoreRecord(procedure, *request.record) : verifyProcedure(procedure, context.monitor);
    Outcome outcome = outputs.deliver(verdict);
    outcome.failed = !verdict.passed;
    return outcome;
}

} // namespace osgcollide::tool
