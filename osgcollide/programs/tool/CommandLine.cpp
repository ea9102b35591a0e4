#include "osgcollide/programs/tool/CommandLine.h"

#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Console.h"
#include "osgcollide/programs/tool/ResultStream.h"

#include <CLI/CLI.hpp>
#include <osgDB/FileNameUtils>

#include <iostream>

namespace osgcollide::tool {
namespace {

enum ExitStatus { Ran = 0, FoundContact = 1, BadInput = 2 };

/// What the command line asks for.
struct Invocation {
    std::function<Outcome(Context&)> command;
    bool failOnContact = false;
    LoadOptions loading;
};

bool isFirstRank(const Context& context) {
    return !context.transport || context.transport->rank() == 0;
}

template <class Request>
Outcome perform(Outcome (*command)(const Request&, const Context&), const Request& request, Context& context) {
    return isFirstRank(context) ? command(request, context) : Outcome();
}

template <class Request>
Outcome perform(Outcome (*command)(const Request&, Context&), const Request& request, Context& context) {
    return command(request, context);
}

template <class Request, class Extra>
std::pair<CLI::App&, Request&> addCommand(CLI::App& app, Invocation& invocation, const std::string& name,
                                          const std::string& summary, const std::string& example,
                                          Outcome (*command)(const Request&, Extra&)) {
    const auto request = std::make_shared<Request>();
    CLI::App* options = app.add_subcommand(name, summary)->footer("Example: osgcollide " + name + ' ' + example);
    options->callback([&invocation, request, command] {
        invocation.command = [request, command](Context& context) { return perform(command, *request, context); };
    });
    return {*options, *request};
}

void addResultFlags(CLI::App& options, bool& json, bool* failOnContact) {
    options.add_flag("--json", json, "Print one JSON document instead of a table");
    if (failOnContact) options.add_flag("--fail-on-contact", *failOnContact, "Exit with status 1 if anything touches");
}

void addThreads(CLI::App& options, unsigned& threads) {
    options.add_option("--threads", threads, "Use at most this many (default: all cores)")
        ->type_name("N")
        ->check(CLI::Range(0, 65536).description(""));
}

/// `arguments` are the command's positional ones, all of which it needs.
void addOutputs(CLI::App& options, OutputRequest& output, bool* failOnContact,
                const std::vector<std::pair<std::string, std::string*>>& arguments) {
    options.add_option("--report", output.report, "Write a page with a table and pictures")->type_name("FILE.html");
    options
        .add_option_function<std::vector<std::string>>(
            "--csv",
            [&output](const std::vector<std::string>& files) { output.csv = files.empty() ? "" : files.front(); },
            "Write CSV, to FILE or else in place of the table")
        ->expected(0, 1)
        ->allow_extra_args(false)
        ->type_name("[FILE]");
    addResultFlags(options, output.json, failOnContact);

    options.parse_complete_callback([&output, arguments] {
        // In `run --csv crash.xml`, the word after the flag is the scene.
        if (arguments.back().second->empty() && output.csv) {
            for (const auto& [name, value] : arguments) std::swap(*value, *output.csv);
        }
        for (const auto& [name, value] : arguments) {
            if (value->empty()) throw CLI::RequiredError(name);
        }
    });
}

void addTree(CLI::App& options, TreeLayout& tree) {
    const std::vector<std::string> names(kLayoutNames.begin(), kLayoutNames.end());
    const auto choose = [&tree, names](const std::string& name) {
        tree = static_cast<TreeLayout>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    options
        .add_option_function<std::string>("--tree", choose,
                                          "The kind of tree, which changes only speed and memory (default: wide)")
        ->type_name("NAME")
        ->transform(CLI::IsMember(names, CLI::ignore_case));
}

void addSharing(CLI::App& options, SharedRequest& request) {
    addThreads(options, request.threads);
    options.add_option("--checkpoint", request.checkpoint, "Keep finished tasks here, and resume from them")
        ->type_name("FILE");
    options.add_flag("--any", request.any, "Say only whether anything touches, and stop at the first hit");
}

/// Returns --vary.
CLI::Option* addVariation(CLI::App& options, PlayRequest& play) {
    CLI::Option* vary = options
                            .add_option("--vary", play.ranges,
                                        "Vary the x, y, z, heading, speed (a factor) or start of an object, or of a "
                                        "group by its type or a pattern; "
                                        "also =normal:MEAN:DEVIATION, and each:GROUP for values of their own")
                            ->type_name("OBJECT.QUANTITY=LOW:HIGH")
                            ->allow_extra_args(false);
    options.add_option("--seed", play.options.seed, "Chooses the variations (default: 1)")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""))
        ->needs(vary);
    return vary;
}

void addReplay(CLI::App& options, PlayRequest& play) {
    CLI::Option* vary = addVariation(options, play);
    vary->needs(options.add_option("--trial", play.trial, "Replay this trial of a study")
                    ->type_name("N")
                    ->check(CLI::NonNegativeNumber.description(""))
                    ->needs(vary));
}

void addMapping(CLI::App& options, LoadOptions& loading) {
    const auto take = [&loading](const std::vector<std::string>& settings) {
        for (const std::string& setting : settings) {
            const std::size_t equals = setting.find('=');
            if (equals == std::string::npos || equals + 1 == setting.size())
                throw CLI::ValidationError("--map", "'" + setting + "' is not KEY=VALUE, such as frameRate=25");
            if (!loading.mapping
                     .emplace(osgDB::convertToLowerCase(setting.substr(0, equals)), setting.substr(equals + 1))
                     .second)
                throw CLI::ValidationError("--map", setting.substr(0, equals) + " is given twice");
        }
    };
    options
        .add_option_function<std::vector<std::string>>(
            "--map", take, "Name a table's columns, units and conventions, such as time=frame or frameRate=25")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void addFrames(CLI::App& options, PlayRequest& play, LoadOptions& loading) {
    options.add_option("--rate", play.rate, "Frames a second (default: that of the tracks, or 60)")->type_name("HZ");
    options.add_option("--duration", play.options.duration, "Seconds to play (default: the longest path)")
        ->type_name("S");
    options.add_flag("--continuous", play.options.continuous,
                     "Sweep between frames: miss nothing, and time each impact");
    options
        .add_option("--near-miss", play.options.nearMiss,
                    "List the pairs that come this near, with their times to collision")
        ->type_name("D");
    addMapping(options, loading);
    addTree(options, play.options.tree);
}

void addPlay(CLI::App& options, PlayRequest& play, LoadOptions& loading) {
    options.add_option("SCENE", play.scene,
                       "Scene XML, a table of tracks, or a model whose top-level children are the objects");
    addFrames(options, play, loading);
    options.add_option("--fail-on", play.failOn, "Exit with status 1 if a pair comes this near")
        ->type_name("clearance=D");
}

/// Every command loads models.
void addLoading(CLI::App& options, LoadOptions& loading) {
    options.add_flag("--convert", loading.convert, "Take each model to metres and z up, by what its file states");
    options
        .add_option("--chord-error", loading.chordError,
                    "Mesh STEP and IGES to within so many metres (default: 0.0001 for most parts)")
        ->type_name("D");
}

void addInfo(CLI::App& app, Invocation& invocation) {
    const auto [options, request] = addCommand(
        app, invocation, "info", "List a model's assemblies and parts, and what is left out of it", "car.osgt", info);
    options.add_option("MODEL", request.model, "A model, or its attribute file")->required();
    CLI::Option* write =
        options.add_option("--write", request.write, "Draft an attribute file for the model")->type_name("FILE.xml");
    options.add_flag("--force", request.force, "Let --write replace a file")->needs(write);
    addResultFlags(options, request.json, nullptr);
}

void addConvert(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "convert", "Write a model as .osgb or .glb, so that it is meshed only once",
                   "gearbox.step gearbox.osgb --chord-error 0.00005", convert);
    options.add_option("IN", request.input, "A model, its attribute file, or scene XML")->required();
    options.add_option("OUT", request.output, "The file to write or replace")->required();
    addThreads(options, request.threads);
    addResultFlags(options, request.json, nullptr);
}

void addCheck(CLI::App& app, Invocation& invocation) {
    const auto [options, request] = addCommand(app, invocation, "check", "Test two models against each other",
                                               "barrier.osgt car.osgt --pose-b=0,-9,0 --to-b=0,0,0", check);
    options.add_option("A", request.modelA, "A model")->required();
    options.add_option("B", request.modelB, "Another model")->required();
    options.add_option("--pose-a", request.poseA, "Where A is: x,y,z[,qx,qy,qz,qw]")->type_name("POSE");
    options.add_option("--pose-b", request.poseB, "Where B is")->type_name("POSE");
    options.add_option("--to-b", request.toB, "Also sweep B from its pose to this one")->type_name("POSE");
    addTree(options, request.tree);
    addResultFlags(options, request.json, &invocation.failOnContact);
}

void addCompare(CLI::App& app, Invocation& invocation) {
    const auto [options, request] = addCommand(app, invocation, "compare", "Measure each kind of tree on two models",
                                               "car.osgt truck.osgt", compare);
    options.add_option("A", request.modelA, "A model")->required();
    options.add_option("B", request.modelB, "Another model")->required();
    CLI::Option* poses =
        options.add_option("--poses", request.poses, "Turn B at random near A so many times (default: 100)")
            ->type_name("N")
            ->check(CLI::Range(1, 100'000).description(""));
    options.add_option("--pose-a", request.poseA, "Where A is: x,y,z[,qx,qy,qz,qw]")->type_name("POSE");
    options.add_option("--pose-b", request.poseB, "Measure B at this pose alone")->type_name("POSE")->excludes(poses);
    addResultFlags(options, request.json, nullptr);
}

void addRun(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "run", "Play a scene or tracks, and list the contacts and near misses",
                   "crash.xml --continuous", run);
    addPlay(options, request.play, invocation.loading);
    options.add_flag("--parts", request.parts, "Report each pair of parts, not only the first of each pair of objects");
    options.add_flag("--timings", request.timings, "Also report how long collision took");
    options.add_flag("--no-impacts", request.noImpacts, "List only where contacts begin and end, which is quicker");
    addReplay(options, request.play);
    addSharing(options, request);
    options.get_option("--any")->excludes("--near-miss", "--fail-on");
    addOutputs(options, request.output, &invocation.failOnContact, {{"SCENE", &request.play.scene}});
}

void addStudy(CLI::App& app, Invocation& invocation) {
    constexpr int kMostTrials = 2'000'000;
    const auto [options, request] =
        addCommand(app, invocation, "study", "Repeat a scene with variations, and give the odds of a collision",
                   "crash.xml --vary truck.speed=0.7:1.3 --vary truck.start=0:1 --continuous", study);
    addPlay(options, request.play, invocation.loading);
    addVariation(options, request.play)->required();
    options.add_option("--trials", request.trials, "How many (default: 1000)")
        ->type_name("N")
        ->check(CLI::Range(1, kMostTrials).description(""));
    addSharing(options, request);
    options.get_option("--any")->excludes("--near-miss", "--fail-on");
    addOutputs(options, request.output, &invocation.failOnContact, {{"SCENE", &request.play.scene}});
}

constexpr const char* kProductHelp = "A model, its attribute file, or scene XML";

void addTolerance(CLI::App& options, double& tolerance) {
    options.add_option("--tolerance", tolerance, "The most that parts in contact may cross by (default: 0.001)")
        ->type_name("D");
}

void addClashOptions(CLI::App& options, ClashOptions& clashes) {
    options.add_option("--clearance", clashes.clearance, "Also list the parts that are this near")->type_name("D");
    addTolerance(options, clashes.tolerance);
    options.add_option("--rules", clashes.rules, "Limits for sets of parts, and pairs that may interfere")
        ->type_name("FILE.xml");
    options.add_option("--baseline", clashes.baseline, "Compare with what clash --json has printed before")
        ->type_name("FILE.json");
}

void addClash(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "clash", "List the parts that touch, nearly do, or lie inside another",
                   "aircraft.xml --clearance 0.02", clash);
    options.add_option("MODEL_OR_SCENE", request.model, kProductHelp);
    addClashOptions(options, request.options);
    addTree(options, request.tree);
    addSharing(options, request);
    options
        .add_option("--fail-on", request.failOn,
                    "Exit with status 1 for an interference or a duplicate, or for a new clash")
        ->type_name("WHAT")
        ->transform(CLI::IsMember({"interference", "new"}, CLI::ignore_case))
        ->allow_extra_args(false)
        ->excludes("--any");
    options.get_option("--any")->excludes("--rules", "--baseline");
    addOutputs(options, request.output, &invocation.failOnContact, {{"MODEL_OR_SCENE", &request.model}});
}

/// Refuses a wrong kind of file before the work is done.
CLI::Validator endingIn(const std::vector<std::string>& extensions) {
    const auto objection = [extensions](const std::string& file) -> std::string {
        if (std::ranges::count(extensions, osgDB::getLowerCaseFileExtension(file)) > 0) return "";
        return "the name must end in ." + CLI::detail::join(extensions, ", .");
    };
    return {objection, ""};
}

void addEnvelope(CLI::App& options, OutputRequest& output) {
    CLI::Option* envelope =
        options.add_option("--envelope", output.envelope, "Write the space that is needed: .obj, .stl, .glb or .osgb")
            ->type_name("FILE")
            ->check(endingIn({"obj", "stl", "glb", "osgb", "osgt"}));
    options.add_option("--accuracy", output.accuracy, "How much too wide that may be (default: 4% of the part's size)")
        ->type_name("D")
        ->check(CLI::PositiveNumber.description(""))
        ->needs(envelope);
}

void addWithout(CLI::App& options, std::vector<std::string>& without) {
    options.add_option("--without", without, "Leave this part or assembly out; it may be repeated")
        ->type_name("PART")
        ->allow_extra_args(false);
}

void addPull(CLI::App& app, Invocation& invocation) {
    const auto [options, request] = addCommand<PullRequest, const Context>(
        app, invocation, "pull", "Check a part's whole way out, and list what it strikes",
        "aircraft.xml engine --by=0,1,0 --clearance 0.02", pull);
    options.add_option("MODEL_OR_SCENE", request.model, kProductHelp);
    options.add_option("PART", request.part, "The name or the path of a part or an assembly");
    options.add_option("--by", request.by, "Move it straight, by this much")->type_name("x,y,z");
    CLI::Option* turn =
        options.add_option("--turn", request.turn, "Turn it by this many degrees; with --by, as a screw")
            ->type_name("DEG");
    turn->needs(options.add_option("--axis", request.axis, "The direction of the turn's axis")
                    ->type_name("x,y,z")
                    ->needs(turn));
    options.add_option("--about", request.about, "A point on that axis (default: the part's middle)")
        ->type_name("x,y,z")
        ->needs(turn);
    addWithout(options, request.without);
    options.add_option("--path", request.path, "Move it through these offsets from its seat")->type_name("FILE");
    addMapping(options, invocation.loading);
    options.get_option("--map")->needs("--path");
    options.add_option("--clearance", request.options.clearance, "Also list what it passes this near")->type_name("D");
    addTolerance(options, request.options.tolerance);
    options.add_flag("--parts", request.options.partEvents, "Report each of an assembly's parts on its own");
    addTree(options, request.tree);
    addThreads(options, request.threads);
    addEnvelope(options, request.output);
    addOutputs(options, request.output, &invocation.failOnContact,
               {{"MODEL_OR_SCENE", &request.model}, {"PART", &request.part}});
}

void addPlan(CLI::App& app, Invocation& invocation) {
    const auto [options, request] = addCommand<PlanRequest, const Context>(
        app, invocation, "plan", "Find a part's way out and what must come off first, or take everything apart",
        "pump_bay.xml impeller --report impeller.html", plan);
    PlanOptions& planning = request.options;
    options.add_option("MODEL_OR_SCENE", request.model, kProductHelp);
    options.add_option("PART", planning.part, "The name or the path of a part or an assembly");
    CLI::Option* all = options.add_flag("--all", request.all, "Take everything apart, in place of one part");
    options.add_flag("--alone", planning.alone, "Move no other part first")->excludes(all);
    options.add_option("--to", request.to, "Take it to this offset from its seat: x,y,z[,qx,qy,qz,qw]")
        ->type_name("POSE")
        ->excludes(all);
    addWithout(options, planning.without);
    addTolerance(options, planning.tolerance);
    options.add_option("--clearance", planning.clearance, "Keep this far from all but its seats")->type_name("D");
    options.add_option("--seed", planning.seed, "Chooses the random search (default: 1)")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""));
    options.add_option("--time-limit", planning.timeLimit, "Search for so many seconds at most (default: 30)")
        ->type_name("S");
    addThreads(options, planning.threads);
    options.add_option("--write", request.output.procedure, "Write the steps as a procedure, which view plays")
        ->type_name("FILE.xml")
        ->check(endingIn({"xml"}));
    options.add_option("--animation", request.output.animation, "Write the steps as an animated model: .glb or .osgb")
        ->type_name("FILE")
        ->check(endingIn({"glb", "osgb", "osgt"}));
    addEnvelope(options, request.output);
    addOutputs(options, request.output, nullptr, {{"MODEL_OR_SCENE", &request.model}});
}

