#include "tests/support/Program.h"

namespace test {
namespace {

/// Every bit of every query's answer.
std::vector<double> answersOf(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const Sweep& sweep) {
    std::vector<double> answers{intersects(a, poseA, b, sweep.to) ? 1.0 : 0.0,
                                isWithin(a, poseA, b, sweep.from, 1) ? 1.0 : 0.0};
    const auto add = [&](const osg::Vec3d& point, double value, std::uint32_t triangle) {
        answers.insert(answers.end(), {point.x(), point.y(), point.z(), value, static_cast<double>(triangle)});
    };
    for (const TrianglePair& pair : intersectingTriangles(a, poseA, b, sweep.to)) add({}, pair.a, pair.b);
    for (const osg::Matrixd& pose : {sweep.from, sweep.to}) {
        const ClosestPoints closest = closestPoints(a, poseA, b, pose);
        add(closest.pointA, closest.distance, closest.triangles.b);
    }
    if (const auto found = contact(a, poseA, b, sweep.to))
        add(found->point + found->normal, found->depth, found->triangles.a);
    if (const auto impact = firstImpact(a, {poseA, poseA}, b, sweep))
        add(impact->point + impact->normal, impact->time, impact->triangles.a);
    for (const RayHit& hit : castRayAll(a, poseA, Ray::between(sweep.from.getTrans(), poseA.getTrans())))
        add(hit.normal, hit.distance, hit.triangle);
    for (const std::uint32_t triangle : intersectingTriangles(a, poseA, Sphere{sweep.to.getTrans(), 0.4}))
        add({}, 0, triangle);
    return answers;
}

} // namespace

TEST_SUITE("layouts") {

    TEST_CASE("any two layouts give the default's answers bit for bit, also after a refit") {
        Random random(8);
        for (const TreeLayout layoutA : kLayouts) {
            for (const TreeLayout layoutB : kLayouts) {
                INFO(static_cast<int>(layoutA), " against ", static_cast<int>(layoutB));
                Soup soupA = scatter(random, 1 + random.below(50)).append(ball(4));
                const Soup soupB = random.chance(0.5) ? cube(0.3F) : scatter(random, 1 + random.below(9));
                Mesh a = soupA.mesh({.tree = layoutA});
                if (random.chance(0.5)) {
                    for (osg::Vec3f& vertex : soupA.vertices) vertex.z() += 0.2F * vertex.x();
                    a.setVertices(soupA.vertices);
                }
                const osg::Matrixd base = osg::Matrixd::translate(random.chance(0.3) ? kFarAway : osg::Vec3d());
                const osg::Matrixd poseA = random.affinePose(0.2) * base;
                const osg::Matrixd turn = osg::Matrixd::rotate(random.rotation());
                const Sweep sweep{turn * at(4, 0, 0) * base, random.rigidPose(0.9) * base};
                REQUIRE(answersOf(a, poseA, soupB.mesh({.tree = layoutB}), sweep) ==
                        answersOf(soupA.mesh({}), poseA, soupB.mesh({}), sweep));
            }
        }
    }

    TEST_CASE("large curved meshes, which the default walks with slabs once it has them, agree with a plain tree") {
        Random random(9);
        const Soup soup = ball(66);
        REQUIRE(soup.indices.size() / 3 > 8192);
        const Mesh wide = soup.mesh({});
        const Mesh plain = soup.mesh({.tree = TreeLayout::Binary});
        const osg::Matrixd close = osg::Matrixd::translate(osg::Vec3d(2, 1, 2) * (2.0005 / 3));
        const TestCounts withoutSlabs = countTests(wide, {}, wide, close);
        for (int round = 0; round < 60; ++round) REQUIRE(!intersects(wide, {}, wide, at(9, 0, 0)));
        REQUIRE(countTests(wide, {}, wide, close).boxes < withoutSlabs.boxes);

        for (int round = 0; round < 40; ++round) {
            const osg::Matrixd frame = random.affinePose(1);
            const osg::Vec3d direction = random.rotation() * osg::Vec3d(2 - random.between(0, 0.004), 0, 0);
            const osg::Matrixd pose =
                osg::Matrixd::rotate(random.rotation()) * osg::Matrixd::translate(direction) * frame;
            const std::vector<TrianglePair> expected = intersectingTriangles(plain, frame, plain, pose);
            forEachInstructionSet([&] {
                REQUIRE(intersectingTriangles(wide, frame, wide, pose) == expected);
                REQUIRE(intersects(wide, frame, wide, pose) == !expected.empty());
            });
        }
    }

    TEST_CASE("a cache's front changes no answer as meshes creep, jump, are edited and are swapped") {
        Random random(11);
        PairCache cache;
        int touching = 0;
        for (const TreeLayout layout : kLayouts) {
            Soup soup = scatter(random, 60);
            Mesh a = soup.mesh({.tree = layout});
            const Mesh b = scatter(random, 20).mesh({.tree = TreeLayout::Compressed});
            osg::Matrixd pose;
            for (int frame = 0; frame < 300; ++frame) {
                pose = frame % 25 == 0 ? random.rigidPose(0.7) : pose * osg::Matrixd::translate(random.point(0.02));
                if (frame % 40 == 7) {
                    for (osg::Vec3f& vertex : soup.vertices) vertex.set(vertex.y(), vertex.z(), vertex.x());
                    a.setVertices(soup.vertices);
                }
                const bool expected = !intersectingTriangles(a, {}, b, pose).empty();
                REQUIRE((frame % 33 == 0 ? intersects(b, {}, a, osg::Matrixd::inverse(pose), &cache)
                                         : intersects(a, {}, b, pose, &cache)) == expected);
                touching += expected ? 1 : 0;
            }
        }
        CHECK((touching > 200 && touching < 1900));
    }

    TEST_CASE("the published trees have their published sizes") {
        Random random(10);
        for (const unsigned count : {1U, 2U, 3U, 7U, 768U, 1001U}) {
            const Soup soup = scatter(random, count);
            const auto bytesOf = [&](TreeLayout tree) { return soup.mesh({.tree = tree}).treeBytes(); };
            CHECK(bytesOf(TreeLayout::Binary) == 28 * (2 * count - 1));
            CHECK(bytesOf(TreeLayout::Quantized) == 16 * (2 * count - 1));
            CHECK(bytesOf(TreeLayout::NoLeaf) == 32 * (count - 1));
            CHECK(bytesOf(TreeLayout::QuantizedNoLeaf) == 20 * (count - 1));
            CHECK(
                (bytesOf(TreeLayout::Compressed) <= 21 * count && bytesOf(TreeLayout::Compressed) >= 21 * (count - 1)));
        }
        CHECK_REFUSED(cube().mesh({.tree = static_cast<TreeLayout>(7)}), "layout is unknown");
    }

    TEST_CASE("the tool gives the same bytes with any tree, and compares them") {
        const std::string bay = sourceFile("data/avionics_bay.xml");
        const std::string barrier = sourceFile("data/barrier.osgt");
        for (std::vector<std::string> command :
             {std::vector<std::string>{"run", sourceFile("data/crash.xml"), "--continuous", "--json"},
              {"clash", bay, "--clearance", "0.01", "--json"},
              {"pull", sourceFile("data/aircraft.xml"), "battery", "--by=0,0,1", "--json"}}) {
            const Finished expected = runTool(command);
            REQUIRE(expected.json().size() >= 3);
            command.insert(command.end(), {"--tree", ""});
            for (const char* name : {"Quantized-No-Leaf", "oriented"}) {
                command.back() = name;
                CHECK(runTool(command).output == expected.output);
            }
        }
        checkRefused({"check", barrier, barrier, "--tree", "kd"},
                     "wide,binary,no-leaf,quantized,quantized-no-leaf,compressed,oriented");

        const std::string cube = sourceFile("tests/cases/meshes/cube.stl");
        const nlohmann::json json = runTool({"compare", cube, cube, "--pose-b=0.3,0.4,0.5", "--json"}).json();
        REQUIRE((json["layouts"].size() == 7 && json["touching"] == 1));
        CHECK((json["layouts"][4]["name"] == "quantized-no-leaf" && json["layouts"][4]["bytes"] == 2 * 11 * 20));
        for (const nlohmann::json& layout : json["layouts"])
            CHECK((layout["boxTests"] > 1 && layout["triangleTests"] > 5 && layout["triangleTests"] <= 144 &&
                   layout["buildSeconds"] > 0));
    }
}

} // namespace test
