// Tracks and near misses, through the tool.

#include "tests/support/KnownCases.h"

namespace test {
namespace {

std::string knownTracks(const std::string& name) {
    return sourceFile("tests/cases/tracks/" + name);
}

/// Every 20 s for 800 s, a car drives east through the origin, and one drives north through it `lag` s later.
std::string crossingPairs(double lag) {
    std::string text = "id,type,time,x,y,length,width\n";
    for (int pair = 0; pair < 40; ++pair) {
        for (const int step : {-1, 0, 1}) {
            const double time = 20 * pair + 19.5 + step;
            text += "e" + std::to_string(pair) + ",car," + std::to_string(time) + ',' + std::to_string(10 * step) +
                    ",0,4,2\n";
            text += "n" + std::to_string(pair) + ",van," + std::to_string(time + lag) + ",0," +
                    std::to_string(10 * step) + ",4,2\n";
        }
    }
    return text;
}

TEST_SUITE("programs") {

    TEST_CASE("the known cases of tracks") {
        const nlohmann::json cases = nlohmann::json::parse(readFile(knownTracks("cases.json")));
        REQUIRE(cases.size() == 3);
        for (const nlohmann::json& known : cases) {
            std::vector<std::string> command = known["command"];
            command[1] = knownTracks(command[1]);
            command.emplace_back("--json");
            CHECK_MESSAGE(fitsRow(runTool(command).json(), known["expect"]), known["what"].dump());
        }
    }

    TEST_CASE("encounters are whole across spans of frames, and the same on any threads and from a checkpoint") {
        const Scratch scratch;
        const std::string file = scratch.write("t.csv", crossingPairs(0.8));
        const RunOptions options{.play = {.nearMiss = 2, .useSceneRate = true}};
        const RunResult run = playScene({file}, options, {.threads = 1, .checkpoint = scratch.path("c")});
        CHECK((run.rate == 10 && run.events.empty() && run.encounters.size() == 40));
        for (const PlayedEncounter& encounter : run.encounters) {
            CHECK((near(encounter.clearance, std::sqrt(2)) && near(std::fmod(encounter.time, 20), 19.9) &&
                   !encounter.timeToCollision));
            CHECK(near(encounter.postEncroachmentTime.value_or(0), 0.2, 1e-6));
        }
        CHECK(toJson(playScene({file}, options, {.threads = 2})) == toJson(run));
        CHECK(toJson(playScene({file}, options, {.checkpoint = scratch.path("c")})) == toJson(run));
        CHECK_REFUSED(playScene({file}, {.play = {.rate = 10, .nearMiss = 3}}, {.checkpoint = scratch.path("c")}),
                      "nearMiss differs");
    }

    TEST_CASE("cases never meet, keep their own times, and idle days cost nothing") {
        const Scratch scratch;
        const std::string cases =
            scratch.write("c.csv", "case_id,id,time,x,y,length,width\n1,1,0,0,0,4,2\n1,1,1,1,0,4,2\n"
                                   "2,1,0,0,0,4,2\n2,1,1,1,0,4,2\n2,2,0,0,3,4,2\n2,2,1,1,2.5,4,2\n");
        const nlohmann::json run = runTool({"run", cases, "--near-miss=1", "--map=heading=none", "--json"}).json();
        CHECK(fitsRow(run, R"({"events": {"count": 0}, "encounters": {"count": 1, "has":
            {"a.object": "2/1", "b.object": "2/2", "clearance": 0.5, "time": 11, "frame": 110, "recordedTime": 1}}})"_json));
        CHECK(runTool({"study", cases, "--map=heading=none", "--vary=1/1.start=8:12", "--trials=10", "--json"})
                  .json()["collisions"] == 0);

        CHECK(holds(runTool({"run", cases, "--rate=0.01"}).errors, "object '2/1' comes and goes between two frames"));

        const std::string days = scratch.write(
            "d.csv", "id,time,x,y,length,width\na,2024-01-01 00:00:00,0,0,4,2\n"
                     "b,2025-01-01 00:00:00,0,0,4,2\nc,2025-01-01 00:00:00,1,0,4,2\nc,2025-01-01 00:00:01,2,0,4,2\n");
        CHECK(fitsRow(runTool({"run", days, "--near-miss=0", "--json"}).json(), R"({"events": {"count": 2},
            "encounters": {"count": 1, "has": {"frame": 316224000, "clearance": 0}}})"_json));
    }

