// What is made of a plan: its envelope, its procedure file, its animation and its page.

#include "osgcollide/detail/ForPrograms.h"
#include "tests/planning/Planning.h"
#include "tests/support/Program.h"

#include <cstring>

namespace test::plans {
namespace {

/// Each edge is run through once each way.
bool isClosedAndOriented(const Mesh& mesh) {
    std::map<std::pair<osg::Vec3d, osg::Vec3d>, int> edges;
    for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        const std::array<osg::Vec3d, 3> corners = mesh.corners(triangle);
        for (int edge = 0; edge < 3; ++edge) ++edges[{corners[edge], corners[(edge + 1) % 3]}];
    }
    return std::ranges::all_of(edges, [&](const auto& edge) {
        return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
    });
}

/// The solid angle that the mesh covers as seen from the point, in whole spheres.
double windingNumberOf(const Mesh& mesh, const osg::Vec3d& point) {
    double angle = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        std::array<osg::Vec3d, 3> rays = mesh.corners(triangle);
        for (osg::Vec3d& ray : rays) (ray -= point).normalize();
        angle += 2 * std::atan2(rays[0] * (rays[1] ^ rays[2]),
                                1 + rays[0] * rays[1] + rays[1] * rays[2] + rays[2] * rays[0]);
    }
    return angle / (4 * osg::PI);
}

PlanResult planOfPump() {
    return findPlan({sourceFile("data/pump_bay.xml")}, {.without = {"bay", "hatch"}, .timeLimit = 1000});
}

} // namespace

