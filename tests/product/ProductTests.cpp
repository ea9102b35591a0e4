#include "tests/support/BruteForce.h"

#include <set>

namespace test {
namespace {

/// A body with a flap and two bolts on it, two flat motor parts that are one shared drawable, and a disc.
osg::ref_ptr<osg::Node> smallAircraft() {
    const osg::ref_ptr<osg::Geometry> motor = cube(0.25F).geometry();
    const auto bolt = [](double x) { return placed(cube(0.05F).geometry(), at(x, 0, 0.5), "bolt"); };
    return group(
        {group({cube().geometry(), placed(cube().geometry(), at(0, 2, 0), "flap"), bolt(-0.2), bolt(0.2)}, "body"),
         placed(motor, at(3, 0, 0), "Motor01"), placed(motor, at(4, 0, 0), "Motor02"),
         placed(sheet(9, 1).geometry(), {}, "disc")});
}

const std::string kAttributes = R"(<Product version="1" material="alloy" up="y" units="cm">
    <ignore name="disc"/>
    <assembly name="engine" label="Engine" mass="1,5" Motion="Slide" axis="0 0 2">
      <key name="manual" value="71"/> <key name="torque" value="5"/>
      <part name="motor*"/> <part path="body/bolt[2]"/>
      <part name="Motor02" material="steel"><key name="torque" value="9"/></part>
    </assembly>
  </Product>)";

} // namespace