    TEST_CASE("a clamped vehicle makes no contact with uneven terrain, but hits and misses what stands on it") {
        const Scratch scratch;
        Soup land = sheet(30, 15);
        for (osg::Vec3f& vertex : land.vertices)
            vertex.z() = 0.4F * std::sin(vertex.x() / 3) * std::cos(vertex.y() / 5);
        scratch.write("land.osgt", *group({land.append(box({15, -3, -1}, {20, 3, 5})).geometry()}));
        scratch.write(
            "t.csv",
            "id,time,x,y,length,width\nhits,0,-20,0,4,2\nhits,4,14,0,4,2\npasses,0,-20,5,4,2\npasses,4,25,5,4,2\n");
        const std::string scene = scratch.write(
            "s.xml",
            "<scene><object name='land' model='land.osgt' static='true'/><tracks file='t.csv' clamp='land'/></scene>");
        CHECK(runTool({"run", scene, "--duration=3", "--fail-on-contact"}).status == 0);
        CHECK(
            runTool({"study", scene, "--duration=3", "--vary=*s.y=0:0.1", "--trials=2", "--fail-on-contact"}).status ==
            0);
        const nlohmann::json run = runTool({"run", scene, "--near-miss=1.5", "--json"}).json();
        CHECK_MESSAGE(
            fitsRow(run,
                    R"({"impacts": {"hasNo": {"time": {"between": [0, 3.8]}}}, "encounters": {"count": 2, "hasAll": [
            {"b.object": "hits", "clearance": 0, "time": {"between": [3.8, 3.9]}},
            {"b.object": "passes", "clearance": {"between": [0.85, 1]}, "timeToCollision": null}]}})"_json),
            run.dump());
    }

    TEST_CASE("--fail-on gates on a clearance, and the rows go to CSV and to a page as text") {
        const Scratch scratch;
        const std::string file = scratch.write(
            "t.csv", "id,time,x,y,length,width\n=<b>,0,0,0,4,2\n=<b>,1,0,0,4,2\n2,0,-9,0,4,2\n2,1,-4.25,0,4,2\n");
        CHECK(runTool({"run", file, "--fail-on", "clearance=0.3"}).status == 1);
        CHECK(runTool({"run", file, "--fail-on=clearance=0.2", "--near-miss=1"}).status == 0);
        CHECK(runTool({"study", file, "--vary=2.x=0:0.1", "--trials=3", "--fail-on=clearance", "--near-miss=0.3"})
                  .status == 1);
        CHECK(runTool({"study", file, "--vary=2.x=0:0.1", "--trials=3", "--fail-on=clearance=0.1"}).status == 0);
        checkRefused({"run", file, "--fail-on=clearance"}, "--fail-on takes clearance=D");
        checkRefused({"run", file, "--fail-on=clearance=2", "--near-miss=1"}, "is more than --near-miss");
        checkRefused({"run", file, "--near-miss=-1"}, "--near-miss must be");
        checkRefused({"run", file, "--map=frameRate"}, "is not KEY=VALUE");

        const Finished run = runTool({"run", file, "--near-miss=1", "--csv", "--report", scratch.path("r.html")});
        CHECK((run.output.starts_with("clearance,time,") && holds(run.output, "\n0.25,1,10,1,0.0526") &&
               holds(run.output, "'=<b>")));
        const std::string page = readFile(scratch.path("r.html"));
        for (const char* words : {"id='plan'", "id='encounter1'", "id='closest1'", "clearance (m)", "speed (m/s)",
                                  "0.250 m apart", "=&#60;b&#62;"})
            CHECK_MESSAGE(holds(page, words), words);
        CHECK(!holds(page, "=<b>"));
    }

    TEST_CASE("a study varies groups by normal distributions, and its worst trials replay") {
        const Scratch scratch;
        const std::string pair = scratch.write(
            "it's.csv", "id,type,time,x,y,length,width\na1,car,0,0,0,4,2\na2,car,0,0,-30,4,2\nb,bus,0,0,4,4,2\n");
        const auto study = [&](const std::string& range) {
            return runStudy({pair}, {.play = {.ranges = {VariedRange::parse(range)}, .nearMiss = 2}, .trials = 400},
                            {.threads = 1});
        };
        // A shift of two deviations closes the gap, and one of none leaves it at 2.
        const StudyResult normal = study("car.y=normal:0:1");
        CHECK((normal.probability.low < 0.0228 && normal.probability.high > 0.0228 &&
               near(normal.clearance.value().median, 2, 0.2)));
        for (const StudyTrial& trial : normal.trials) CHECK(trial.encounters.size() == (trial.values[0] >= 0 ? 1 : 0));
        CHECK(study("a?,b.y=normal:0:2").collisions == 0);
        const StudyResult each = study("each:*.y=normal:0:1.414214");
        CHECK((each.probability.low < 0.157 && each.probability.high > 0.157 && std::isnan(each.trials[0].values[0])));
        CHECK(std::ranges::all_of(study("b.y=normal:0:5:-1:3").trials,
                                  [](const StudyTrial& trial) { return std::abs(trial.values[0] - 1) <= 2; }));
        CHECK_REFUSED(study("b.y=normal:0:0"), "the deviation must be above zero");
        CHECK_REFUSED(study("car,tram.y=0:1"), "no object 'tram'");

        const nlohmann::json result =
            runTool({"study", pair, "--vary=each:*.y=normal:0:1", "--near-miss=2", "--seed=4", "--trials=30", "--json"})
                .json();
        const nlohmann::json& worst = result["worst"].back();
        const std::string command = worst["command"];
        const Finished replay =
            Process({"sh", "-c", programFile("osgcollide") + command.substr(command.find(' ')) + " --json"}).wait();
        const nlohmann::json& encounters = result["results"][worst["trial"].get<std::size_t>()]["encounters"];
        CHECK((encounters.size() == 1 && replay.json()["encounters"] == encounters));
    }

    TEST_CASE("times to collision in a lane are those of SUMO's SSM device") {
        const Scratch scratch;
        const auto runSumo = [](const std::string& program, std::vector<std::string> words) {
            words.insert(words.begin(), {program, "--xml-validation=never"});
            const Finished finished = Process(words).wait();
            REQUIRE_MESSAGE(finished.status == 0, finished.errors);
        };
        runSumo("netconvert",
                {"-n",
                 scratch.write("n.xml", "<nodes><node id='a' x='0' y='0'/><node id='b' x='240' y='100'/></nodes>"),
                 "-e", scratch.write("e.xml", "<edges><edge id='e' from='a' to='b' speed='15'/></edges>"), "-o",
                 scratch.path("net.xml")});
        const std::string routes = scratch.write(
            "r.xml", R"(<routes><vType id="car" length="4.2"/><vType id="long" vClass="truck" length="11"/>
            <route id="r" edges="e"/><vehicle id="first" type="car" route="r" depart="0"><stop lane="e_0" endPos="150" duration="16"/></vehicle>
            <flow id="l" type="long" route="r" begin="3" number="2" period="8" departSpeed="max"/>
            <flow id="c" type="car" route="r" begin="7" number="2" period="8" departSpeed="max"/></routes>)");
        runSumo("sumo", {"-n", scratch.path("net.xml"), "-r", routes, "--xml-validation.net=never", "--step-length=0.1",
                         "--precision=6", "--fcd-output", scratch.path("fcd.xml"), "--device.ssm.probability=1",
                         "--device.ssm.measures=TTC", "--device.ssm.thresholds=5", "--device.ssm.range=100",
                         "--device.ssm.file", scratch.path("ssm.xml")});
        const Finished run = runTool({"run", scratch.path("fcd.xml"), "--near-miss=4", "--json"});
        CHECK(run.errors == "");
        const nlohmann::json ours = run.json();
        CHECK((ours["events"].empty() && ours["encounters"].size() == 4));

        const std::string ssm = readFile(scratch.path("ssm.xml"));
        for (const nlohmann::json& encounter : ours["encounters"]) {
            const std::string pair = "ego=\"" + encounter["a"]["object"].get<std::string>() + "\" foe=\"" +
                                     encounter["b"]["object"].get<std::string>() + '"';
            double theirs = 1e9;
            for (std::size_t at = ssm.find(pair); at != std::string::npos; at = ssm.find(pair, at + 1))
                theirs = std::min(theirs, std::stod(ssm.substr(ssm.find("value=\"", at) + 7, 20)));
            CHECK_MESSAGE(near(encounter["timeToCollision"].get<double>(), theirs, 0.002), pair, ": ", encounter.dump(),
                          " against ", theirs);
        }
    }
}

} // namespace
} // namespace test
