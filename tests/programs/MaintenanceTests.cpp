#include "tests/support/Program.h"

namespace test {
namespace {

const std::string kHangar = sourceFile("data/hangar.xml");
const std::string kBay = sourceFile("data/avionics_bay.xml");

} // namespace

TEST_SUITE("programs") {
    TEST_CASE("clash") {
        const Scratch scratch;
        const std::string model = scratch.write("m.osgt", *group({cube(2).geometry("<b>"), cube().geometry("core"),
                                                                  placed(cube().geometry("lid"), at(0, 0, 2.5)),
                                                                  placed(cube().geometry("=cap"), at(0, 0, 3.75))}));
        const nlohmann::json json = runTool({"clash", model, "--clearance", "0.25", "--json"}).json();
        REQUIRE((json["parts"] == 4 && json["clashes"].size() == 3));
        CHECK((json["clashes"][0]["type"] == "inside" && json["clashes"][0]["distance"] == 1.5 &&
               json["clashes"][1]["type"] == "touch"));
        CHECK((json["clashes"][2]["type"] == "near" && json["clashes"][2]["point"][2] == 3));
        CHECK(json["clashes"][2]["b"] == nlohmann::json{{"object", "m"}, {"part", "=cap"}, {"path", "=cap"}});

        const Finished finished = runTool({"clash", "--csv", model, "--clearance=1", "--fail-on-contact"});
        CHECK((finished.status == 1 && holds(finished.output, "\"'=cap\"")));
        CHECK(runTool({"clash", kHangar, "--json", "--threads=1"}).output ==
              runTool({"clash", kHangar, "--json", "--threads=4"}).output);
        checkRefused({"clash", model, "--clearance=-1"}, "the clearance is negative");
    }

    TEST_CASE("pull") {
        const Scratch scratch;
        nlohmann::json json = runTool({"pull", kBay, "tcas", "--by=0,-0.3,0", "--clearance=0.02", "--json"}).json();
        REQUIRE((json["clear"] == false && json["events"].size() == 2));
        CHECK((json["events"][0]["type"] == "near" && near(json["events"][0]["travel"], 0.145, 1e-5)));
        CHECK((json["events"][1]["type"] == "strike" && near(json["events"][1]["travel"], 0.165, 1e-6)));
        CHECK((json["events"][1]["path"] == "structure/cable_duct" && json["events"][1]["by"]["part"] == "tcas"));

        const std::string path = scratch.write("p.path", "0 0 0 0 0 0 0 1\n1 0 0.5 0 0 0 0 1\n2 0 0 0 0 0 0 1\n");
        json = runTool({"pull", kHangar, "aircraft/propeller", "--path", path, "--json", "--fail-on-contact"}).json();
        CHECK((json["clear"] == true && json["events"].size() == 2 && json["events"][1]["type"] == "reseat"));
        CHECK(holds(runTool({"pull", "--csv", kHangar, "battery", "--by=0,0,1"}).output, "\"strike\",0.27"));

        scratch.write("plain.osgt", *group({cube().geometry()}));
        scratch.write("named.osgt", *group({cube().geometry()}, "solid"));
        const std::string scene = scratch.write("s.xml", "<scene><object name='peg' model='named.osgt'/><object "
                                                         "name='wall' model='plain.osgt' position='3 0 0'/></scene>");
        json = runTool({"pull", scene, "peg", "--by=2.5,0,0", "--json"}).json()["events"].at(0);
        CHECK((json["part"] == "wall" && json["by"]["part"] == "solid" && near(json["travel"], 2, 1e-6)));

        checkRefused({"pull", kHangar, "batery", "--by=0,0,1"}, "the closest are 'battery'");
        checkRefused({"pull", kHangar, "blade", "--by=0,0,1"}, "aircraft/propeller/blade[2]");
        checkRefused({"pull", kHangar, "battery"}, "either --by");
        checkRefused({"pull", kHangar, "--by=0,0,1"}, "PART is required");
    }

    TEST_CASE("info drafts an attribute file, which stands in for its model, and does not overwrite unasked") {
        const Scratch scratch;
        const std::string model = sourceFile("data/ladder.osgt");
        const std::string draft = scratch.path("ladder.xml");
        const nlohmann::json json = runTool({"info", model, "--write", draft, "--json"}).json();
        CHECK(runTool({"info", draft, "--json"}).json() == json);

        scratch.write("ladder.xml", "<product model='" + model + "' units='cm'><ignore name='step'/></product>");
        checkRefused({"info", model, "--write", draft}, "exists already");
        const nlohmann::json converted = runTool({"info", draft, "--json"}).json();
        CHECK((converted["parts"].size() == 2 && near(converted["max"][2], 0.0154, 1e-8)));
        CHECK(runTool({"info", model, "--write", draft, "--force"}).status == 0);
        CHECK(holds(readFile(draft), "<part path=\"step[2]\""));
    }

    TEST_CASE("the trainer replays a task without a window") {
        const Finished finished = runProgram("trainer", {kHangar, "--replay", sourceFile("data/battery_task.json")});
        CHECK(holds(finished.output, "strike  aircraft/top_cowling"));
        CHECK(finished.output.ends_with("1 strike in 3 steps\n"));

        const Finished refused = runProgram("trainer", {kHangar, "--replay", kHangar});
        CHECK((refused.status == 2 && holds(refused.errors, "hangar.xml: ")));
    }
}

} // namespace test
