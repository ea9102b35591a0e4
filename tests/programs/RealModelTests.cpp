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

using Corners = std::array<osg::Vec3d, 3>;

/// Of the parts whose names start so.
std::vector<Corners> trianglesNamed(const Mesh& model, const std::string& start) {
    std::vector<Corners> triangles;
    for (std::uint32_t index = 0; index < model.triangleCount(); ++index) {
        if (model.source(index).part.name().starts_with(start)) triangles.push_back(model.corners(index));
    }
    return triangles;
}

/// The triangle's bounds as seen along y.
osg::BoundingBoxd columnOf(const Corners& triangle) {
    osg::BoundingBoxd bounds;
    for (const osg::Vec3d& corner : triangle) bounds.expandBy(corner.x(), 0, corner.z());
    return bounds;
}

/// The least move along y beyond `after` at which a corner meets a face or an edge meets an edge. It tries every two
/// triangles, and uses none of the library's geometry.
double nextTouchAlongY(const std::vector<Corners>& moving, const std::vector<Corners>& still, double after) {
    double least = std::numeric_limits<double>::infinity();
    // Solves gap = s * u + t * v + travel * y, where (s, t) must lie in the unit triangle or else the unit square.
    const auto meet = [&](const osg::Vec3d& gap, const osg::Vec3d& u, const osg::Vec3d& v, double mostSum) {
        const double area = (u ^ v).y();
        const double s = (gap ^ v).y() / area;
        const double t = (u ^ gap).y() / area;
        const double travel = gap.y() - s * u.y() - t * v.y();
        if (s >= 0 && t >= 0 && s <= 1 && t <= 1 && s + t <= mostSum && travel > after) least = std::min(least, travel);
    };
    std::vector<osg::BoundingBoxd> columns(still.size());
    std::transform(still.begin(), still.end(), columns.begin(), columnOf);
    for (const Corners& a : moving) {
        const osg::BoundingBoxd column = columnOf(a);
        for (std::size_t index = 0; index < still.size(); ++index) {
            if (!column.intersects(columns[index])) continue;
            const Corners& b = still[index];
            for (std::size_t i = 0; i < 3; ++i) {
                meet(b[0] - a[i], b[0] - b[1], b[0] - b[2], 1);
                meet(b[i] - a[0], a[1] - a[0], a[2] - a[0], 1);
                for (std::size_t j = 0; j < 3; ++j) meet(b[j] - a[i], a[(i + 1) % 3] - a[i], b[j] - b[(j + 1) % 3], 2);
            }
        }
    }
    return least;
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
        const Mesh model = Mesh::fromNode(*loadModel(realModel("M18B_Dromader.ac"), {.textures = false}));
        const double expected =
            nextTouchAlongY(trianglesNamed(model, "Motor"), trianglesNamed(model, "Fuselaje"), events[0]["travel"]);
        CHECK(near(events[1]["travel"], expected, 1e-5));
    }

    TEST_CASE("the Spitfire's parts that are joined or sunk do not go on through their neighbours") {
        const osg::ref_ptr<Product> spitfire = Product::load(realModel("spitfireIIa.ac"), {.textures = false});
        const auto firstStrike = [&](const std::string& part, const osg::Vec3d& by) {
            for (const RemovalEvent& event :
                 pull(*spitfire, spitfire->breakdown().find(part), {osg::Matrixd::translate(by)})) {
                if (event.type == RemovalEvent::Type::Strike)
                    return std::pair(spitfire->breakdown()[event.other].name, event.travel);
            }
            return std::pair(std::string(), -1.0);
        };
        // The flap's upper skin stands 3 mm above its lower one, on a rim that they share.
        const auto [skin, gap] = firstStrike("Flap-Outer-L/Flap-Outer-L-Inner/Flap-Outer-T", {0, -3, 0});
        CHECK((skin == "Flap-Outer-B" && near(gap, 0.003, 1e-4)));
        // The disc has no hole, and lies 16 cm into the spinner. It leaves backward, and forward it only goes deeper.
        CHECK(firstStrike("PropellerDisk", {0.15, 0, 0}).first.empty());
        CHECK(firstStrike("PropellerDisk", {-3, 0, 0}).first == "Spinner");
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
