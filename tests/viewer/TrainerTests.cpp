#include "tests/viewer/Screen.h"

namespace test {

TEST_SUITE("viewer") {
    TEST_CASE("the trainer colours a part and what it strikes under the mouse, and its record replays the same") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> unit = group({cube().geometry()}, "unit");
        unit->getOrCreateStateSet()->setAttribute(glowingGreen());
        scratch.write("m.osgt", *group({unit, box({0.8F, -2, -2}, {0.9F, 0.5F, 0.5F}).geometry("wall")}));
        const std::string model = scratch.write(
            "m.xml",
            "<product model='m.osgt' motion='fixed'><part name='unit' motion='slide' axis='1 0 0'/></product>");

        const Screen screen;
        Process trainer(screen.command({programFile("trainer"), model, "--record", scratch.path("task.json")}));
        REQUIRE(screen.awaits(isGreen));
        const osg::Vec2i grip = screen.pixels(isGreen)[1000];
        screen.moveTo(grip);
        screen.input("mousedown 1");
        REQUIRE(screen.awaits(isPicked));
        CHECK(screen.pixels(isHighlight).empty());
        screen.moveTo(grip + osg::Vec2i(500, 0));
        CHECK(screen.awaits(isHighlight));
        screen.input("mouseup 1 key r");
        CHECK(screen.awaits(isHighlight, false));
        screen.input("key Escape");

        const Finished finished = trainer.wait();
        CHECK(finished.output.ends_with("1 strike in 2 steps\n"));
        CHECK(runProgram("trainer", {model, "--replay", scratch.path("task.json")}).output == finished.output);
    }
}

} // namespace test
