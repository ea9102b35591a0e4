#include "tests/support/BruteForce.h"
#include "tests/support/Program.h"
#include "tests/support/Support.h"

namespace test {
namespace {

const std::string kCube = sourceFile("tests/cases/meshes/cube.stl");
const std::string kCrash = sourceFile("data/crash.xml");

} // namespace

TEST_SUITE("programs") {

    TEST_CASE("info") {
        const nlohmann::json json =
            runTool({"info", sourceFile("tests/cases/scenes/decorations.osgt"), "--json"}).json();
        CHECK((json["triangles"] == 12 && json["area"] == 52 && near(vectorOf(json["max"]), {2, 3, 4}) &&
               near(vectorOf(json["min"]), {})));
        CHECK(json["parts"] ==
              nlohmann::json::parse(R"([{"name": "scene", "path": "scene", "triangles": 12, "closed": true}])"));
        CHECK(json["skipped"].size() == 3);
        CHECK(runTool({"info", sourceFile("data/car.osgt")}).output.find("wheels/front_left") != std::string::npos);
    }

    TEST_CASE("a run without impacts has the same events, and does not claim that there are no impacts") {
        const nlohmann::json whole = runTool({"run", sourceFile("tests/cases/touching/town.xml"), "--json"}).json();
        const nlohmann::json quick =
            runTool({"run", sourceFile("tests/cases/touching/town.xml"), "--no-impacts", "--json"}).json();
        CHECK((!whole["impacts"].empty() && !quick.contains("impacts") && quick["events"] == whole["events"]));
    }

    TEST_CASE("a loader's chatter and a name that is not UTF-8 do not spoil the JSON") {
        const Scratch scratch;
        scratch.write("m.obj", "o d\xE9mo\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n");
        const std::string model = scratch.write("s.xml", "<scene><object model='m.obj'/><object model='" +
                                                             sourceFile("tests/cases/files/tetra.wrl") + "'/></scene>");
        const Finished finished = runTool({"info", model, "--json"});
        CHECK(finished.json()["triangles"] == 5);
        CHECK(!finished.errors.empty());
    }

    TEST_CASE("check") {
        nlohmann::json json = runTool({"check", kCube, kCube, "--pose-b=0.25,0.125,0.75", "--json"}).json();
        CHECK((json["intersects"] == true && json["trianglePairs"] > 0 && json["distance"] == 0 &&
               json["inside"] == false));
        CHECK((near(vectorOf(json["normal"]), {0, 0, 1}) && near(json["depth"], 0.25, 1e-8) &&
               !json.contains("firstContact")));
        json =
            runTool({"check", kCube, kCube, "--pose-a", "-1,0,0,0,0,0,2", "--pose-b=3,0,0", "--to-b=-9,0,0", "--json"})
                .json();
        CHECK((json["intersects"] == false && json["distance"] == 3 && json["normal"].is_null() &&
               near(json["firstContact"], 0.25)));
        CHECK(runTool({"check", kCube, kCube, "--pose-b=3,0,0", "--to-b=9,0,0", "--json"})
                  .json()
                  .at("firstContact")
                  .is_null());
        CHECK(runTool({"check", sourceFile("tests/cases/meshes/cube_small.stl"), kCube, "--json"}).json()["inside"] ==
              true);
        CHECK(runTool({"check", kCube, kCube}).status == 0);
        CHECK(runTool({"check", kCube, kCube, "--fail-on-contact"}).status == 1);
        CHECK(runTool({"check", kCube, kCube, "--pose-b=3,0,0", "--fail-on-contact"}).status == 0);
    }

    TEST_CASE("run finds the crash, and gives the same bytes on any number of threads") {
        const Finished finished = runTool({"run", kCrash, "--json", "--threads", "1"});
        const nlohmann::json events = finished.json()["events"];
        CHECK(finished.json()["frames"] == 301);
        REQUIRE(events.size() == 3);
        // Frame 125 is the first after the impact, at 2.068 s, that is worked out below.
        CHECK((events[0]["type"] == "begin" && events[0]["frame"] == 125 && events[0]["time"] == 125.0 / 60 &&
               events[1]["type"] == "end"));
        CHECK(events[0]["a"] ==
              nlohmann::json{{"object", "car"}, {"part", "rear_right"}, {"path", "wheels/rear_right"}});
        CHECK((events[0]["b"]["part"] == "front_bumper" && near(events[0]["closingSpeed"], 16.5 / 2.1, 1e-5) &&
               events[2]["b"]["object"] == "barrier"));
        CHECK(runTool({"run", kCrash, "--json", "--threads", "4"}).output == finished.output);

        // The truck's bumper, 3.85 ahead of it, reaches the wheel's face at x = 0.9.
        const nlohmann::json swept =
            runTool({"run", kCrash, "--json", "--continuous", "--rate", "10", "--duration", "2.5"}).json();
        CHECK((swept["frames"] == 26 && near(swept["events"][0]["time"], (21 - 3.85 - 0.9) / 16.5 * 2.1, 1e-6)));
        CHECK(runTool({"run", kCrash, "--json", "--parts"}).json()["events"].size() > 6);
        CHECK(runTool({"run", kCrash, "--fail-on-contact"}).status == 1);
    }

    TEST_CASE("run takes a model's top-level children as objects, moved by their own callbacks") {
        const osg::ref_ptr<osg::AnimationPath> path = new osg::AnimationPath;
        path->setLoopMode(osg::AnimationPath::NO_LOOPING);
        path->insert(0, {{5, 0, 0}});
        path->insert(2, {{-3, 0, 0}});
        const osg::ref_ptr<osg::Node> mover = placed(cube().geometry("nose"), {}, "box");
        mover->setUpdateCallback(new osg::AnimationPathCallback(path));
        const Scratch scratch;
        const nlohmann::json json =
            runTool({"run", scratch.write("s.osgt", *group({cube().geometry("box"), group({}), mover})), "--rate=4",
                     "--json"})
                .json();
        CHECK((json["frames"] == 9 && json["events"].size() == 2 && json["events"][0]["frame"] == 4 &&
               json["events"][1]["frame"] == 7));
        CHECK(json["events"][0]["b"] == nlohmann::json{{"object", "box[2]"}, {"part", "nose"}, {"path", "nose"}});
    }

    TEST_CASE("bad input and usage end with status 2 and the cause") {
        const Scratch scratch;
        checkRefused({}, "Usage");
        checkRefused({"inf"}, "inf");
        checkRefused({"info", scratch.path("lost.obj")}, "lost.obj: no such file");
        checkRefused({"info", scratch.write("lines.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), "--json"}, "no triangles");
        checkRefused({"check", kCube, kCube, "--pose-a=1,2"}, "--pose-a: a pose is");
        checkRefused({"check", kCube, kCube, "--pose-b=nan,0,0"}, "'nan' is not a finite number");
        checkRefused({"check", kCube, kCube, "--to-b=0,0,0,0,0,0,0"}, "quaternion is zero");
        checkRefused({"run", kCrash, "--rate=0"}, "--rate");
        checkRefused({"run", kCrash, "--duration=1e12"}, "the limit is");
        checkRefused({"run", kCrash, "--threads=-1"}, "--threads");
    }

    TEST_CASE("the minimal example finds the first frame in which the car reaches the barrier") {
        // The car is at y = -8 + 0.1 * frame. By data/generator/Vehicles.cpp, its bumper ends 2.22 ahead of that and
        // the barrier reaches back to -0.32, so they are apart up to frame 54. Brute force goes on from there.
        const auto trianglesIn = [](const std::string& file, double y) {
            const Mesh mesh = Mesh::fromNode(*loadModel(sourceFile(file)));
            Soup soup;
            for (std::uint32_t corner = 0; corner < 3 * mesh.triangleCount(); ++corner) {
                soup.vertices.emplace_back(mesh.corners(corner / 3)[corner % 3]);
                soup.indices.push_back(corner);
            }
            return trianglesOf(soup, at(0, y, 0));
        };
        const Triangles barrier = trianglesIn("data/barrier.osgt", 0);
        int frame = 55;
        while (frame < 60 && allMeeting(trianglesIn("data/car.osgt", -8 + 0.1 * frame), barrier).empty()) ++frame;
        CHECK(runProgram("minimal", {sourceFile("data")}).output ==
              "frame " + std::to_string(frame) + ": car/front_bumper meets middle_block\n");
    }

    TEST_CASE("the clamp example stands its car on the hills' formula") {
        const auto ground = [](double x, double y) { return 1.5 * std::sin(y / 6) + std::cos(x / 8); };
        const std::string output = runProgram("clamp", {sourceFile("data")}).output;
        std::istringstream rows(output.substr(output.find('\n')));
        for (int y = 5; y < 60; y += 5) {
            std::array<double, 4> row{};
            for (double& cell : row) rows >> cell;
            // The probes are 1.35 ahead and behind, and 0.8 to each side. Triangles of size 1 lie within an eighth of
            // the curvatures, (1.5 / 36 + 1 / 64) / 8 = 0.007, of the formula. The rest is the printed rounding.
            const double front = ground(20, y + 1.35);
            const double left = ground(19.2, y - 1.35);
            const double right = ground(20.8, y - 1.35);
            const double pitch = std::atan((front - (left + right) / 2) / 2.7);
            const double roll = std::atan((left - right) / 1.6 * std::cos(pitch));
            CHECK((row[0] == y && near(row[1], (2 * front + left + right) / 4, 0.013)));
            CHECK((near(row[2], osg::RadiansToDegrees(pitch), 0.4) && near(row[3], osg::RadiansToDegrees(roll), 0.6)));
        }
        CHECK(output.ends_with("\n   60  off the terrain\n")); // the hills end there, short of the front probe
    }

    TEST_CASE("the manual shows its whole programs as they are") {
        const std::string study = readFile(sourceFile("examples/study.cpp"));
        CHECK(holds(readFile(sourceFile("README.md")), readFile(sourceFile("examples/minimal.cpp"))));
        CHECK((holds(readFile(sourceFile("docs/studies.md")), study) && std::ranges::count(study, '\n') <= 30));
    }

    TEST_CASE("the models in data/ are those that the generator makes") {
        const Scratch scratch;
        REQUIRE(runProgram("make_models", {scratch.path("")}).status == 0);
        int count = 0;
        for (const auto& entry : std::filesystem::directory_iterator(scratch.path(""))) {
            const ModelInfo made = inspect(*loadModel(entry.path().string()));
            const ModelInfo kept = inspect(*loadModel(sourceFile("data/" + entry.path().filename().string())));
            CHECK((made.triangles == kept.triangles && made.parts.size() == kept.parts.size() &&
                   near(made.area, kept.area, 1e-4)));
            ++count;
        }
        CHECK(count >= 3);
    }
}

} // namespace test