void addAccess(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "access", "Find whether a tool in a hand gets to a fastener, and how far it swings",
                   "pump_bay.xml screw_1 --tool socket --without bay", toolAccess);
    options.add_option("MODEL_OR_SCENE", request.model, kProductHelp)->required();
    options.add_option("FASTENER", request.fastener, "The name or the path of a bolt, a nut or a screw")->required();
    options.add_option("--tool", request.tool, "spanner (the default), socket, screwdriver, or a model of your own")
        ->type_name("TOOL");
    options.add_option("--grip", request.grip, "Where a hand holds that model")->type_name("x,y,z");
    options.add_option("--swing", request.swing, "The degrees by which the tool must turn")
        ->type_name("DEG")
        ->check(CLI::Range(0.0, 360.0).description(""));
    addWithout(options, request.without);
    options.add_option("--write", request.write, "Write the tool and the hand where they are")
        ->type_name("FILE")
        ->check(endingIn({"obj", "stl", "glb", "osgb", "osgt"}));
    addResultFlags(options, request.json, nullptr);
}

void addVerify(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "verify", "Check a procedure against its model, or score a trainee's record",
                   "battery_lesson.xml", verify);
    options.add_option("PROCEDURE", request.procedure, "A procedure file");
    options.add_option("--record", request.record, "Score the last attempt in this record")->type_name("FILE.json");
    addThreads(options, request.threads);
    addOutputs(options, request.output, nullptr, {{"PROCEDURE", &request.procedure}});
}

