#include "tests/support/Program.h"
#include "tests/support/Scenes.h"

#include <osg/AnimationPath>

namespace test {
namespace {

using nlohmann::json;

// Geometry runs some fifty times slower under the sanitizers, so the same jobs are made smaller there. A run still has
// four spans of frames.
#ifdef OSGCOLLIDE_CHECKED
constexpr unsigned kFramesASecond = 25;
constexpr const char* kSharedTrials = "12";
#else
constexpr unsigned kFramesASecond = 60;
constexpr const char* kSharedTrials = "60";
#endif

/// The run of one world, stepped through all the frames in turn.
json eventsOfOneWorld(const std::string& file, bool continuous, bool parts) {
    const Scene scene = loadScene(file);
    const osg::ref_ptr<World> world = World::create({.threads = 1, .impacts = true});
    update(*scene.root, 0, 0);
    for (const SceneObject& object : scene.objects)
        world->add(object.path, {.name = object.options.name, .continuous = continuous, .partEvents = parts});
    json events;
    for (unsigned frame = 0; frame <= 12 * kFramesASecond; ++frame) {
        const double time = frame / static_cast<double>(kFramesASecond);
        update(*scene.root, frame + 1, time);
        world->step(time);
        for (const ContactEvent& event : world->events())
            events.push_back({frame, event.time, event.type == ContactEvent::Type::Begin, event.a.name, event.b.name,
                              event.b.part.name(), event.point.x(), event.closingSpeed});
    }
    return events;
}

std::vector<std::string> with(std::vector<std::string> words, const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

} // namespace

TEST_SUITE("threads") {

    TEST_CASE("spans of frames give the events of one unbroken run") {
        const Scratch scratch;
        for (const int variant : {0, 1, 2, 3}) {
            CAPTURE(variant);
            const bool withState = variant == 3;
            const bool continuous = variant % 2 == 1;
            const bool parts = variant == 2;
            const std::string scene = writeShuttles(scratch, withState);
            std::vector<std::string> command{"run",
                                             scene,
                                             "--json",
                                             "--checkpoint",
                                             scratch.path("check" + std::to_string(variant)),
                                             "--rate",
                                             std::to_string(kFramesASecond)};
            if (continuous) command.emplace_back("--continuous");
            if (parts) command.emplace_back("--parts");
            const Finished whole = runTool(with(command, {"--threads", "4"}));

            json events;
            for (const json& event : json(whole.json()["events"]))
                events.push_back({event["frame"], event["time"], event["type"] == "begin", event["a"]["object"],
                                  event["b"]["object"], event["b"]["part"], event["point"][0], event["closingSpeed"]});
            json expected = eventsOfOneWorld(scene, continuous, parts);
            CHECK(events.size() > 30);
            std::sort(events.begin(), events.end());
            std::sort(expected.begin(), expected.end());
            CHECK(events == expected);

            // Cut off, the checkpoint makes a new world start in the middle.
            std::filesystem::resize_file(command[4], std::filesystem::file_size(command[4]) / 2);
            const Finished resumed = runTool(with(command, {"--threads", "1"}));
            CHECK(holds(resumed.errors, "resuming"));
            CHECK(resumed.output == whole.output);
        }
    }

    TEST_CASE("study and clash give the same bytes on 1, 2 and 4 threads") {
        const Scratch scratch;
        for (const std::vector<std::string>& command :
             {std::vector<std::string>{"study", writeNearMiss(scratch), "--vary", "mover.x=0:2", "--trials",
                                       kSharedTrials, "--json"},
              {"clash", sourceFile("data/aircraft.xml"), "--clearance", "0.02", "--json"}}) {
            const Finished alone = runTool(with(command, {"--threads", "1"}));
            CHECK(alone.json().size() > 1);
            for (const char* threads : {"2", "4"}) {
                const Finished shared = runTool(with(command, {"--threads", threads}));
                CHECK_MESSAGE(shared.status == 0, shared.errors);
                CHECK(shared.output == alone.output);
            }
        }
    }
}

TEST_SUITE("jobs") {

    TEST_CASE("a study finds what geometry says, and its trials can be replayed") {
        const Scratch scratch;
        const std::vector<std::string> setUp{writeNearMiss(scratch),
                                             "--vary",
                                             "mover.x=-2:2",
                                             "--vary",
                                             "mover.speed=0.5:2",
                                             "--vary",
                                             "mover.start=0:1",
                                             "--seed",
                                             "7",
                                             "--continuous",
                                             "--json"};
        const json study = runTool(with(with({"study"}, setUp), {"--trials", "200", "--csv", scratch.path("t.csv"),
                                                                 "--report", scratch.path("t.html")}))
                               .json();
        int hits = 0;
        for (const json& trial : study["results"]) {
            const double shift = trial["values"]["mover.x"];
            const double speed = 4 * trial["values"]["mover.speed"].get<double>();
            REQUIRE(trial["collision"].is_null() == (shift < 1));
            CHECK(near(trial["clearance"], std::max(1 - shift, 0.0), 1e-9));
            if (shift < 1) continue;
            CHECK(near(trial["collision"]["time"], trial["values"]["mover.start"].get<double>() + 3 / speed, 1e-5));
            CHECK(near(trial["collision"]["closingSpeed"], speed, 1e-6));
            if (++hits > 2) continue;
            const json replayed =
                runTool(with(with({"run"}, setUp), {"--trial", trial["trial"].dump()})).json()["events"].at(1);
            CHECK((replayed["time"] == trial["collision"]["time"] && replayed["point"] == trial["collision"]["point"]));
        }
        CHECK(
            (study["collisions"] == hits && study["probability"] == hits / 200.0 && study["parts"][0]["hits"] == hits));
        CHECK((study["interval"]["low"] < 0.25 && study["interval"]["high"] > 0.25));
        for (const double end : {study["interval"]["low"], study["interval"]["high"]})
            CHECK(near(std::abs(hits / 200.0 - end), 1.96 * std::sqrt(end * (1 - end) / 200), 1e-5));
        CHECK(near(study["clearance"]["median"], 1.5, 0.3));
        CHECK(study["resting"] == json::parse(R"([{"a": "mover", "b": "ground"}])"));
        const std::string csv = readFile(scratch.path("t.csv"));
        CHECK((std::count(csv.begin(), csv.end(), '\n') == 201 && std::count(csv.begin(), csv.end(), ',') == 201 * 13));
        CHECK(holds(readFile(scratch.path("t.html")), "Collisions by mover.speed"));
    }

    TEST_CASE("a heading turns the way about its start, and a static object can be varied") {
        const Scratch scratch;
        const std::string scene = writeNearMiss(scratch);
        const auto collisions = [&](const std::string& range) {
            return runTool({"study", scene, "--vary", range, "--trials", "4", "--json"}).json()["collisions"];
        };
        CHECK(collisions("mover.heading=-30:-20") == 4);
        CHECK(collisions("mover.heading=20:30") == 0);
        CHECK(collisions("post.x=-3:-1.5") == 4);
        CHECK(collisions("post.X=1:2") == 0);

        checkRefused({"study", scene}, "--vary");
        checkRefused({"study", scene, "--vary", "bus.x=0:1"}, "no object 'bus'; it has mover, post, ground");
        checkRefused({"study", scene, "--vary", "mover.yaw=0:1"}, "'yaw' is not one of");
        checkRefused({"study", scene, "--vary", "mover.x=1"}, "LOW:HIGH");
        checkRefused({"study", scene, "--vary", "mover.x=2:1"}, "LOW is greater");
        checkRefused({"study", scene, "--vary", "mover.speed=0:1"}, "above zero");
        checkRefused({"study", scene, "--vary", "mover.speed=1e-9:1"}, "the limit is");
        checkRefused({"study", scene, "--vary", "post.start=0:1"}, "has no path");
        checkRefused({"run", scene, "--vary", "mover.x=0:1"}, "--trial");
    }

    TEST_CASE("a yes/no job stops at its first hit") {
        const Scratch scratch;
        const std::string scene = writeNearMiss(scratch);
        const auto answer = [&](const std::vector<std::string>& command) {
            return runTool(with(command, {"--any", "--json"})).json()["contact"];
        };
        CHECK(answer({"study", scene, "--vary", "mover.x=0:2", "--trials", "2000000", "--checkpoint",
                      scratch.path("c")}) == true);
        CHECK(std::filesystem::file_size(scratch.path("c")) < 2000);
        CHECK(answer({"study", scene, "--vary", "mover.x=-1:0", "--trials", "9"}) == false);
        CHECK(answer({"run", scene, "--duration", "1e6"}) == true);
        CHECK(answer({"run", sourceFile("data/crash.xml"), "--duration", "0.5"}) == false);
        CHECK(answer({"clash", scene}) == true);
        CHECK(runTool({"clash", scene, "--any", "--fail-on-contact"}).status == 1);
    }

    TEST_CASE("a checkpoint survives being cut off, and is refused for anything else") {
        const Scratch scratch;
        const std::string file = scratch.path("check");
        const std::vector<std::string> command{
            "study", writeNearMiss(scratch), "--vary", "mover.x=0:2", "--trials", "6", "--json", "--checkpoint", file};
        const std::string expected = runTool(command).output;
        const std::string bytes = readFile(file);
        for (const std::size_t length :
             {std::size_t{0}, std::size_t{9}, std::size_t{27}, std::size_t{90}, bytes.size() - 300, bytes.size() - 1}) {
            scratch.write("check", bytes.substr(0, length));
            CHECK(runTool(command).output == expected);
        }
        scratch.write("check", bytes.substr(0, bytes.size() - 3) + "bad");
        CHECK(runTool(command).output == expected);
        CHECK(holds(runTool(command).errors, "6 of 6 tasks done"));

        const std::string whole = readFile(file);
        scratch.write("check", whole + whole.substr(whole.find('\n') + 1));
        checkRefused(command, "check: has an entry that is no task's result");
        scratch.write("check", whole);
        checkRefused(with(command, {"--seed", "2"}), "different job: --seed differs");
        checkRefused({"clash", command[1], "--checkpoint", file}, "the command differs");
        scratch.write("mover.path", "0 0 -4 0 0 0 0 1\n2 0 5 0 0 0 0 1\n");
        checkRefused(command, "mover.path differs");
        CHECK(readFile(file) == whole);
        scratch.write("check", "my notes");
        checkRefused(command, "is not a checkpoint");
        CHECK(readFile(file) == "my notes");
        scratch.write("check", "osgcollide checkpoint 2\n");
        checkRefused(command, "version is unknown");
    }
}

} // namespace test
