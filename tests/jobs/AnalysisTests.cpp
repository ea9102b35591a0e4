// The analyses as a program calls them.

#include "tests/support/Program.h"
#include "tests/support/Scenes.h"

#include <osgDB/Registry>

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <sstream>

namespace test {
namespace {

/// The mover meets the post if it is shifted by 1 or more.
StudyOptions shifts(std::uint64_t trials) {
    return {.play = {.ranges = {{"mover", VariedRange::Quantity::X, 0, 2}}}, .trials = trials};
}

/// Messages between ranks that are threads of this process.
struct Mailboxes {
    std::mutex mutex;
    std::condition_variable arrived;
    std::array<std::deque<RankTransport::Message>, 3> byRank;
};

class ThreadTransport : public RankTransport {
public:
    ThreadTransport(Mailboxes& mail, int rank) : _mail(mail), _rank(rank) {}

    int rank() const override { return _rank; }
    int size() const override { return static_cast<int>(_mail.byRank.size()); }

    void send(int to, const std::string& bytes) override {
        const std::scoped_lock lock(_mail.mutex);
        _mail.byRank.at(to).push_back({_rank, bytes});
        _mail.arrived.notify_all();
    }

    Message receive(std::optional<int> from) override {
        std::unique_lock lock(_mail.mutex);
        std::deque<Message>& box = _mail.byRank.at(_rank);
        const auto find = [&] {
            return std::find_if(box.begin(), box.end(), [&](const Message& one) { return !from || one.from == *from; });
        };
        _mail.arrived.wait(lock, [&] { return find() != box.end(); });
        Message message = *find();
        box.erase(find());
        return message;
    }

private:
    Mailboxes& _mail;
    int _rank;
};

/// What each rank returns, or else the message of its Error.
std::array<std::string, 3> onThreeRanks(const std::function<std::string(RankTransport&)>& work) {
    Mailboxes mail;
    const auto start = [&](int rank) {
        return std::async(std::launch::async, [&, rank]() -> std::string {
            ThreadTransport transport(mail, rank);
            try {
                return work(transport);
            } catch (const Error& error) {
                return error.what();
            }
        });
    };
    std::array ranks{start(0), start(1), start(2)};
    std::array answers{ranks[0].get(), ranks[1].get(), ranks[2].get()};
    for (const auto& box : mail.byRank) CHECK(box.empty());
    return answers;
}

} // namespace

TEST_SUITE("threads") {

    TEST_CASE("any transport shares one job after another, and a failure reaches every rank") {
        const Scratch scratch;
        const std::string scene = writeNearMiss(scratch);
        const std::string expected = toJson(runStudy({scene}, shifts(12)));
        std::array answers = onThreeRanks([&](RankTransport& transport) {
            const JobOptions job{.threads = 1, .transport = &transport};
            playScene({scene}, {}, job);
            return toJson(runStudy({scene}, shifts(12), job));
        });
        CHECK(answers[0] == expected);
        CHECK((answers[1] == "{\n  \"contact\": true\n}\n" && answers[2] == answers[1]));

        answers = onThreeRanks([&](RankTransport& transport) {
            return toJson(runStudy({scene}, shifts(transport.rank() == 2 ? 13 : 12), {.transport = &transport}));
        });
        for (const std::string& answer : answers) CHECK(answer == "rank 2 has another job than rank 0: trials differs");

        answers = onThreeRanks([&](RankTransport& transport) -> std::string {
            if (transport.rank() != 1) return toJson(playScene({scene}, {}, {.transport = &transport}));
            transport.abstain("no licence");
            return "";
        });
        CHECK((answers[0] == "rank 1: no licence" && answers[2] == answers[0]));
    }

    TEST_CASE("a study reports each task, can be cancelled, and resumes to the same result") {
        const Scratch scratch;
        const std::string scene = writeNearMiss(scratch);
        std::vector<std::size_t> counts;
        std::size_t stopAt = 5;
        JobOptions job{.threads = 2, .checkpoint = scratch.path("check")};
        job.monitor.onProgress = [&](const AnalysisProgress& progress) {
            counts.push_back(progress.total == 9 ? progress.done : 99);
            return progress.done != stopAt;
        };
        CHECK_THROWS_AS(runStudy({scene}, shifts(9), job), AnalysisCancelled);
        CHECK(counts == std::vector<std::size_t>{0, 1, 2, 3, 4, 5});

        counts.clear();
        stopAt = 10;
        const StudyResult result = runStudy({scene}, shifts(9), job);
        CHECK(counts == std::vector<std::size_t>{5, 6, 7, 8, 9});
        REQUIRE(result.trials.size() == 9);
        for (const StudyTrial& trial : result.trials) {
            CHECK(trial.collision.has_value() == (trial.values.at(0) >= 1));
            CHECK(near(trial.clearance, std::max(1 - trial.values[0], 0.0)));
        }
        StudyResult asTool = result;
        asTool.replayCommand = "osgcollide run '" + scene + "' --vary=mover.x=0:2 --seed=1 --trial=";
        CHECK(toJson(asTool) == runTool({"study", scene, "--vary=mover.x=0:2", "--trials=9", "--json"}).output);
    }
}

TEST_SUITE("jobs") {

    TEST_CASE("the library's errors name options, and the tool's name flags") {
        const Scratch scratch;
        const std::string scene = writeNearMiss(scratch);
        CHECK_THROWS_WITH(playScene({scene}, {.play = {.rate = 0}}), "rate must be a finite number above zero, not 0");
        CHECK_REFUSED(playScene({scene}, {.play = {.duration = 1e12}}), "lower rate or duration");
        checkRefused({"run", scene, "--duration=1e12"}, "lower --rate or --duration");
        CHECK_REFUSED(runStudy({scene}, {}), "ranges is empty");
        CHECK_REFUSED(runStudy({scene}, shifts(0)), "trials must be from 1");
        CHECK_REFUSED(runStudy({scene}, {.play = {.ranges = {{"mover", {}, std::nan(""), 1}}}}),
                      "ranges mover.x=nan:1");
        CHECK_REFUSED(runStudy({scene}, {.play = {.ranges = {{"mover", VariedRange::Quantity{9}}}}}),
                      "unknown quantity");
        checkRefused({"study", scene, "--vary=mover.x=2:1"}, "--vary mover.x=2:1: LOW");

        const JobOptions kept{.checkpoint = scratch.path("check")};
        playScene({scene}, {}, kept);
        CHECK_REFUSED(playScene({scene}, {.partEvents = true}, kept), "job: partEvents differs");
        checkRefused({"run", scene, "--parts", "--checkpoint", scratch.path("check")}, "job: --parts differs");
    }

    TEST_CASE("a result that holds only its answer never passes for an empty list") {
        const Scratch scratch;
        const RunResult result = playScene({writeNearMiss(scratch)}, {}, {.answerOnly = true});
        CHECK((result.contact && result.answerOnly && result.events.empty() && toText(result) == "contact  yes\n"));
        CHECK_REFUSED(toCsv(result), "only yes or no");
        CHECK_REFUSED(toHtml(result), "only yes or no");
    }

    TEST_CASE("a scene may be made in code, and each warning comes once") {
        const auto make = [](const LoadOptions& /*options*/) {
            const osg::ref_ptr<osg::Node> a = cube().geometry();
            const osg::ref_ptr<osg::Node> b = placed(cube().geometry(), at(3, 0, 0));
            const osg::ref_ptr<osg::Group> root = group({a, b});
            return Scene{
                root, {{{root, a}, {.name = "mover"}}, {{root, b}, {.name = "post"}}}, 0, {{"sky", "camera", 1}}};
        };
        std::vector<std::string> warnings;
        const AnalysisMonitor monitor{.onWarning = [&](const std::string& warning) { warnings.push_back(warning); }};
        const StudyResult result = runStudy({"made", make}, shifts(20), {.monitor = monitor, .threads = 2});
        CHECK(warnings == std::vector<std::string>{"made, in 'sky': left out 1 x camera"});
        REQUIRE((!result.contact && result.trials.size() == 20));
        for (const StudyTrial& trial : result.trials) CHECK(near(trial.clearance, 2 - trial.values.at(0)));

        const Scratch scratch;
        CHECK_REFUSED(playScene({"made", make}, {}, {.checkpoint = scratch.path("check")}), "read from files");
        CHECK_REFUSED(playScene({"empty", [](const LoadOptions& /*options*/) { return Scene(); }}), "has no root");
        Scene kept = make({});
        CHECK_REFUSED(playScene({"kept", [&](const LoadOptions& /*options*/) { return kept; }}), "a new scene");
    }

    TEST_CASE("a study changes neither the program's copy of a cached model nor the rest of OSG's cache") {
        const std::string file = sourceFile("tests/cases/scenes/turret.flt");
        osgDB::Registry& registry = *osgDB::Registry::instance();
        registry.addEntryToObjectCache("the program's own", new osg::Group);
        const Scene own = loadScene(file);
        const SceneObject& object = own.objects.front();
        const osg::BoundingBoxd before = inspect(*own.root).bounds;
        runStudy({file}, {.play = {.ranges = {{object.options.name, VariedRange::Quantity::X, 50, 60}}}, .trials = 2});
        CHECK(inspect(*own.root).bounds == before);
        CHECK(inspect(*loadScene(file).root).bounds == before);
        CHECK(registry.getRefFromObjectCache("the program's own").valid());
        registry.removeFromObjectCache("the program's own");
    }

    TEST_CASE("a scene that keeps state is studied across its reloads") {
        const Scratch scratch;
        const std::string scene = writeShuttles(scratch, true);
        const PlayOptions play{.rate = 5, .duration = 1, .ranges = {{"shuttle1", VariedRange::Quantity::X, 9, 10}}};
        const StudyResult study = runStudy({scene}, {play, 2});
        REQUIRE(study.trials.size() == 2);
        // Each of the others stays within 1.2 of the origin along x, and reaches less than 0.9 beyond its middle.
        for (const StudyTrial& trial : study.trials) CHECK((trial.clearance > 4.8 && trial.clearance < 12.4));
    }

    TEST_CASE("a study among scenery finds the clearance that measuring every object finds") {
        const Scratch scratch;
        scratch.write("ball.osgb", *group({ball(4).geometry("ball")}));
        scratch.write("way.path", "0 -9 0 0 0 0 0 1\n1 9 0 0 0 0 0 1\n");
        scratch.write("cross.path", "0 0 9 3.5 0 0 0 1\n1 0 -9 3.5 0 0 0 1\n");
        Random random(8);
        std::ostringstream text;
        text << "<scene><object name='mover' model='ball.osgb' path='way.path' mask='1'/>"
             << "<object model='ball.osgb' path='cross.path'/>"
             << "<object model='ball.osgb' position='0 0 -2.3' group='2'/>";
        for (int index = 0; index < 24; ++index) {
            text << "<object model='ball.osgb' position='" << 3 * (index / 2) - 17 << ' '
                 << random.between(3.6, 5) * (index % 2 * 2 - 1) << " 0' static='" << (index % 3 == 0) << "'/>";
        }
        const std::string file = scratch.write("field.xml", text.str() + "</scene>");
        const PlayOptions play{.rate = 6, .ranges = {{"mover", VariedRange::Quantity::Y, -1.5, 1.5}}};
        const StudyResult study = runStudy({file}, {play, 3});
        REQUIRE(study.trials.size() == 3);
        for (std::size_t trial = 0; trial < study.trials.size(); ++trial) {
            Scene scene = loadScene(file);
            varyScene(scene, play, trial);
            const osg::ref_ptr<World> world = World::create();
            for (const SceneObject& object : scene.objects) world->add(object.path, object.options);
            double least = 99;
            for (unsigned frame = 0; frame <= 6; ++frame) {
                update(*scene.root, frame + 1, frame / 6.0);
                world->step(frame / 6.0);
                least = std::min(
                    least,
                    world->nearest(world->objects()[0], least, {.mask = 1}).value_or(WorldClosestPoints()).distance);
            }
            CHECK((least > 0 && least < 3 && near(study.trials[trial].clearance, least)));
        }
    }

    TEST_CASE("an object that does not vary is carried by what it lands on, in every trial") {
        const Scratch scratch;
        scratch.write("cube.osgb", *group({cube().geometry()}));
        scratch.write("deck.osgb", *group({box({-3, -3, -1}, {3, 3, 0}).geometry()}));
        scratch.write("fall.path", "0 0 0 9 0 0 0 1\n1 0 0 0.5 0 0 0 1\n2 0 0 0.5 0 0 0 1\n");
        scratch.write("dock.path", "0 20 0 0 0 0 0 1\n1 20 0 0 0 0 0 1\n2 0 0 0 0 0 0 1\n");
        scratch.write("post.osgb", *group({box({-1, -1, -1}, {1, 1, 0}).geometry()}));
        const std::string file = scratch.write("deck.xml", R"(<scene>
            <object name="crate" model="cube.osgb" path="fall.path"/>
            <object name="deck" model="deck.osgb" static="true" group="2" mask="1"/>
            <object name="barge" model="post.osgb" position="4.5 0 0" path="dock.path" mask="1"/></scene>)");
        const StudyResult study =
            runStudy({file}, {{.rate = 1, .ranges = {{"barge", VariedRange::Quantity::Y, 0, 0}}}, 3}, {.threads = 1});
        REQUIRE(study.trials.size() == 3);
        // At the end the barge is 3 from the crate, but level with the deck. It was 23 off before the crate landed.
        for (const StudyTrial& trial : study.trials) CHECK(near(trial.clearance, std::hypot(23, 8.5)));
    }

    TEST_CASE("a range's spelling does not matter to a checkpoint") {
        const Scratch scratch;
        const std::string scene = writeNearMiss(scratch);
        const auto study = [&](const std::string& range) {
            return runTool({"study", scene, "--trials=2", "--checkpoint", scratch.path("check"), "--vary", range});
        };
        REQUIRE(study("mover.x=0:2").status == 0);
        CHECK(holds(study("mover.X=0.0:+2").errors, "2 of 2 tasks done"));
        CHECK(holds(study("mover.x=0:2.1").errors, "--vary differs"));
    }
}

TEST_SUITE("pictures") {

    TEST_CASE("a pull's page leaves the product as it was, even when it is cancelled") {
        const osg::ref_ptr<osg::Group> model =
            group({group({cube().geometry("peg")}, "rack"), placed(cube().geometry("wall"), at(3, 0, 0))});
        const osg::ref_ptr<Product> product = Product::create(*model);
        const PullResult result = checkPull({"rack", [&](const LoadOptions& /*options*/) { return product; }},
                                            {.part = "peg", .offsets = {at(2.5, 0, 0)}});
        CHECK((result.contact && holds(toHtml(result), "strike at 2.0000")));
        // The peg still follows its assembly.
        product->setOffset(product->breakdown().find("rack"), at(0, 1, 0));
        CHECK(product->offset(result.component) == at(0, 1, 0));

        product->setOffset(result.component, at(0, 0, 7));
        PullResult twice = result;
        twice.events.push_back(twice.events.at(0));
        const AnalysisMonitor second{.onProgress = [](const AnalysisProgress& progress) { return progress.done == 0; }};
        CHECK_THROWS_AS(toHtml(twice, second), AnalysisCancelled);
        CHECK(product->offset(result.component) == at(0, 0, 7));
    }
}

} // namespace test
