#include "tests/contact/Machined.h"
#include "tests/support/Program.h"

#include <thread>

namespace test {
namespace {

/// A pump on a floor, under a cover, with a post 0.3 beside the cover and a ring around them all.
osg::ref_ptr<osg::Node> casedPump() {
    return group({box({-0.05F, -0.05F, 0}, {0.05F, 0.05F, 0.1F}).geometry("pump"),
                  box({-0.2F, -0.2F, -0.01F}, {0.2F, 0.2F, 0}).geometry("floor"),
                  machined::openAt(box({-0.2F, -0.2F, 0}, {0.2F, 0.2F, 0.3F}), 0).geometry("cover"),
                  box({0.5F, -0.01F, 0}, {0.52F, 0.01F, 0.3F}).geometry("post"),
                  machined::turned({{2, 0.1}, {2, 0.2}}, 24).geometry("ring")});
}

struct Cased {
    osg::ref_ptr<Product> product = Product::create(*casedPump());
    ComponentId pump = product->breakdown().find("pump");
    ComponentId cover = product->breakdown().find("cover");
    ComponentId ring = product->breakdown().find("ring");
};

} // namespace

TEST_SUITE("contact") {
    TEST_CASE_FIXTURE(Cased, "a motion check takes any set of moving parts among any set of present ones") {
        const Move up{{0, 0, 1}};
        const MotionCheck alone(*product, {pump});
        const Obstruction lid = alone.firstObstruction({}, up).value();
        CHECK((lid.other == cover && lid.by == pump && near(lid.fraction, 0.2, 1e-6) &&
               near(lid.normal, {0, 0, 1}, 1e-6)));
        CHECK((near(lid.point.z(), 0.3, 1e-6) && near(lid.offset(3, 2), 0.2, 1e-6)));
        CHECK((alone.isFree({}) && alone.isFree(at(0.1, 0, -0.0005)) && !alone.isFree(at(0, 0, 0.25))));
        CHECK(!alone.firstObstruction(at(0, 0, 0.5), up));
        CHECK(!MotionCheck(*product, {pump, cover}).firstObstruction({}, up));
        CHECK(!MotionCheck(*product, {pump}, {.without = {cover}}).firstObstruction({}, up));

        product->setOffset(cover, at(0, 0, 0.5));
        CHECK(near(alone.firstObstruction({}, up).value().fraction, 0.7, 1e-6));
        CHECK(near(osg::Vec3d(0.05, 0, 0) * alone.offsetAfter({}, {{0, 0, 1}, 450}), {0, 0.05, 1}));
    }

    TEST_CASE_FIXTURE(Cased, "a part is out when it is clear of the hull of the rest, even if it surrounds that") {
        const MotionCheck check(*product, {pump});
        CHECK((!check.isOut({}) && !check.isOut(at(0, 0, 0.299)) && check.isOut(at(0, 0, 0.301))));
        CHECK(!check.isOut(at(1, 1, 0.1)));
        CHECK(MotionCheck(*product, {pump}, {.without = {ring}}).isOut(at(1, 1, 0.1)));
        CHECK(MotionCheck(*product, {ring}).isOut({}));
        CHECK(!MotionCheck(*product, {ring}).isOut(at(2, 0, 0)));
    }

    TEST_CASE_FIXTURE(Cased, "a motion check refuses bad input") {
        CHECK_REFUSED(MotionCheck(*product, {}), "no parts to move");
        CHECK_REFUSED(MotionCheck(*product, {99}), "out of range");
        CHECK_REFUSED(MotionCheck(*product, {pump}, {.tolerance = -1}), "the tolerance is negative");
        CHECK_REFUSED(MotionCheck(*product, {pump}, {.without = {0}}), "'pump' is both moved and left out");
        CHECK_REFUSED(MotionCheck(*product, {pump}).firstObstruction({}, {{}, 90, {}}), "the axis of the turn is zero");
        CHECK_REFUSED(MotionCheck(*product, {pump}).firstObstruction({}, {{}, NAN}), "the turn must be");
    }

    TEST_CASE("the least clearance is never above that of dense samples, nor far below") {
        for (unsigned seed = 0; seed < 6; ++seed) {
            CAPTURE(seed);
            Random random(seed);
            const Soup blade = box({-0.4F, -0.01F, -0.01F}, {0.4F, 0.01F, 0.01F});
            const Soup tip =
                Soup().append(ball(4), osg::Matrixd::scale(0.02, 0.02, 0.3) * at(random.between(0.5, 1.5), 0.8, 0.1));
            const osg::ref_ptr<Product> product =
                Product::create(*group({blade.geometry("blade"), tip.geometry("tip")}));
            const Move move{{2, 0, 0}, random.between(-700, 700), random.point(1)};
            const PullResult result = checkPull({"blade", [&](const LoadOptions& /*options*/) { return product; }},
                                                {.part = "blade", .moves = {move}});

            const MotionCheck check(*product, {1});
            const Mesh moving = blade.mesh();
            const Mesh still = tip.mesh();
            double least = INFINITY;
            for (int sample = 0; sample <= 500; ++sample) {
                const double time = sample / 500.0;
                const osg::Matrixd pose = check.offsetAfter({}, {move.by * time, move.turn * time, move.axis});
                least = std::min(least, closestPoints(moving, pose, still, {}).distance);
            }
            const double found = result.leastClearance.value().distance;
            CHECK((found <= least * 1.002 && found > least - 0.002));
        }
    }

    TEST_CASE("pull remarks on a move against the declared motion, and on an ambiguous turn") {
        const Scratch scratch;
        scratch.write("m.osgt", *casedPump());
        const std::string file = scratch.write(
            "m.xml",
            "<product model='m.osgt'><part name='pump' motion='slide' axis='0 0 1' max='0.1'/><part name='post' "
            "motion='fixed'/><part name='ring' motion='hinge' axis='0 0 1' pivot='0 0 0' max='300'/></product>");
        const auto remarksOn = [&](const std::vector<std::string>& words) {
            std::vector<std::string> command{"pull", file, "--json"};
            command.insert(command.end(), words.begin(), words.end());
            return runTool(command).json().at("remarks").dump();
        };
        CHECK(remarksOn({"pump", "--by=0,0,0.1"}) == "[]");
        CHECK(holds(remarksOn({"pump", "--by=0,0,0.15"}), "beyond the declared limits of its slide"));
        CHECK(holds(remarksOn({"pump", "--by=0.05,0,0"}), "leaves that slide"));
        CHECK(holds(remarksOn({"post", "--by=0,0,1"}), "declared as fixed"));
        CHECK(remarksOn({"ring", "--turn=270", "--axis=0,0,1", "--about=0,0,0"}) == "[]");
        CHECK(holds(remarksOn({"ring", "--turn=400", "--axis=0,0,1", "--about=0,0,0"}), "limits of its hinge"));

        const std::string header = "time,x,y,z,heading,pitch,roll\n0,0,0,0,0,0,0\n";
        CHECK(remarksOn({"ring", "--path", scratch.write("a.csv", header + "1,0,0,0,179,0,0\n")}) == "[]");
        for (const char* heading : {"180", "270", "-200"}) {
            const std::string path = scratch.write("b.csv", header + "1,0,0,0," + heading + ",0,0\n");
            CHECK(holds(remarksOn({"ring", "--path", path}), "180 degrees or more"));
        }

        checkRefused({"pull", file, "pump", "--turn=90", "--axis=0,0,0"}, "the axis of the turn is zero");
        checkRefused({"pull", file, "pump", "--turn=90"}, "--axis");
        checkRefused({"pull", file, "pump", "--by=0,0,1", "--tolerance=-1"}, "the tolerance is negative");
        checkRefused({"pull", file, "pump", "--by=0,0,1", "--without=covre"}, "the closest are 'cover'");
        checkRefused({"pull", file, "pump", "--by=0,0,1", "--without=pump"}, "both moved and left out");
        checkRefused({"clash", file, "--tolerance=-1"}, "the tolerance is negative");
    }

    TEST_CASE("clash says so where it cannot tell whether a part is inside another") {
        const Scratch scratch;
        const std::string model = scratch.write("m.osgt", *group({machined::openAt(cube(1), 1).geometry("tub"),
                                                                  placed(cube(0.1F).geometry("nut"), at(0, 0, -0.5)),
                                                                  placed(cube(0.1F).geometry("far"), at(0, 0, 5))}));
        const nlohmann::json json = runTool({"clash", model, "--json"}).json();
        REQUIRE((json["clashes"].empty() && json["undecided"].size() == 1));
        CHECK(json["undecided"][0]["b"]["part"] == "nut");
        CHECK(holds(runTool({"clash", model}).output, "cannot be told"));
    }

    TEST_CASE("clash lists parts that miss by rounding as contacts, and puts the worst first in its table") {
        const Scratch scratch;
        const std::string model =
            scratch.write("m.osgt", *group({box({0, 0, -1}, {9, 1, 0}).geometry("base"),
                                            box({1, 0, 1e-7F}, {2, 1, 1}).geometry("twin"),
                                            placed(cube(0.25F).geometry("slight"), at(3, 0.5, 0.24)),
                                            placed(cube(0.25F).geometry("deep"), at(5, 0.5, 0.1))}));
        const nlohmann::json rows = runTool({"clash", model, "--json"}).json().at("clashes");
        REQUIRE(rows.size() == 3);
        CHECK((rows[0]["b"]["part"] == "twin" && rows[0]["severity"] == "contact" && rows[0]["distance"] > 0));
        const Finished table = runTool({"clash", model, "--fail-on", "interference"});
        CHECK(table.status == 1);
        CHECK((table.output.find("deep") < table.output.find("slight") &&
               table.output.find("slight") < table.output.find("twin")));
    }
}

TEST_SUITE("threads") {
    TEST_CASE_FIXTURE(Cased, "threads may share a motion check from its first use") {
        const MotionCheck check(*product, {pump});
        std::array<double, 4> fractions{};
        std::vector<std::jthread> threads;
        threads.reserve(fractions.size());
        for (double& fraction : fractions)
            threads.emplace_back([&] {
                fraction = check.firstObstruction({}, {{1, 0, 0}}).value_or(Obstruction()).fraction;
            });
        threads.clear();
        for (const double fraction : fractions) CHECK(near(fraction, 0.15, 1e-6));
    }
}

} // namespace test
