// The window of `view` and `train`, by mouse.

#include "tests/viewer/Screen.h"

#include <csignal>

namespace test {
namespace {

bool isReady(const osg::Vec3ub& colour) {
    return colour.r() > 60 && colour.r() < 125 && colour.g() > 150 && colour.b() < 90;
}

bool isAlarmText(const osg::Vec3ub& colour) {
    return colour.r() > 150 && colour.g() > colour.r() / 2 && colour.g() < colour.r() * 3 / 4 &&
           colour.b() > colour.r() * 2 / 5;
}

/// A green unit stands on a tray, which it sinks into by `depth`.
std::string writeUnit(const Scratch& scratch, float depth) {
    const osg::ref_ptr<osg::Node> unit = group({cube().geometry()}, "单元");
    unit->getOrCreateStateSet()->setAttribute(glowingGreen());
    scratch.write("m.osgt", *group({unit, box({-1, -1, -0.9F}, {1, 1, depth - 0.5F}).geometry("tray")}));
    return scratch.write("m.xml", "<product model='m.osgt'><part name='tray' motion='fixed'/></product>");
}

osg::Vec2i middleOf(const std::vector<osg::Vec2i>& pixels) {
    REQUIRE(!pixels.empty());
    osg::Vec2i sum;
    for (const osg::Vec2i& pixel : pixels) sum = sum + pixel;
    return sum / static_cast<int>(pixels.size());
}

void click(const Screen& screen, const osg::Vec2i& pixel) {
    screen.moveTo(pixel);
    screen.input("click 1");
}

/// The button stays down.
void dragUp(const Screen& screen, const osg::Vec2i& from) {
    screen.moveTo(from);
    screen.input("mousedown 1");
    for (const int rise : {10, 100, from.y() - 5}) screen.moveTo(from - osg::Vec2i(0, rise));
}

} // namespace

TEST_SUITE("viewer") {
    TEST_CASE("view picks, hides and sections parts, and steps to a clash") {
        const Scratch scratch;
        const Screen screen;
        Process viewer(screen.command({programFile("osgcollide"), "view", writeUnit(scratch, 0.1F)}));
        REQUIRE(screen.awaits(isGreen));
        const std::vector<osg::Vec2i> whole = screen.pixels(isGreen);
        click(screen, middleOf(whole));
        REQUIRE(screen.awaits(isGreen, false));
        click(screen, {948, 78}); // Hide
        CHECK(Screen::awaits([&] { return screen.pixels(isPicked).size() < whole.size() / 4; }));
        CHECK(screen.pixels(isGreen).empty());
        click(screen, {960, 106}); // Show all
        REQUIRE(screen.awaits(isGreen));
        click(screen, {1057, 133}); // Section z
        CHECK(Screen::awaits([&] { return screen.pixels(isGreen).size() < whole.size() * 9 / 10; }));

        click(screen, {1012, 50}); // Clashes
        CHECK(Screen::awaits([&] {
            click(screen, {1028, 78}); // Next
            return screen.pixels(isHighlight).size() > 200;
        }));
        screen.input("key Escape");
        CHECK(viewer.wait().status == 0);
    }

    TEST_CASE("a plan is watched, and then passed as an examination with a debrief") {
        const Scratch scratch;
        const std::string procedure = scratch.path("p.xml");
        REQUIRE(runTool({"plan", writeUnit(scratch, 0), "--all", "--write", procedure}).status == 0);
        const Screen screen;
        Process window(screen.command({programFile("osgcollide"), "train", procedure, "--record",
                                       scratch.path("r.json"), "--report", scratch.path("d.html")}));
        REQUIRE(screen.awaits(isPicked));
        click(screen, {1135, 50}); // Be examined
        REQUIRE(screen.awaits(isGreen));
        dragUp(screen, middleOf(screen.pixels(isGreen)));
        CHECK(screen.awaits(isReady));
        screen.input("mouseup 1");
        CHECK(Screen::awaits([&] { return std::filesystem::exists(scratch.path("d.html")); }));
        screen.input("key Escape");
        CHECK(holds(window.wait().output, "Passed the examination: 100 of 100"));
        CHECK(holds(readFile(scratch.path("d.html")), "Take out 单元"));
        CHECK(runTool({"verify", procedure, "--record", scratch.path("r.json")}).status == 0);
    }

    TEST_CASE("a guided trainee is told of a missing tool, and the record survives a kill") {
        const Scratch scratch;
        writeUnit(scratch, 0);
        const std::string procedure = scratch.write(
            "p.xml", "<procedure model='m.xml'><step part='单元' tool='socket'><move by='0 0 2'/></step></procedure>");
        const Screen screen;
        Process window(screen.command(
            {programFile("osgcollide"), "train", procedure, "--mode", "guided", "--record", scratch.path("r.json")}));
        REQUIRE(screen.awaits(isPicked));
        CHECK(screen.pixels(isAlarmText).empty());
        dragUp(screen, middleOf(screen.pixels(isPicked)));
        CHECK(Screen::awaits([&] { return screen.pixels(isAlarmText).size() > 50; }));
        kill(window.id(), SIGKILL);
        const Finished verified = runTool({"verify", procedure, "--record", scratch.path("r.json")});
        CHECK((verified.status == 1 && holds(verified.output, "单元 needs the socket")));
    }

    TEST_CASE("an author records a step by doing it, and saves it") {
        const Scratch scratch;
        const Screen screen;
        Process window(screen.command(
            {programFile("osgcollide"), "train", writeUnit(scratch, 0), "--write", scratch.path("p.xml")}));
        REQUIRE(screen.awaits(isGreen));
        dragUp(screen, middleOf(screen.pixels(isGreen)));
        REQUIRE(screen.awaits(isGreen, false));
        screen.input("mouseup 1");
        click(screen, {980, 82});  // Keep as a step
        click(screen, {980, 138}); // Save and verify
        REQUIRE(Screen::awaits([&] { return std::filesystem::exists(scratch.path("p.xml")); }));
        CHECK(loadProcedure(scratch.path("p.xml")).steps.at(0).moves.at(0).by.z() > 0.5);
    }
}

} // namespace test
