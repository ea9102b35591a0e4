#include "tests/viewer/Screen.h"

namespace test {
namespace {

bool isImpactMarker(const osg::Vec3ub& colour) {
    return colour.r() > 250 && colour.g() > 110 && colour.g() < 120 && colour.b() < 20;
}

} // namespace

TEST_SUITE("viewer") {
    TEST_CASE("the plugin's walker goes up to a wall, and not through it") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> wall = group({box({-30, 4, 0}, {30, 4.1F, 3}).geometry()}, "wall");
        wall->getOrCreateStateSet()->setAttribute(glowingGreen());
        const std::string scene =
            scratch.write("yard.osgt", *group({wall, box({-30, -5, -1}, {30, 30, -0.01F}).geometry("floor")}));
        const Screen screen;
        const std::string libraries = "OSG_LIBRARY_PATH=" OSGCOLLIDE_BUILD_DIR "/lib";
        Process viewer(screen.command({libraries, "osgviewer", "-O", "walk", scene + ".collide"}));
        const auto fillsTheView = [&] {
            return screen.pixels(isGreen).size() > Screen::kWidth * Screen::kHeight * 8 / 10;
        };
        REQUIRE(screen.awaits(isGreen));
        CHECK(!fillsTheView());
        screen.input("mousemove 1000 600 keydown Up");
        REQUIRE(Screen::awaits(fillsTheView));
        screen.input("sleep 2.5 keyup Up");
        CHECK(fillsTheView());
        screen.input("key Escape");
        CHECK(viewer.wait().status == 0);
    }

    TEST_CASE("the vehicles' window marks a crash, and replays it without logging it again") {
        const Scratch scratch;
        const Screen screen;
        const std::string program = OSGCOLLIDE_BUILD_DIR "/bin/vehicles";
        Process window(screen.command({program, "head-on", "--csv", scratch.path("log.csv")}));
        const auto awaitsMarker = [&](bool present) {
            return Screen::awaits([&] { return screen.pixels(isImpactMarker).empty() != present; });
        };
        REQUIRE(awaitsMarker(true));
        screen.input("mousemove 1000 600 key p Return");
        REQUIRE(awaitsMarker(false));
        screen.input("key --repeat 190 --repeat-delay 1 --delay 1 n");
        REQUIRE(awaitsMarker(true));
        screen.input("key Escape");
        CHECK(holds(window.wait().output, "\n1 impact\n"));
    }
}

} // namespace test
