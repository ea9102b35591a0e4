// Uses every name that release 1.1 added. Its arguments are the folder of 1.0's samples, and one to write into.

#include <osgcollide/ReportKit.h>
#include <osgcollide/osgcollide.h>

#include <fstream>
#include <iostream>

namespace {

using namespace osgcollide;

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("wrong: " + what);
}

bool has(const std::string& text, const std::string& words) {
    return text.find(words) != std::string::npos;
}

template <class... Values>
void mention(const Values&... /*values*/) {}

template <class Result>
void requireForms(const Result& result, const AnalysisMonitor& monitor, const std::string& words) {
    const AnalysisResult& answer = result;
    require(answer.contact && !answer.answerOnly, "the answer with " + words);
    for (const std::string& form : {toText(result), toJson(result), toCsv(result), toHtml(result, monitor)})
        require(has(form, words), "a form with " + words);
}

class OneRank : public RankTransport {
public:
    int rank() const override { return 0; }
    int size() const override { return 1; }
    void send(int /*to*/, const std::string& /*bytes*/) override {}
    Message receive(std::optional<int> from) override {
        Message message;
        message.from = from.value_or(0);
        message.bytes = "";
        return message;
    }
};

PlayOptions playOptions() {
    using Quantity = VariedRange::Quantity;
    VariedRange range = VariedRange::parse("east.start=0:0.1");
    require(range.object == "east" && range.quantity == Quantity::Start && range.low < range.high, "a range");
    range.quantity = Quantity::Y;
    require(range.name() == "east.y", "a range's name");
    mention(Quantity::X, Quantity::Z, Quantity::Heading, Quantity::Speed);

    PlayOptions options;
    options.rate = 10;
    options.duration = 1.5;
    options.continuous = true;
    options.tree = TreeLayout::Wide;
    options.ranges = {range};
    options.seed = 2;
    return options;
}

void playing(const std::string& file, JobOptions job) {
    SceneSource source;
    source.name = file;
    source.load = [file](const LoadOptions& loading) { return loadScene(file, loading); };
    StudyOptions studyOptions;
    studyOptions.play = playOptions();
    studyOptions.trials = 3;
    const StudyResult study = runStudy(source, studyOptions, job);
    requireForms(study, job.monitor, "east");
    const StudyTrial& trial = study.trials.at(2);
    const StudyResult::Probability odds = study.probability;
    const StudyResult::Spread speed = study.closingSpeed.value_or(StudyResult::Spread());
    const StudyResult::PartHits hit = study.parts.at(0);
    const StudyResult::RestingPair resting{};
    require(study.collisions == 3 && odds.value == 1 && speed.min > 0 && hit.hits == 3 && !study.clearance, "a study");
    mention(odds.low, odds.high, speed.p5, speed.median, speed.p95, speed.max, hit.part, resting.a, resting.b,
            resting.varied, study.resting, study.source, study.options, study.replayAdvice, trial.values,
            trial.clearance);

    RunOptions options;
    options.play = playOptions();
    options.trial = 2;
    options.partEvents = false;
    options.clearances = true;
    options.timings = true;
    const RunResult run = playScene(source, options, job);
    requireForms(run, job.monitor, "east");
    const PlayedEvent& event = run.events.at(0);
    const PlayedPart& part = event.b;
    const RunResult::Clearance clearance = run.clearances.at(0);
    const RunResult::Timings timings = run.timings.value_or(RunResult::Timings());
    require(run.frames == 16 && event.begins && trial.collision && event.time == trial.collision->time, "a replay");
    mention(event.frame, event.a, event.point, event.normal, event.closingSpeed, event.depth, event.inside, part.index,
            part.object, part.part, part.path, clearance.object, clearance.time, clearance.distance,
            timings.totalSeconds, timings.worstFrameSeconds, run.source, run.options, run.threads);

    Scene scene = loadScene(file);
    varyScene(scene, options.play, 2, job.monitor);

    job.monitor.onProgress = [](const AnalysisProgress& /*progress*/) { return false; };
    try {
        playScene({file}, {}, job);
    } catch (const AnalysisCancelled&) {
        return;
    }
    require(false, "a cancellation");
}

