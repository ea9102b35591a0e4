// Runs the commands of tests/cases/touching and tests/cases/clashes through the tool. tests/cases/README.md says how
// their expectations are written.

#include "tests/contact/Faceting.h"
#include "tests/support/Program.h"

#include <iomanip>
#include <sstream>

namespace test {
namespace {

using Json = nlohmann::json;

bool fitsExpectation(const Json& got, const Json& want);

/// A key is a dotted path, or several with '|' between them, of which any may fit.
bool fitsRow(const Json& row, const Json& want) {
    for (const auto& entry : want.items()) {
        bool any = false;
        std::istringstream paths(entry.key());
        for (std::string path; std::getline(paths, path, '|');) {
            std::replace(path.begin(), path.end(), '.', '/');
            const Json::json_pointer pointer('/' + path);
            any = any || (row.contains(pointer) && fitsExpectation(row[pointer], entry.value()));
        }
        if (!any) return false;
    }
    return true;
}

bool fitsRule(const Json& got, const std::string& rule, const Json& value) {
    const auto has = [&](const Json& want) {
        return std::any_of(got.begin(), got.end(), [&](const Json& row) { return fitsRow(row, want); });
    };
    if (rule == "between") return got.is_number() && value[0] <= got && got <= value[1];
    REQUIRE(got.is_array());
    if (rule == "count") return got.size() == value;
    if (rule == "hasAll") return std::all_of(value.begin(), value.end(), has);
    REQUIRE((rule == "has" || rule == "hasNo"));
    return has(value) == (rule == "has");
}

bool fitsExpectation(const Json& got, const Json& want) {
    if (want.is_number()) return got.is_number() && near(got, want, 1e-4 * std::max(1.0, std::abs(want.get<double>())));
    if (want.is_array()) return std::equal(got.begin(), got.end(), want.begin(), want.end(), fitsExpectation);
    if (!want.is_object()) return got == want;
    const auto rules = want.items();
    return std::all_of(rules.begin(), rules.end(),
                       [&](const auto& rule) { return fitsRule(got, rule.key(), rule.value()); });
}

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
