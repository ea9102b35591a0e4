// On FlightGear's models, which `tests/run real` fetches. CTest leaves this suite out.

#include "tests/support/Program.h"
#include "tests/support/Support.h"

namespace test {
namespace {

std::string realModel(const nlohmann::json& name) {
    return OSGCOLLIDE_BUILD_DIR "/models/" + std::filesystem::path(name.get<std::string>()).filename().string();
}

nlohmann::json knownAnswers(const std::string& kind) {
    return nlohmann::json::parse(readFile(sourceFile("tests/cases/real-models.json"))).at(kind).at(0);
}

} // namespace

TEST_SUITE("real models") {

    TEST_CASE("the jet's clashes") {
        const nlohmann::json known = knownAnswers("clashes");
        const nlohmann::json json =
            runTool({"clash", realModel(known["model"]), "--clearance", known["clearance"].dump(), "--json"}).json();
        const auto isTouch = [](const nlohmann::json& clash) { return clash["type"] == "touch"; };
        CHECK((json["parts"] == known["parts"] && json["clashes"].size() == known["withinClearance"]));
        CHECK(std::count_if(json["clashes"].begin(), json["clashes"].end(), isTouch) == known["touching"]);
    }

    TEST_CASE("the Cessna's door strikes the strut and the boom, and nothing that it is seated in") {
        const nlohmann::json known = knownAnswers("pulls");
        nlohmann::json events =
            runTool({"pull", realModel(known["model"]), known["part"], "--by=0,0,-1.2", "--json"}).json()["events"];
        std::erase_if(events.get_ref<nlohmann::json::array_t&>(),
                      [](const nlohmann::json& event) { return event["type"] != "strike"; });
        REQUIRE(events.size() == known["strikes"].size());
        for (std::size_t index = 0; index < events.size(); ++index) {
            CHECK(events[index]["part"] == known["strikes"][index]["part"]);
            CHECK(near(events[index]["travel"], known["strikes"][index]["travel"], 1e-5));
        }
    }

    TEST_CASE("the Dromader's engine unseats from the fuselage, and then strikes it") {
        const Scratch scratch;
        const std::string file =
            scratch.write("d.xml", "<product model='" + realModel("M18B_Dromader.ac") +
                                       "'><assembly name='engine'><part name='Motor*'/></assembly></product>");
        nlohmann::json events = runTool({"pull", file, "engine", "--by=0,0.6,0", "--json"}).json()["events"];
        std::erase_if(events.get_ref<nlohmann::json::array_t&>(),
                      [](const nlohmann::json& event) { return event["part"] != "Fuselaje"; });
        REQUIRE(events.size() == 2);
        CHECK((events[0]["type"] == "unseat" && events[1]["type"] == "strike" && events[1]["by"]["part"] == "Motor03"));
        CHECK(near(events[1]["travel"], 0.422, 0.0005));
    }

    TEST_CASE("the tug strikes the jet's aileron") {
        const nlohmann::json known = knownAnswers("crashes");
        const Scratch scratch;
        std::string rows;
        for (const nlohmann::json& row : known["path"]) {
            for (const nlohmann::json& value : row) rows += value.dump() + ' ';
            rows += '\n';
        }
        scratch.write("tug.path", rows);
        const std::string scene = scratch.write(
            "apron.xml", "<scene><object up='y' model='" + realModel(known["aircraft"]) +
                             "'/><object up='y' path='tug.path' model='" + realModel(known["vehicle"]) + "'/></scene>");
        const nlohmann::json sampled = runTool({"run", scene, "--json"}).json()["events"].at(0);
        CHECK((sampled["frame"] == known["frame"] && sampled["a"]["part"] == known["part"]));
        const nlohmann::json swept =
            runTool({"run", scene, "--json", "--continuous", "--rate=2"}).json()["events"].at(0);
        CHECK(swept["a"]["part"] == known["part"]);
        CHECK(near(swept["time"], known["time"], 1e-5));
        CHECK(near(vectorOf(swept["point"]), vectorOf(known["point"]), 1e-4));
    }
}

} // namespace test