void inspecting(const std::string& file, const JobOptions& job) {
    const ProductSource source = AnalysisSource<osg::ref_ptr<Product>>{file};
    ClashOptions clashOptions;
    clashOptions.clearance = 0;
    const ClashResult clashes = findClashes(source, clashOptions, job);
    requireForms(clashes, job.monitor, "touch");
    require(clashes.clashes.size() == clashes.product->clashes().size() && clashes.name == file, "the clashes");

    PullOptions options;
    options.part = "drawer";
    options.offsets = {osg::Matrixd::translate(0, 0, 1)};
    options.removal.tolerance = 0.001;
    const PullResult pulled = checkPull(source, options, job.monitor);
    requireForms(pulled, job.monitor, "strike");
    mention(clashes.options, pulled.name, pulled.product, pulled.component, pulled.events);

    const Product& product = *pulled.product;
    const ClashAssessment assessed = product.assess(clashes.clashes.at(0), clashOptions.tolerance);
    require(assessed.severity == clashes.assessments.at(0).severity, "the severity");
    mention(assessed.depth, assessed.allowance, Severity::Clearance, Severity::Contact, Severity::Interference,
            Severity::Duplicate, clashes.undecided);
    const LeastClearance least = pulled.leastClearance.value();
    require(least.distance == 0 && pulled.remarks.size() == 1, "the findings of the pull");
    mention(least.other, least.by, least.travel, least.point, pulled.out, pulled.interferences, options.path,
            options.moves, options.without, options.removal.without);

    const MotionOptions among;
    const MotionCheck check(product, {pulled.component}, among);
    const Move up{{0, 0, 1}};
    const Obstruction lid = check.firstObstruction({}, up).value();
    require(check.isFree({}) && check.isOut(check.offsetAfter({}, Move{{0, 0, 99}})), "the motion check");
    mention(among.tolerance, among.without, up.by, up.turn, up.axis, up.about, lid.other, lid.by, lid.fraction,
            lid.point, lid.normal, lid.offset);
    for (const RestInterference& overlap : check.interferences()) mention(overlap.other, overlap.by, overlap.depth);
}

void reporting(const std::string& model, const std::string& folder) {
    const osg::ref_ptr<World> world = World::create();
    const Mesh cube = Mesh::fromNode(*loadModel(model));
    world->add(cube);
    world->add(cube, osg::Matrixd::translate(0.5, 0.25, 0.125));
    world->step(0);
    const ContactEvent& event = world->events().at(0);
    report::RunRecorder recorder;
    recorder.addClearances(*world, 0);
    recorder.addImpact(*world, event, event.point);
    const OutputFile page(folder + "/names.html", {model});
    page.write(recorder.html("Cubes", report::counted(1, "impact")));
    require(page.isSameAs(folder + "/./names.html"), "a file's other name");

    const report::Row row{report::fixed(1, 1), report::fixed(osg::Vec3d(), 0), report::brief(0.5),
                          report::nameOf(RemovalEvent::Type::Near)};
    require(report::table({row}) == "1.0  0 0 0  0.5  near\n", "a table");
    report::Csv csv("a,b,c", {"d"});
    csv.skip(1) << 1.5 << report::labelOf(event.a) << event.point << event.a;
    OutputFile(folder + "/names.csv").writeCsv(csv.text());
    std::string header;
    std::ifstream(folder + "/names.csv") >> header;
    require(header == "a,b,c,\"d\"", "a CSV file");
}

void enclosing() {
    const std::vector<osg::Vec3f> corners{{0, 0, 0}, {8, 0, 0}, {0, 8, 0}, {0, 0, 8}};
    const Mesh closed = Mesh::fromTriangles(corners, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
    const Mesh open = Mesh::fromTriangles(corners, {0, 1, 3, 0, 3, 2, 1, 2, 3});
    const Mesh repeated = Mesh::fromTriangles(corners, {0, 1, 2, 0, 1, 2});
    const osg::Matrixd within = osg::Matrixd::scale(0.1, 0.1, 0.1) * osg::Matrixd::translate(1, 1, 4);
    SelfIntersectionOptions options;
    options.neighbours = true;

    require(containment(closed, {}, open, within) == Containment::Inside, "a mesh in a closed one");
    require(containment(open, {}, closed, within) == Containment::Unknown, "a mesh in an open one");
    require(containment(closed, {}, osg::Vec3d(5, 5, 5)) == Containment::Outside, "a point outside");
    require(selfIntersections(repeated, options).size() == 1, "a repeated triangle");
}

} // namespace

int main(int argc, char** argv) try {
    require(argc == 3, "the arguments");
    const std::string samples = argv[1];
    OneRank transport;
    transport.abstain("not yet");
    JobOptions job;
    job.monitor.onWarning = [](const std::string& warning) { std::cerr << warning << '\n'; };
    job.monitor.onProgress = [](const AnalysisProgress& now) { return !now.unit.empty() && now.done <= now.total; };
    job.monitor.translateName = [](const std::string& name) { return name; };
    job.threads = 1;
    job.answerOnly = false;
    job.checkpoint = std::nullopt;
    job.transport = &transport;
    playing(samples + "/scene.xml", job);
    enclosing();
    inspecting(samples + "/shelf.xml", job);
    reporting(samples + "/cube.obj", argv[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