void addView(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "view",
                   "Look at a model and its clashes, or play a scene or a procedure, in a window", "crash.xml", view);
    options
        .add_option("SCENE", request.play.scene,
                    "A model, its attribute file, scene XML, a table of tracks, or a procedure file")
        ->required();
    addFrames(options, request.play, invocation.loading);
    addReplay(options, request.play);
    addClashOptions(options, request.clashes);
}

void addTrain(CLI::App& app, Invocation& invocation) {
    const auto [options, request] =
        addCommand(app, invocation, "train", "Watch a procedure, be guided through it or examined in it, or write one",
                   "battery_lesson.xml --record me.json", train);
    options.add_option("PROCEDURE", request.procedure, "A procedure file, or a model to write one for")->required();
    options.add_option("--record", request.record, "Add what the trainee does to this file")
        ->type_name("FILE.json")
        ->check(endingIn({"json"}));
    options.add_option("--report", request.report, "Write the debrief here (default: a new file in this folder)")
        ->type_name("FILE.html");
    options.add_option("--write", request.write, "Where an author saves the procedure")
        ->type_name("FILE.xml")
        ->check(endingIn({"xml"}));
    const std::vector<std::string> modes{"watch", "guided", "exam", "author"};
    const auto choose = [&mode = request.mode, modes](const std::string& name) {
        mode = static_cast<Lesson::Mode>(std::ranges::find(modes, name) - modes.begin());
    };
    options.add_option_function<std::string>("--mode", choose, "How it starts (default: watch)")
        ->type_name("MODE")
        ->transform(CLI::IsMember(modes, CLI::ignore_case));
}

