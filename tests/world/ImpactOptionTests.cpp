// The options that go with impacts: parts with groups of their own, events without descriptions, scene files and
// studies.

#include "tests/support/Support.h"

namespace test {
namespace {

/// A road with a hedge at y = 0 and a house at y = 5.
osg::ref_ptr<osg::Group> hedgeAndHouse() {
    return group({group({box({-9, -30, -1}, {9, 30, 0}).geometry()}, "road"),
                  group({group({box({-4, 0, 0.1F}, {4, 1, 2}).geometry()}, "hedge")}, "plants"),
                  group({box({-4, 5, 0.1F}, {4, 9, 5}).geometry()}, "house")});
}

std::string writeTown(const Scratch& scratch, const std::string& place) {
    scratch.write("town.osgt", *hedgeAndHouse());
    scratch.write("car.osgt", *group({box({-1, -1, 0}, {1, 1, 1}).geometry()}, "car"));
    scratch.write("drive.path", "0 0 -11 0 0 0 0 1\n2 0 9 0 0 0 0 1\n");
    return scratch.write("town.xml",
                         "<scene>" + place + R"(<object name="car" model="car.osgt" path="drive.path"/></scene>)");
}

} // namespace

TEST_SUITE("impacts") {
    TEST_CASE("a part's own group keeps it out of events and impacts") {
        for (const bool continuous : {false, true}) {
            for (const bool partEvents : {false, true}) {
                const osg::ref_ptr<osg::Group> town = hedgeAndHouse();
                const osg::ref_ptr<World> world = World::create({.impacts = true});
                world->add(*town, {.parts = {{.name = "plants", .group = 2}}});
                const ObjectId ball =
                    world->add(cube().mesh(), {}, {.mask = 1, .continuous = continuous, .partEvents = partEvents});
                std::vector<std::string> met;
                for (int frame = 0; frame < 12; ++frame) {
                    world->setPose(ball, at(0, 0.7 * frame - 2, 1));
                    world->step(frame);
                    for (const ImpactEvent& impact : world->impacts()) met.push_back("impact " + impact.a.part.name());
                    for (const ContactEvent& event : world->events()) met.push_back(event.a.part.name());
                }
                CHECK(met == std::vector<std::string>{"impact house", "house", "house"});
            }
        }
    }

    TEST_CASE("events without descriptions name the same parts at the same times") {
        for (const unsigned mode : {0U, 1U, 2U, 3U}) {
            std::array<std::vector<std::tuple<double, ContactEvent::Type, std::string>>, 2> lists;
            for (const bool described : {false, true}) {
                const osg::ref_ptr<osg::Group> town = hedgeAndHouse();
                const osg::ref_ptr<World> world = World::create({.describeEvents = described});
                world->add(*town);
                const ObjectId ball =
                    world->add(cube().mesh(), {}, {.continuous = (mode & 1U) != 0, .partEvents = mode >= 2});
                for (int frame = 0; frame < 12; ++frame) {
                    world->setPose(ball, at(0, 0.7 * frame - 2, 1));
                    world->step(frame);
                    for (const ContactEvent& event : world->events()) {
                        lists[described ? 1 : 0].emplace_back(event.time, event.type, event.a.part.name());
                        CHECK(near(event.normal.length(), described ? 1 : 0));
                    }
                }
            }
            CHECK(lists[0].size() == 4);
            CHECK(lists[0] == lists[1]);
        }
    }

    TEST_CASE("bad options for impacts are refused") {
        const osg::ref_ptr<osg::Group> town = hedgeAndHouse();
        const osg::ref_ptr<World> world = World::create();
        CHECK_REFUSED(world->impacts(), "WorldOptions::impacts");
        CHECK_REFUSED(World::create({.contactTolerance = -1}), "the contact tolerance");
        CHECK_REFUSED(world->add(*town, {.ground = GroundOptions{90}}), "greatest slope");
        CHECK_REFUSED(world->add(*town, {.ground = GroundOptions{.up = {}}}), "up direction");
        CHECK_REFUSED(world->add(*town, {.parts = {{"hedg"}}}), "no part called 'hedg'");
        CHECK(world->objects().empty());

        const Scratch scratch;
        const auto load = [&](const std::string& rest) {
            loadScene(writeTown(scratch, R"(<object model="town.osgt" )" + rest));
        };
        CHECK_REFUSED(load(R"(maxSlope="10"/>)"), "maxSlope needs ground");
        CHECK_REFUSED(load(R"(ground="true" maxSlope="-1"/>)"), "from 0 to under 90");
        CHECK_REFUSED(load(R"(><part name="hous" group="2"/></object>)"), "no part called 'hous'");
        CHECK_REFUSED(load(R"(><part group="2"/></object>)"), "needs a name");
    }

    TEST_CASE("a run has the impacts of a scene file's parts, whatever the spans and threads") {
        const Scratch scratch;
        const std::string file = writeTown(scratch, R"(<object model="town.osgt" static="true">
            <part name="road" ground="true" maxSlope="10"/><part name="plants/hedge" group="0"/></object>)");
        // At these rates the touch falls on the last frame of a span, on the first, and between the two.
        for (const double rate : {66.0, 200.0 / 3, 66.3}) {
            const RunResult one = playScene({file}, {{rate, 1.7}}, {.threads = 1});
            REQUIRE(one.impacts.size() == 1);
            CHECK((one.impacts[0].a.part == "house" && near(one.impacts[0].time, 1.5, 1e-5)));
            CHECK(toJson(playScene({file}, {{rate, 1.7}}, {.threads = 3})) == toJson(one));
        }
    }

    TEST_CASE("a study counts the impacts of a car on the road, and leaves the road out of its clearance") {
        const Scratch scratch;
        scratch.write("tile.osgt", *group({box({-9, -30, -1}, {9, -8, 0}).geometry()}, "tile"));
        for (const std::string more : {"", R"(<object model="tile.osgt" position="0 26 0" static="true"/>)"}) {
            const std::string file = writeTown(scratch, R"(<object model="town.osgt" static="true"/>)" + more);
            const StudyResult result =
                runStudy({file}, {{.rate = 5, .ranges = {VariedRange::parse("car.x=0:7.5")}}, 12});
            for (const StudyTrial& trial : result.trials) {
                CHECK(trial.collision.has_value() == (trial.values[0] < 5));
                CHECK(near(trial.clearance, std::max(trial.values[0] - 5, 0.0), 1e-6));
                if (trial.collision)
                    CHECK((trial.collision->a.part == "hedge" && near(trial.collision->time, 1, 1e-5)));
            }
            CHECK((result.collisions > 0 && result.collisions < 12));
        }
    }

    TEST_CASE("a study's clearance counts a low wing under a boom, which faces up as the road does") {
        const Scratch scratch;
        scratch.write("road.osgt", *group({sheet(30, 1).geometry()}, "road"));
        scratch.write("wing.osgt", *group({Soup().append(sheet(1, 1), at(4, 0, 1)).geometry()}, "wing"));
        scratch.write(
            "crane.osgt",
            *group({box({-1, -1, 0}, {1, 1, 3}).append(box({0, -0.1F, 1.25F}, {4, 0.1F, 1.5F})).geometry()}, "crane"));
        scratch.write("p.path", "0 0 -5 0 0 0 0 1\n2 0 5 0 0 0 0 1\n");
        const std::string file = scratch.write("s.xml", R"(<scene><object model="road.osgt" static="true"/>
            <object model="wing.osgt" static="true"/><object name="crane" model="crane.osgt" path="p.path"/></scene>)");
        const StudyResult result = runStudy({file}, {{.rate = 5, .ranges = {VariedRange::parse("crane.x=0:0.1")}}, 1});
        CHECK(near(result.trials.at(0).clearance, 0.25, 1e-6));
    }
}

} // namespace test