TEST_SUITE("product") {
    TEST_CASE("an attribute file groups parts, which inherit, and every hit leads to them") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> model = smallAircraft();
        const Breakdown breakdown = Breakdown::of(*model, scratch.write("a.xml", kAttributes));
        const ComponentId engine = breakdown.find("engine");
        CHECK((breakdown[engine].members.size() == 3 && !breakdown[engine].isPart &&
               !breakdown[breakdown.find("disc")].isPart));
        CHECK(near(osg::Vec3d(100, 200, 300) * breakdown.conversion(), {1, -3, 2}));

        const Mesh mesh = Mesh::fromNode(*model, breakdown.meshOptions());
        const Part hit = mesh.source(castRay(mesh, {}, Ray{{9, 0, 0}, {-1, 0, 0}}).value().triangle).part;
        const Attributes& attributes = breakdown[breakdown.indexOf(hit)].attributes;
        CHECK((attributes.label == "Engine" && attributes.material == "steel" && attributes.mass == 1.5));
        CHECK((attributes.motion.value().kind == Mobility::Kind::Slide && near(attributes.motion->axis, {0, 0, 1})));
        CHECK(attributes.keys == std::map<std::string, std::string>{{"manual", "71"}, {"torque", "9"}});
        CHECK(breakdown[breakdown.find("flap")].attributes.material == "alloy");

        const osg::ref_ptr<Product> product = Product::create(*model, scratch.path("a.xml"));
        CHECK(product->world().castRay({{1, 0, 0}, {-1, 0, 0}}).value().surface.attribute == breakdown.indexOf(hit));
        CHECK(near(product->bounds(engine)._max, {0.0425, 0.0025, 0.0025}));
    }

    TEST_CASE("unknown and ambiguous names, and faults in the XML, are named") {
        const osg::ref_ptr<osg::Node> model = smallAircraft();
        const Breakdown breakdown = Breakdown::of(*model);
        CHECK(breakdown.find("BODY/Flap") == breakdown.find("flap"));
        CHECK_REFUSED(breakdown.find("Moter1"), "the closest are 'Motor01', 'Motor02'");
        CHECK_REFUSED(breakdown.find("bolt"), "body/bolt\n  body/bolt[2]");

        const Scratch scratch;
        const auto read = [&](const std::string& text) {
            return Breakdown::of(*model, scratch.write("a.xml", "<product>\n" + text + "</product>"));
        };
        CHECK_REFUSED(read("<part name='flop'/>"), "a.xml:2: no part is called 'flop'; the closest are 'flap'");
        CHECK_REFUSED(read("<assembly name='bodi'/>"), "it has no members; the closest are 'body'");
        CHECK_REFUSED(read("<ignore name='disk'/>"), "a.xml:2: no node is called 'disk'");
        CHECK_REFUSED(read("<part name='flap' mas='1'/>"), "has no attribute 'mas'");
        CHECK_REFUSED(read("<part name='flap' mass='-1'/>"), "negative");
        CHECK_REFUSED(read("<part name='flap' motion='slide'/>"), "needs an axis");
        CHECK_REFUSED(read("<part name='flap' motion='hinge' axis='1 0 0'/>"), "needs a pivot");
        CHECK_REFUSED(read("<assembly name='flap'><part name='body'/></assembly>"), "a member of itself");
        CHECK_REFUSED(
            read(
                "<assembly name='a'><part name='flap'/></assembly>\n<assembly name='b'><part name='flap'/></assembly>"),
            "a.xml:3: 'body/flap' has been put in 'a' already");
        CHECK_REFUSED(Breakdown::of(*model, scratch.write("a.xml", "<product version='2'/>")), "format version 2");
    }

    TEST_CASE("a draft reads back as the model is, whatever its names") {
        const osg::ref_ptr<osg::Node> model =
            group({smallAircraft(), cube().geometry("<a href=\"*\"> & --"), cube().geometry("机翼")});
        const Scratch scratch;
        const Breakdown plain = Breakdown::of(*model);
        const Breakdown read = Breakdown::of(*model, scratch.write("a.xml", plain.draft("m.osgt")));
        REQUIRE(read.components().size() == plain.components().size());
        for (ComponentId index = 0; index < plain.components().size(); ++index)
            CHECK((read[index].members == plain[index].members && !read[index].attributes.mass));
    }

    TEST_CASE("components are detached, moved and put back, in the world and in what is drawn") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> model = smallAircraft();
        const osg::ref_ptr<Product> product = Product::create(
            *model, scratch.write("a.xml", "<product><ignore name='disc'/><assembly name='engine'><part "
                                           "name='Motor*'/><part path='body/bolt[2]'/></assembly></product>"));
        const auto id = [&](const std::string& name) { return product->breakdown().find(name); };
        const auto checkAt = [&](const std::string& name, const osg::Vec3d& middle) {
            CAPTURE(name);
            CHECK(near(product->world().bounds(product->object(id(name))).center(), middle, 1e-7));
            int matches = 0;
            for (const PartSummary& drawn : inspect(product->node()).parts) {
                if (drawn.part.path() != name) continue;
                ++matches;
                CHECK(near(drawn.bounds.center(), middle, 1e-7));
            }
            CHECK(matches == 1);
        };

        CHECK((product->intersects(id("engine"), id("body")) && !product->intersects(id("flap"), 0)));
        product->setOffset(id("flap"), at(0, 1, 0));
        product->setOffset(id("body"), osg::Matrixd::rotate(osg::PI, osg::Z_AXIS) * at(0, 0, -2));
        checkAt("body", {0, 0, -2});
        checkAt("body/bolt", {0.2, 0, -1.5});
        checkAt("body/bolt[2]", {0.2, 0, 0.5});
        checkAt("body/flap", {0, 3, 0});
        CHECK(near(product->bounds(0)._min.z(), -2.5, 1e-7));
        const WorldClosestPoints gap = product->closestPoints(id("engine"), id("body"));
        CHECK((near(gap.distance, 1.9, 1e-7) && gap.a.attribute == id("body/bolt[2]") &&
               gap.b.attribute == id("body/bolt")));

        product->putBack(id("flap"));
        checkAt("body/flap", {0, -2, -2});
        product->putBack(id("body"));
        checkAt("body/flap", {0, 2, 0});
        CHECK(product->intersects(id("engine"), id("body")));
        CHECK(inspect(*model).bounds == inspect(product->node()).bounds);
    }

    TEST_CASE("flush parts stay flush wherever their assembly is taken, in a world that outlives the product too") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> model = placed(
            group({placed(cube().geometry(), at(0.25, 0, 0), "lower"),
                   placed(cube().geometry(), at(0.5, 0, 1), "upper"), placed(cube().geometry(), at(9, 0, 0), "aside")}),
            osg::Matrixd::rotate(0.3, osg::Vec3d(1, 2, 3)));
        osg::ref_ptr<Product> product = Product::create(
            *model, scratch.write("a.xml", "<product><assembly name='stack'><part name='lower'/><part name='upper'/>"
                                           "</assembly></product>"));
        const ComponentId lower = product->breakdown().find("lower");
        const ComponentId upper = product->breakdown().find("upper");
        const std::array objects{product->object(lower), product->object(upper)};
        const osg::ref_ptr<const World> world = &product->world();
        Random random(2);
        for (int move = 0; move < 100; ++move) {
            product->setOffset(product->breakdown().find("stack"), random.rigidPose(6e6));
            REQUIRE(product->intersects(lower, upper));
            const Sphere aroundUpper{world->bounds(objects[1]).center(), 0.6};
            REQUIRE(world->firstTriangle(aroundUpper, {.exclude = objects[0]}).value().attribute == upper);
        }
        product = nullptr;
        CHECK(world->intersects(objects[0], objects[1]));
    }

    TEST_CASE("clashes match brute force") {
        Random random(5);
        const osg::ref_ptr<osg::Group> model = group({});
        std::vector<Triangles> parts;
        for (int index = 0; index < 40; ++index) {
            const Soup soup =
                index == 7 ? ball(6) : Soup().append(scatter(random, 12), osg::Matrixd::scale(0.3, 0.3, 0.3));
            const osg::Matrixd pose = index == 7 ? osg::Matrixd() : random.affinePose(0.9);
            model->addChild(placed(soup.geometry(), pose, "part"));
            parts.push_back(trianglesOf(soup, pose));
        }

        std::vector<std::tuple<ComponentId, ComponentId, Clash::Type>> expected;
        std::vector<double> distances;
        const auto isInBall = [&](const Triangles& part) {
            return std::all_of(part.begin(), part.end(), [&](const core::Triangle& triangle) {
                return allCrossings(parts[7], {{triangle[0].x(), triangle[0].y(), triangle[0].z()}, {1, 2, 3}})
                           .size() == 1;
            });
        };
        for (ComponentId a = 0; a < parts.size(); ++a) {
            for (ComponentId b = a + 1; b < parts.size(); ++b) {
                const double distance = leastDistance(parts[a], parts[b]);
                const bool inside = distance > 0 && (a == 7 || b == 7) && isInBall(parts[a + b - 7]);
                if (!inside && distance > 0.05) continue;
                expected.emplace_back(a + 1, b + 1,
                                      inside ? Clash::Type::Inside
                                             : (distance == 0 ? Clash::Type::Touch : Clash::Type::Near));
                distances.push_back(distance);
            }
        }

        const std::vector<Clash> clashes = Product::create(*model)->clashes(0.05);
        REQUIRE(clashes.size() == expected.size());
        std::set<Clash::Type> types;
        for (std::size_t index = 0; index < clashes.size(); ++index) {
            CHECK(std::tuple(clashes[index].a, clashes[index].b, clashes[index].type) == expected[index]);
            CHECK(near(clashes[index].distance, distances[index]));
            types.insert(clashes[index].type);
        }
        CHECK(types.size() == 3);
    }
}

} // namespace test
