// Runs the commands of tests/cases/touching and tests/cases/clashes through the tool.

#include "tests/contact/Faceting.h"
#include "tests/support/KnownCases.h"

#include <iomanip>
#include <sstream>

namespace test {
namespace {

using Json = nlohmann::json;

/// A case in other units and axes, with its vertices rounded to floats again.
class Recast {
public:
    Recast(const osg::Quat& turn, double scale) : _turn(turn), _scale(scale) {}

    /// Each part is wound either way. A round one is turned again with other facets, and any may be subdivided.
    std::string model(const std::string& text, Random& random, int& roundParts) const {
        std::vector<faceting::NamedPolygons> parts = faceting::parseObj(text);
        for (auto& [name, polygons] : parts) {
            const unsigned facets = 16 + random.below(48);
            if (auto turned = faceting::turnedAgain(polygons, facets, random.between(0, 1))) {
                polygons = std::move(*turned);
                ++roundParts;
            }
            for (unsigned cuts = random.below(3); cuts > 0 && polygons.size() < 200; --cuts)
                polygons = faceting::subdivided(polygons);
            const bool rewound = random.chance(0.5);
            for (faceting::Polygon& polygon : polygons) {
                if (rewound) std::reverse(polygon.begin(), polygon.end());
                for (osg::Vec3d& point : polygon) point = _turn * point * _scale;
            }
        }
        return faceting::objText(parts);
    }

    std::string argument(const std::string& word) const {
        const std::string flag = word.substr(0, word.find('=') + 1);
        std::istringstream value(word.substr(flag.size()));
        std::ostringstream out;
        out << std::setprecision(17) << flag;
        osg::Vec3d vector;
        char comma = 0;
        value >> vector.x() >> comma >> vector.y() >> comma >> vector.z();
        if (flag == "--clearance=" || flag == "--tolerance=") {
            out << vector.x() * _scale;
        } else if (flag == "--by=" || flag == "--axis=" || flag == "--about=") {
            vector = _turn * vector * _scale;
            out << vector.x() << ',' << vector.y() << ',' << vector.z();
        } else {
            return word;
        }
        return out.str();
    }

    /// Takes the lengths of a result back to the case's units.
    void restore(Json& result) const {
        for (const auto& entry : result.items()) {
            if (entry.value().is_structured()) restore(entry.value());
            if (entry.value().is_number() &&
                (entry.key() == "travel" || entry.key() == "depth" || entry.key() == "distance"))
                entry.value() = entry.value().get<double>() / _scale;
        }
    }

private:
    osg::Quat _turn;
    double _scale;
};

void checkCase(const Json& known, std::vector<std::string> command, const Recast& recast) {
    command.emplace_back("--json");
    const Finished finished = runTool(command);
    REQUIRE_MESSAGE(finished.status == known.value("status", 0), finished.errors);
    Json result = Json::parse(finished.output);
    recast.restore(result);
    result.erase("results"); // a study's trials, which would bury a failure's message
    CHECK_MESSAGE(fitsRow(result, known["expect"]), known["what"].dump(), " gives ", result.dump());
}

void forEachKnownCase(const std::function<void(const Json& known, const std::string& folder)>& body) {
    for (const char* name : {"touching", "clashes"}) {
        const std::string folder = sourceFile("tests/cases/") + name + '/';
        const Json cases = Json::parse(readFile(folder + "cases.json"));
        REQUIRE(cases.size() >= 8);
        for (const Json& known : cases) body(known, folder);
    }
}

} // namespace

TEST_SUITE("contact") {
    TEST_CASE("the known cases of things that touch") {
        forEachKnownCase([](const Json& known, const std::string& folder) {
            std::vector<std::string> command = known["command"];
            for (std::string& word : command) {
                if (word.ends_with(".obj") || word.ends_with(".xml")) word.insert(0, folder);
            }
            checkCase(known, command, {{}, 1});
        });
    }

    TEST_CASE("the known pulls and clashes, tilted, in other units, with other facets and wound the other way") {
        const Scratch scratch;
        Random random(13);
        int roundParts = 0;
        forEachKnownCase([&](const Json& known, const std::string& folder) {
            if (known["command"][0] != "pull" && known["command"][0] != "clash") return;
            for (const double scale : {1000.0, 1 / 0.0254}) {
                CAPTURE(scale);
                const Recast recast(random.rotation(), scale);
                std::vector<std::string> command = known["command"];
                command.emplace_back("--tolerance=0.001");
                for (std::string& word : command) word = recast.argument(word);
                command[1] = scratch.write(command[1], recast.model(readFile(folder + command[1]), random, roundParts));
                checkCase(known, command, recast);
            }
        });
        CHECK(roundParts >= 40);
    }
}

} // namespace test
