// The files, flags and JSON keys of each release. Add to these tests, and change none.

#include "tests/files/Samples.h"

#include <osgDB/FileNameUtils>

namespace test {
namespace {

std::string sample(const std::string& name) {
    return sourceFile("tests/compatibility/1.0/" + name);
}

std::string sampleOf11(const std::string& name) {
    return sourceFile("tests/compatibility/1.1/" + name);
}

/// The tool's document has something at each of these JSON pointers.
nlohmann::json checkKeys(std::vector<std::string> command, const std::string& pointers) {
    command.emplace_back("--json");
    nlohmann::json json = runTool(command).json();
    std::istringstream words(pointers);
    for (std::string pointer; words >> pointer;)
        CHECK_MESSAGE(json.contains(nlohmann::json::json_pointer('/' + pointer)), command[0], ' ', pointer);
    return json;
}

TEST_SUITE("compatibility") {

    TEST_CASE("1.0: glTF, FBX, 3MF and OFF keep their names, hierarchy, instances and axes") {
        for (const char* name : {"rack.gltf", "rack.glb", "rack.fbx", "rack.3mf"}) {
            if (!samples::canRead(name)) continue;
            CAPTURE(std::string(name));
            const osg::ref_ptr<osg::Node> model = loadModel(sample(name));
            const ModelInfo info = inspect(*model);
            REQUIRE(info.parts.size() == 2);
            CHECK((info.parts[0].part.path() == "rack/螺栓" && info.parts[1].part.path() == "rack/left bolt"));
            CHECK((near(info.bounds._min, {0, 0, 5}) && near(info.bounds._max, {11, 2, 8})));
            const Mesh mesh = Mesh::fromNode(*model);
            CHECK((mesh.source(0).drawable == mesh.source(1).drawable) == (osgDB::getFileExtension(name) != "3mf"));
        }
        CHECK(near(inspect(*loadModel(sample("ell.off"))).area, 6));

        const Scratch scratch;
        const std::string scene =
            scratch.write("s.xml", "<scene><object up='y' model='" + sample("rack.glb") + "'/></scene>");
        CHECK(near(inspect(*loadScene(scene).root).bounds._max, {11, -5, 2}));
        CHECK_REFUSED(loadModel(scratch.write("cut.glb", readFile(sample("rack.glb")).substr(0, 99))),
                      "cut.glb: cannot be read");
        CHECK_REFUSED(loadModel(scratch.write("i.off", "OFF\n3 1 0\n4 0 0\n4 1 0\n1 1 0\n3 0 1 7\n")), "out of range");
    }

    TEST_CASE("1.0: a scene with its paths, through run and study") {
        const Scratch scratch;
        const nlohmann::json events = checkKeys(
            {"run", sample("scene.xml"), "--rate=10", "--duration=2", "--continuous", "--parts", "--timings",
             "--threads=1", "--tree=wide", "--csv", scratch.path("r.csv"), "--checkpoint", scratch.path("r")},
            "frames timings/totalSeconds timings/worstFrameSeconds events/0/type events/0/frame events/0/a/object "
            "events/0/a/part "
            "events/0/a/path events/0/point/2 events/0/normal/2 events/0/closingSpeed events/0/depth events/0/inside")
            ["events"];
        const std::vector<std::pair<std::string, double>> expected{{"east", 1.25}, {"north", 1.75}, {"up", 1.9375}};
        for (const auto& [object, time] : expected) {
            const auto isIt = [name = object](const nlohmann::json& event) { return event["b"]["object"] == name; };
            const auto event = std::find_if(events.begin(), events.end(), isIt);
            CHECK((event != events.end() && near(event->at("time"), time, 1e-4)));
        }
        CHECK(readFile(scratch.path("r.csv"))
                  .starts_with("type,frame,time,a_object,a_part,a_path,b_object,b_part,b_path,point_x,point_y,point_z,"
                               "normal_x,normal_y,normal_z,closing_speed,depth"));
        CHECK(checkKeys({"run", sample("scene.xml"), "--any", "--vary=east.start=0:1", "--seed=2", "--trial=3"},
                        "contact")["contact"] == true);

        const nlohmann::json study = checkKeys(
            {"study", sample("scene.xml"), "--trials=4", "--seed=2", "--rate=10", "--vary=east.x=0:0.1",
             "--vary=east.y=0:0.1", "--vary=east.z=0:0.1", "--vary=east.heading=0:1", "--vary=east.speed=1:2",
             "--vary=east.start=0:1", "--report", scratch.path("s.html")},
            "trials seed collisions interval/confidence interval/low interval/high clearance closingSpeed/min "
            "closingSpeed/p5 closingSpeed/median closingSpeed/p95 closingSpeed/max parts/0/object parts/0/part "
            "parts/0/path parts/0/hits resting results/0/trial results/0/values/east.x results/0/clearance "
            "results/0/collision/frame results/0/collision/time results/0/collision/a/part results/0/collision/b/part "
            "results/0/collision/point/2 results/0/collision/closingSpeed");
        CHECK(study["probability"] == 1);
    }

    TEST_CASE("1.0: a checkpoint resumes") {
        const Scratch scratch;
        for (const char* name : {"scene.xml", "cube.obj", "shelf.xml", "shelf.obj", "east.path", "north.csv", "up.csv"})
            scratch.write(name, readFile(sample(name)));
        for (const std::vector<std::string>& job : {std::vector<std::string>{"run", "--duration=4"},
                                                    {"clash", "--clearance=1"},
                                                    {"study", "--vary=east.y=0:3", "--trials=4"}}) {
            std::vector<std::string> command = job;
            command.push_back(scratch.path("scene.xml"));
            const std::string expected = runTool(command).output;
            command.insert(command.end(),
                           {"--checkpoint", scratch.write("kept", readFile(sample(job[0] + ".checkpoint")))});
            const Finished resumed = runTool(command);
            CHECK_MESSAGE(holds(resumed.errors, "resuming with"), resumed.errors);
            CHECK((resumed.status == 0 && resumed.output == expected));
        }
    }

    TEST_CASE("1.0: an attribute file and a recorded task, through the other commands") {
        const Scratch scratch;
        const std::string cube = sample("cube.obj");
        const std::string shelf = sample("shelf.xml");
        CHECK(checkKeys({"info", shelf}, "area min/2 max/2 parts/0/name parts/0/path parts/0/triangles parts/0/closed "
                                         "skipped/0/path skipped/0/reason skipped/0/count")["triangles"] == 48);
        CHECK(runTool({"info", cube, "--write", scratch.path("cube.xml"), "--force"}).status == 0);
        CHECK(checkKeys(
                  {"check", cube, cube, "--pose-a=0,0,0,0,0,0,1", "--pose-b=0.9,0,0", "--to-b=3,0,0", "--tree=binary"},
                  "intersects trianglePairs distance inside normal/2 depth a/part a/path a/point/2 b/part")
                  ["firstContact"] == 0);
        CHECK(checkKeys(
                  {"clash", shelf, "--clearance=0.01", "--threads=1", "--report", scratch.path("c.html")},
                  "clashes/0/a/object clashes/0/b/path clashes/0/type clashes/0/distance clashes/0/point/2")["parts"] ==
              4);
        CHECK(checkKeys({"pull", shelf, "drawer", "--by=0,0,1", "--clearance=0.1", "--tolerance=0.001", "--parts",
                         "--threads=1"},
                        "events/0/type events/0/object events/0/part events/0/path events/0/travel events/0/point/2 "
                        "events/0/by/part")["clear"] == false);
        CHECK(runTool({"pull", shelf, "drawer", "--path", sample("up.csv"), "--fail-on-contact", "--csv"}).status == 1);
        CHECK(
            checkKeys({"compare", cube, cube, "--poses=2", "--pose-a=0,0,1"},
                      "triangles touching layouts/6/name layouts/6/bytes layouts/6/bytesPerTriangle "
                      "layouts/6/buildSeconds layouts/6/yesNoSeconds "
                      "layouts/6/allPairsSeconds layouts/6/distanceSeconds layouts/6/boxTests layouts/6/triangleTests")
                ["poses"] == 2);
        CHECK(runTool({"--version"}).output.starts_with("osgcollide "));
        CHECK(
            runProgram("trainer", {shelf, "--replay", sample("task.json")}).output.ends_with("1 strike in 2 steps\n"));
    }

    TEST_CASE("1.1: rules and a baseline, through clash") {
        const nlohmann::json clashes =
            checkKeys({"clash", sampleOf11("stand.xml"), "--rules", sampleOf11("rules.xml"), "--baseline",
                       sampleOf11("baseline.json"), "--tolerance=0.001", "--fail-on=new", "--fail-on=interference"},
                      "tolerance clearance undecided clashes/0/severity clashes/0/depth clashes/0/allowance "
                      "clashes/0/centres/1/2 "
                      "resolved/0/a/part resolved/0/b/part resolved/0/severity resolved/0/depth resolved/0/review "
                      "resolved/0/comment")["clashes"];
        REQUIRE(clashes.size() == 4);
        CHECK((clashes[2]["rule"] == "On steel" && clashes[2]["allowed"] == "It is driven in."));
        CHECK((clashes[3]["status"] == "known" && clashes[3]["review"] == "accepted" &&
               clashes[3]["comment"] == "It stands there."));
    }

    TEST_CASE("1.1: a procedure and a record, through verify") {
        const Scratch scratch;
        const std::string file = sampleOf11("procedure.xml");
        const Procedure procedure = loadProcedure(file);
        REQUIRE((procedure.steps.size() == 5 && procedure.tools.size() == 1 && procedure.fastenings.size() == 1));
        CHECK((procedure.title == "Lift the block" && procedure.timeLimit == 300 && procedure.without.size() == 1));
        CHECK((procedure.steps[2].caution == "It is heavy." && procedure.steps[0].moves.at(0).turn == 90));
        CHECK(checkKeys({"verify", file, "--threads=1", "--csv", scratch.path("v.csv")},
                        "faults steps/0/object steps/0/part steps/0/path steps/0/prompt steps/0/passed steps/0/faults "
                        "steps/0/interferences steps/0/access/swing")["passed"] == true);
        const Finished failed = runTool({"verify", file, "--record", sampleOf11("record.json"), "--json"});
        const nlohmann::json attempt = nlohmann::json::parse(failed.output);
        CHECK((failed.status == 1 && attempt["guided"] == true && attempt["steps"][0]["seconds"] == 5));
        CHECK((attempt["steps"][1]["faults"][0].contains("type") && attempt["steps"][1]["faults"][0].contains("text")));
        CHECK((attempt["score"] == 20 && attempt["passMark"] == 70 && attempt["seconds"] == 8));
    }

    TEST_CASE("1.1: a scene with ground and parts, and its checkpoints") {
        const Scratch scratch;
        const std::string yard = sampleOf11("yard.xml");
        const nlohmann::json impacts = checkKeys(
            {"run", yard},
            "impacts/0/frame impacts/0/b/part impacts/0/point/2 impacts/0/normal/2 impacts/0/closingSpeed")["impacts"];
        CHECK((impacts.size() == 1 && impacts[0]["a"]["part"] == "block" && near(impacts[0]["time"], 0.6, 1e-4)));
        CHECK(!checkKeys({"run", yard, "--no-impacts"}, "events/0").contains("impacts"));
        for (const auto& [job, kept] :
             {std::pair<std::vector<std::string>, std::string>{{"run", yard, "--near-miss=1"}, "yard"},
              {{"clash", sampleOf11("stand.xml")}, "stand"}}) {
            std::vector<std::string> command = job;
            const std::string expected = runTool(command).output;
            command.insert(command.end(),
                           {"--checkpoint", scratch.write(kept, readFile(sampleOf11(kept + ".checkpoint")))});
            const Finished resumed = runTool(command);
            CHECK_MESSAGE(holds(resumed.errors, "resuming with"), resumed.errors);
            CHECK(resumed.output == expected);
        }
    }

    TEST_CASE("1.1: the flags and keys of info, convert, check, pull, plan and access") {
        const Scratch scratch;
        const std::string stand = sampleOf11("stand.xml");
        checkKeys({"info", stand, "--convert", "--chord-error=0.001"},
                  "metresPerUnit up tree/name tree/path tree/instances tree/triangles tree/size/2 tree/members/0");
        CHECK(checkKeys({"convert", stand, scratch.path("s.glb"), "--threads=1"}, "file parts")["triangles"] == 72);
        checkKeys({"check", sample("cube.obj"), sample("cube.obj")}, "insideUnknown");
        CHECK(checkKeys({"pull", stand, "shim", "--by=0,0,3", "--turn=20", "--axis=0,0,1", "--about=1.2,1.2,0",
                         "--without=crumb", "--envelope", scratch.path("e.obj"), "--accuracy=0.3"},
                        "remarks envelope/file envelope/accuracy leastClearance/distance leastClearance/part "
                        "leastClearance/path "
                        "leastClearance/travel leastClearance/point/2 leastClearance/by interferences/0/part "
                        "interferences/0/path interferences/0/depth interferences/0/by")["out"] == true);
        CHECK(checkKeys(
                  {"plan", stand, "pin", "--alone", "--to=0,0,1", "--without=crumb", "--tolerance=0.001",
                   "--clearance=0", "--seed=2", "--time-limit=200", "--write", scratch.path("p.xml"), "--animation",
                   scratch.path("p.osgt")},
                  "timedOut stuck blockers remarks steps/0/object steps/0/part steps/0/path steps/0/kind steps/0/with "
                  "steps/0/from steps/0/after steps/0/offsets/1/6 steps/0/interferences")["found"] == true);
        CHECK(checkKeys({"access", stand, "pin", "--tool=screwdriver", "--swing=30", "--without=crumb", "--write",
                         scratch.path("t.obj")},
                        "object part path tool reaches swing leastSwing point/2 axis/2 blockers")["usable"] == true);
    }
}

} // namespace
} // namespace test
