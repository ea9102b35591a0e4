#include "tests/viewer/Screen.h"

namespace test {

TEST_SUITE("viewer") {
    TEST_CASE("view plays a plan, whose first part goes and comes again") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> unit = group({cube().geometry()}, "unit");
        unit->getOrCreateStateSet()->setAttribute(glowingGreen());
        const std::string model =
            scratch.write("m.osgt", *group({unit, box({-1, -1, -0.7F}, {1, 1, -0.5F}).geometry("tray"),
                                            box({-2, -2, -0.9F}, {2, 2, -0.7F}).geometry("floor")}));
        REQUIRE(runTool({"plan", model, "--all", "--write", scratch.path("p.xml")}).status == 0);

        const Screen screen;
        Process viewer(screen.command({programFile("osgcollide"), "view", scratch.path("p.xml")}));
        CHECK(screen.awaits(isGreen));
        CHECK(screen.awaits(isGreen, false));
        CHECK(screen.awaits(isGreen));
    }
}

} // namespace test