int obey(int argc, char** argv, Context& context) {
    CLI::App app("Exact collision queries on OpenSceneGraph models and scenes", "osgcollide");
    app.set_version_flag("--version", "osgcollide " OSGCOLLIDE_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Examples:\n  osgcollide info car.glb\n  osgcollide run crash.xml --continuous --report crash.html\n  "
               "osgcollide clash aircraft.ac --clearance 0.02\n  osgcollide run --help");
    Invocation invocation;
    addInfo(app, invocation);
    addCheck(app, invocation);
    addRun(app, invocation);
    addStudy(app, invocation);
    addClash(app, invocation);
    addPull(app, invocation);
    addPlan(app, invocation);
    addAccess(app, invocation);
    addVerify(app, invocation);
    addView(app, invocation);
    addTrain(app, invocation);
    addCompare(app, invocation);
    addConvert(app, invocation);
    for (CLI::App* command : app.get_subcommands({})) addLoading(*command, invocation.loading);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Ran : BadInput;
    }
    if (!invocation.command) {
        std::cerr << app.help();
        return BadInput;
    }
    guardLoading();
    const ResultStream results;
    const Outcome outcome = [&] {
        Console console; // it wipes its line before the result is printed
        context.monitor = console.monitor();
        context.loading = console.watching(invocation.loading);
        return invocation.command(context);
    }();
    results.write(outcome.output);
    return outcome.failed || (outcome.contact && invocation.failOnContact) ? FoundContact : Ran;
}

} // namespace

int runTool(int argc, char** argv, RankTransport* transport) {
    Context context{.transport = transport};
    int status = BadInput;
    std::optional<std::string> failure;
    try {
        status = obey(argc, argv, context);
    } catch (const std::bad_alloc&) {
        failure = "out of memory";
    } catch (const std::exception& error) {
        failure = error.what();
    }
    if (transport && !context.hasJoinedRanks) transport->abstain(failure);
    if (!isFirstRank(context)) return Ran;
    if (failure) {
        const bool needsRank = transport && transport->size() > 1 && !failure->starts_with("rank ");
        std::cerr << "osgcollide: " << (needsRank ? "rank 0: " : "") << *failure << '\n';
    }
    return status;
}

} // namespace osgcollide::tool