TEST_SUITE("planning") {
    TEST_CASE("an envelope is closed, holds the part all the way, and is no wider than it says") {
        Random random(8);
        // A solid, an open sheet, and two pieces that are far apart.
        for (const Soup& soup : {ball(4), sheet(1, 2), cube(0.2F).append(cube(0.2F), at(2, 0, 0))}) {
            const osg::ref_ptr<Product> product =
                productOf({{"part", soup}, {"other", Soup().append(cube(), at(0, 0, 9))}});
            const Move screw{random.point(1), 400, random.point(1), random.point(0.5)};
            const Envelope envelope = envelopeOf(*product, {.part = "part", .moves = {screw}}, 0.4);
            const Mesh mesh = Mesh::fromNode(*envelope.node);
            CHECK((envelope.accuracy == 0.4 && isClosedAndOriented(mesh)));

            const auto poseAt = [&](double time) {
                return osg::Matrixd::translate(-*screw.about) *
                       osg::Matrixd::rotate(osg::DegreesToRadians(screw.turn) * time, screw.axis) *
                       osg::Matrixd::translate(*screw.about + screw.by * time);
            };
            constexpr int kPoses = 200;
            Triangles places;
            const Mesh part = soup.mesh();
            int touches = 0;
            for (int index = 0; index <= kPoses; ++index) {
                const osg::Matrixd pose = poseAt(1.0 * index / kPoses);
                for (const core::Triangle& triangle : trianglesOf(soup, pose)) places.push_back(triangle);
                touches += intersects(part, pose, mesh, {}) ? 1 : 0;
            }
            CHECK(touches == 0);
            for (const osg::Vec3d& point : {osg::Vec3d(), osg::Vec3d(soup.vertices.back())})
                CHECK(near(windingNumberOf(mesh, point * poseAt(random.between(0, 1))), 1, 1e-6));
            for (int sample = 0; sample < 20; ++sample) {
                const std::array<osg::Vec3d, 3> corners = mesh.corners(random.below(mesh.triangleCount()));
                CHECK(distanceTo(places, (corners[0] + corners[1] + corners[2]) / 3) <= envelope.accuracy);
            }
        }
    }

    TEST_CASE("an envelope lies where the part does in every format, and a bad accuracy is refused") {
        const Scratch scratch;
        const std::string stack = sourceFile("tests/cases/plans/stack.xml");
        const osg::ref_ptr<Product> product = Product::load(stack);
        const osg::BoundingBoxd plug = product->bounds(product->breakdown().find("plug"));
        const Envelope envelope = envelopeOf(*product, {"plug", {at(0, 0, 0.1)}}, 0.02);
        for (const char* name : {"e.obj", "e.STL", "e.glb", "e.osgb", "e.osgt"}) {
            CAPTURE(std::string(name));
            saveModel(*envelope.node, scratch.path(name));
            const Mesh mesh = Mesh::fromNode(*loadModel(scratch.path(name)));
            CHECK(mesh.isClosed());
            CHECK((mesh.bounds().contains(plug._min) && mesh.bounds().contains(plug._max + osg::Vec3d(0, 0, 0.1))));
            CHECK(near(mesh.bounds()._min, plug._min, 0.035));
        }
        CHECK_REFUSED(saveModel(*envelope.node, scratch.path("e.ply")), "must end in");
        CHECK_REFUSED(envelopeOf(*product, {"plug", {at(0, 0, 0.1)}}, 0), "more than zero");
        CHECK_REFUSED(envelopeOf(*product, {"plug", {at(0, 0, 0.1)}}, 1e-7), "too fine");

        for (std::vector<std::string> command :
             {std::vector<std::string>{"plan", stack, "spacer"}, {"pull", stack, "plug", "--by=0,0,0.1"}}) {
            command.insert(command.end(), {"--json", "--accuracy=0.02", "--envelope", scratch.path("tool.obj")});
            CHECK(runTool(command).json()["envelope"]["accuracy"] == 0.02);
            CHECK(inspect(*loadModel(scratch.path("tool.obj"))).parts.size() == (command[0] == "plan" ? 2 : 1));
        }
    }

    TEST_CASE("a procedure file holds the plan exactly, from any folder") {
        const Scratch scratch;
        Procedure saved = planOfPump().procedure;
        REQUIRE(saved.steps.size() == 10);
        saved.steps[0].moves.push_back({{0.1, 0.2, 1.0 / 3}, -720, {0, 1, 0}, osg::Vec3d(1e-9, 0, 5)});
        saved.steps[1].action = ProcedureStep::Action::Open;
        saved.steps[8].parts.push_back(saved.steps[9].parts[0]);
        std::ranges::sort(saved.steps[8].parts);
        saved.steps[9].from = 8;
        saveProcedure(saved, scratch.path("p.xml"));
        CHECK((isProcedureFile(scratch.path("p.xml")) && !isProcedureFile(saved.name)));

        const Procedure loaded = loadProcedure(scratch.path("p.xml"));
        CHECK(loaded.without == saved.without);
        const auto isSameMove = [](const Move& a, const Move& b) {
            return std::tie(a.by, a.turn, a.axis, a.about) == std::tie(b.by, b.turn, b.axis, b.about);
        };
        CHECK(std::ranges::equal(loaded.steps, saved.steps, [&](const ProcedureStep& a, const ProcedureStep& b) {
            return std::tie(a.component, a.parts, a.action, a.from, a.after) ==
                       std::tie(b.component, b.parts, b.action, b.from, b.after) &&
                   std::ranges::equal(a.moves, b.moves, isSameMove);
        }));
    }

    TEST_CASE("a procedure that a person has typed is read, or refused at its line") {
        const Scratch scratch;
        const auto load = [&](const std::string& steps, const std::string& attributes = "") {
            return loadProcedure(scratch.write("p.xml", "<Procedure " + attributes + " Model='" +
                                                            sourceFile("tests/cases/plans/stack.xml") + "'>\n" + steps +
                                                            "</Procedure>"));
        };
        const std::string first = "<STEP id='cap' part=' Plug '><move by='0; 0; 0,5'/></STEP>\n";
        const Procedure typed = load(first + "<step part='spacer' after='cap'><Move turn='90' axis='0,0,1'/></step>");
        CHECK((typed.steps.at(0).moves.at(0).by == osg::Vec3d(0, 0, 0.5) &&
               typed.steps.at(1).after == std::vector<std::size_t>{0}));

        CHECK_REFUSED(load(first, "version='2'"), "version 2 is unknown");
        CHECK_REFUSED(load(first + "<step part='plug'/>"), "p.xml:3: 'plug' is not there");
        CHECK_REFUSED(load("<step part='plog'><move by='0 0 1'/></step>"), "p.xml:2: ");
        CHECK_REFUSED(load("<step part='plug'><move turn='90'/></step>"), "both turn and axis");
        CHECK_REFUSED(load("<step part='plug'><move turn='90' axis='0 0 0'/></step>"), "axis of the turn is zero");
        CHECK_REFUSED(load("<step part='plug' after='7'><move by='0 0 1'/></step>"), "no step has the id '7'");
        CHECK_REFUSED(load(first + "<without part='plug'/>"), "p.xml:2: 'plug' is not there");
    }

    TEST_CASE("an animation takes each part along its way in turn, and glTF gets the same keys") {
        const PlanResult plan = planOfPump();
        const osg::ref_ptr<osg::Node> animation = animate(plan.procedure);
        const osg::ref_ptr<World> world = World::create();
        std::map<std::string, ObjectId> objects;
        for (unsigned child = 0; child < animation->asGroup()->getNumChildren(); ++child) {
            const ObjectId object = world->add({animation, animation->asGroup()->getChild(child)});
            objects[world->parts(object).at(0).name()] = object;
        }
        REQUIRE(objects.size() == 11);

        const Product& product = *plan.procedure.product;
        std::size_t next = 0;
        for (unsigned frame = 0; frame < 400 && next < plan.paths.size(); ++frame) {
            update(*animation, frame, 0.1 * frame);
            world->step(0.1 * frame);
            const ComponentId part = plan.procedure.steps[next].component;
            const osg::BoundingBoxd now = world->bounds(objects.at(product.breakdown()[part].name));
            if (near(now._min, product.bounds(part)._min * plan.paths[next].offsets.back(), 1e-6)) ++next;
        }
        CHECK(next == plan.paths.size());

        const Scratch scratch;
        saveModel(*animation, scratch.path("a.glb"));
        const std::string bytes = readFile(scratch.path("a.glb"));
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes.at(12), 4);
        const nlohmann::json gltf = nlohmann::json::parse(bytes.substr(20, length));
        const nlohmann::json& channels = gltf["animations"].at(0)["channels"];
        REQUIRE(channels.size() == 3 * plan.paths.size());
        for (const nlohmann::json& channel : channels) {
            const nlohmann::json& node = gltf["nodes"].at(channel["target"]["node"].get<std::size_t>());
            CHECK((node.contains(channel["target"]["path"]) && !node.contains("matrix")));
        }
        const ModelInfo atRest = inspect(*loadModel(scratch.path("a.glb")));
        CHECK(near(atRest.bounds._max, product.bounds(product.breakdown().find("pump"))._max, 1e-6));
    }

    TEST_CASE("a plan's page has a picture of each step, and names stay text in it and in the table") {
        const PlanResult plan = planOf(productOf({{"<b>&", cube()},
                                                  {"=1+1", Soup().append(cube(0.2F), at(0, 0, 0.7))},
                                                  {"base", box({-2, -2, -1}, {2, 2, -0.5F})}}),
                                       {});
        const std::string page = toHtml(plan);
        CHECK((holds(page, "Picture 2") && !holds(page, "Picture 3") && holds(page, "<polyline") &&
               !holds(page, "<b>&")));
        CHECK(holds(toCsv(plan), "'=1+1"));
    }
}

} // namespace test::plans
