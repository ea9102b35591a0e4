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
