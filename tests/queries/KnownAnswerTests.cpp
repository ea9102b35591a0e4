#include "tests/support/BruteForce.h"
#include "tests/support/Program.h"

#include <fstream>
#include <sstream>

namespace test {
namespace {

Mesh caseMesh(const nlohmann::json& name) {
    return Mesh::fromNode(*loadModel(sourceFile("tests/cases/meshes/" + name.get<std::string>())), meshOptions());
}

osg::Matrixd casePose(const nlohmann::json& pose) {
    const osg::Quat rotation(pose[3], pose[4], pose[5], pose[6]);
    return osg::Matrixd::rotate(rotation / rotation.length()) * osg::Matrixd::translate(vectorOf(pose));
}

void forEachCase(const std::string& file, const std::function<void(const nlohmann::json&)>& body) {
    const nlohmann::json cases = nlohmann::json::parse(readFile(sourceFile("tests/cases/" + file)));
    REQUIRE(cases.size() > 5);
    forEachInstructionSet([&] {
        for (const nlohmann::json& known : cases) {
            INFO(known["what"].get<std::string>());
            body(known);
        }
    });
}

void forEachLine(const std::string& file, const std::function<void(std::istream&)>& body) {
    forEachInstructionSet([&] {
        std::ifstream lines(sourceFile("tests/cases/" + file));
        int count = 0;
        for (std::string line; std::getline(lines, line); ++count) {
            INFO(line);
            std::istringstream fields(line);
            body(fields);
        }
        CHECK(count > 200);
    });
}

osg::Vec3f readPoint(std::istream& fields) {
    osg::Vec3f point;
    for (int axis = 0; axis < 3; ++axis) {
        std::string word;
        fields >> word;
        point[axis] = std::strtof(word.c_str(), nullptr);
    }
    return point;
}

/// With far-off copies, so that the triangle is reached through the boxes of a tree.
Mesh amongOthers(Soup soup, double side) {
    const Soup one = soup;
    const double size = one.mesh().bounds().radius() + one.mesh().bounds().center().length();
    for (int copy = 1; copy < 12; ++copy) soup.append(one, at(side * size * (4 + copy), 0, 0));
    return soup.mesh();
}

} // namespace

TEST_SUITE("known answers") {

    TEST_CASE("triangle pairs") {
        forEachLine("triangle-pairs.txt", [](std::istream& fields) {
            std::array<Soup, 2> soups;
            double largest = 0;
            for (Soup& soup : soups) {
                soup = {{readPoint(fields), readPoint(fields), readPoint(fields)}, {0, 1, 2}};
                for (const osg::Vec3f& vertex : soup.vertices) largest = std::max(largest, osg::Vec3d(vertex).length());
            }
            bool meet = false;
            double distance = 0;
            fields >> meet >> distance;
            const Mesh a = soups[0].mesh();
            const Mesh b = soups[1].mesh();
            REQUIRE(intersects(a, {}, b, {}) == meet);
            REQUIRE(intersects(b, {}, a, {}) == meet);
            const std::vector<TrianglePair> pairs =
                intersectingTriangles(amongOthers(soups[0], 1), {}, amongOthers(soups[1], -1), {});
            REQUIRE((!pairs.empty() && pairs.front() == TrianglePair{0, 0}) == meet);

            const ClosestPoints closest = closestPoints(a, {}, b, {});
            REQUIRE((closest.distance == 0) == meet);
            REQUIRE(near(closest.distance, distance, 1e-7 * distance + 1e-12 * largest));
            REQUIRE(closestPoints(b, {}, a, {}).distance ==
                    doctest::Approx(closest.distance).scale(largest).epsilon(1e-12));
            REQUIRE(distanceTo(trianglesOf(soups[0], {}), closest.pointA) <= 1e-9 * largest);
            REQUIRE(distanceTo(trianglesOf(soups[1], {}), closest.pointB) <= 1e-9 * largest);
            REQUIRE(contact(a, {}, b, {}).has_value() == meet);
        });
    }

    TEST_CASE("mesh pairs") {
        forEachCase("meshes/expected.json", [](const nlohmann::json& known) {
            for (const auto& [first, second] : {std::pair("A", "B"), std::pair("B", "A")}) {
                const Mesh a = caseMesh(known[*first == 'A' ? "a" : "b"]);
                const Mesh b = caseMesh(known[*second == 'A' ? "a" : "b"]);
                const osg::Matrixd poseA = casePose(known[std::string("pose") + first]);
                const osg::Matrixd poseB = casePose(known[std::string("pose") + second]);
                const double distance = known["distance"];
                CHECK(intersects(a, poseA, b, poseB) == known["surfacesIntersect"].get<bool>());
                if (!known["trianglePairs"].is_null())
                    CHECK(intersectingTriangles(a, poseA, b, poseB).size() ==
                          known["trianglePairs"].get<std::size_t>());
                CHECK(near(closestPoints(a, poseA, b, poseB).distance, distance, 1e-6 * distance));
                CHECK(isWithin(a, poseA, b, poseB, distance * 1.0001));
                CHECK(isWithin(a, poseA, b, poseB, distance * 0.9999) == (distance == 0));
                CHECK((a.isClosed() && b.isClosed() &&
                       (contains(a, poseA, b, poseB) || contains(b, poseB, a, poseA))) == known["inside"].get<bool>());
            }
        });
    }

    TEST_CASE("rays through shared edges and corners") {
        const Mesh mesh = caseMesh("ball.stl");
        forEachLine("rays.txt", [&](std::istream& fields) {
            const osg::Vec3d start = readPoint(fields);
            const Ray ray = Ray::between(start, readPoint(fields));
            double fraction = 0;
            fields >> fraction;
            REQUIRE(intersects(mesh, {}, ray));
            REQUIRE(near(castRay(mesh, {}, ray).value().distance, fraction * ray.length, 1e-8));
            REQUIRE(castRayAll(mesh, {}, ray).size() == 1);
        });
    }

    TEST_CASE("sweeps") {
        forEachCase("sweeps.json", [](const nlohmann::json& known) {
            const Sweep still{casePose(known["poseA"]), casePose(known["poseA"])};
            const Sweep moving{casePose(known["fromB"]), casePose(known["toB"])};
            for (const std::optional<Impact>& impact :
                 {firstImpact(caseMesh(known["a"]), still, caseMesh(known["b"]), moving),
                  firstImpact(caseMesh(known["b"]), moving, caseMesh(known["a"]), still)}) {
                REQUIRE(impact.has_value() == !known["firstContact"].is_null());
                if (!impact) continue;
                CHECK(impact->time <= known["firstContact"].get<double>());
                CHECK(impact->time >= known["firstContact"].get<double>() - 1e-5);
                CHECK(near(impact->normal.length(), 1));
            }
        });
    }

    TEST_CASE("depths") {
        forEachCase("depths.json", [](const nlohmann::json& known) {
            const Mesh a = caseMesh(known["a"]);
            const Mesh b = caseMesh(known["b"]);
            const osg::Matrixd poseA = casePose(known["poseA"]);
            const osg::Matrixd poseB = casePose(known["poseB"]);
            const std::vector<Contact> regions = contactRegions(a, poseA, b, poseB);
            REQUIRE(regions.size() == 1);
            Contact reversed = contact(b, poseB, a, poseA).value();
            reversed.normal = -reversed.normal;
            for (const Contact& found : {regions.front(), contact(a, poseA, b, poseB).value(), reversed}) {
                CHECK(near(found.depth, known["depth"], 1e-8));
                CHECK(near(found.normal, vectorOf(known["normal"])));
            }
        });
    }

    TEST_CASE("scenes") {
        forEachCase("scenes/expected.json", [](const nlohmann::json& known) {
            const osg::ref_ptr<osg::Node> node =
                loadModel(sourceFile("tests/cases/scenes/" + known["file"].get<std::string>()));
            const ModelInfo info = inspect(*node);
            const Mesh mesh = Mesh::fromNode(*node, meshOptions());
            const osg::ref_ptr<World> world = World::create();
            const ObjectId object = world->add(*node);
            if (!known["triangles"].is_null()) {
                CHECK(info.triangles == known["triangles"].get<std::size_t>());
                CHECK(near(info.area, known["area"], 1e-6));
            }
            CHECK(mesh.triangleCount() == info.triangles);
            CHECK(world->intersectingTriangles(PlaneSet{}).size() == info.triangles);
            for (const osg::BoundingBoxd& bounds : {info.bounds, mesh.bounds(), world->bounds(object)}) {
                CHECK(near(bounds._min, vectorOf(known["min"]), 1e-6));
                CHECK(near(bounds._max, vectorOf(known["max"]), 1e-6));
            }
        });
    }
}

} // namespace test
