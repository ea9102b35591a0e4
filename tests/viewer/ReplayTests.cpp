// The timeline of `view` and of the plugin, by keys and mouse.

#include "tests/viewer/Screen.h"

namespace test {
namespace {

bool isGapLine(const osg::Vec3ub& colour) {
    return colour.r() > 245 && colour.g() > 220 && colour.g() < 240 && colour.b() < 70;
}

bool isGroundPlane(const osg::Vec3ub& colour) {
    return std::abs(colour.r() - 48) <= 1 && std::abs(colour.g() - 51) <= 1 && std::abs(colour.b() - 59) <= 1;
}

/// A green car comes after 1,000 s. It passes a parked one at 1 m after 1,046 s, and hits another after 1,070 s.
std::string writeRecording(const Scratch& scratch) {
    const osg::ref_ptr<osg::Node> car = group({cube().geometry("shell")});
    car->getOrCreateStateSet()->setAttribute(glowingGreen());
    scratch.write("car.osgt", *car);
    scratch.write("t.csv", "id,type,time,x,y,length,width\na,green,1000,-50,0,4,2\na,green,1100,50,0,4,2\n"
                           "b,car,0,0,3,4,2\nb,car,1100,0,3,4,2\nc,car,0,24,0,4,2\nc,car,1100,24,0,4,2\n");
    return scratch.write("s.xml", "<scene><tracks file='t.csv'><type name='green' model='car.osgt'/></tracks></scene>");
}

} // namespace

TEST_SUITE("viewer") {
    TEST_CASE("a replay jumps to encounters and impacts, seeks, follows, and has a ground plane") {
        const Scratch scratch;
        const std::string scene = writeRecording(scratch);
        for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
                 {programFile("osgcollide"), "view", scene},
                 {std::string("OSG_LIBRARY_PATH=") + OSGCOLLIDE_BUILD_DIR + "/lib", "osgviewer", scene + ".collide"}}) {
            CAPTURE(command[1]);
            const Screen screen;
            Process viewer(screen.command(command));
            const auto hasGround = [&] { return screen.pixels(isGroundPlane).size() > 20'000; };
            REQUIRE(Screen::awaits(hasGround));
            CHECK(screen.pixels(isGreen).empty());
            screen.input("mousemove 600 300 key period");
            REQUIRE(Screen::awaits([&] { return screen.pixels(isGapLine).size() > 20; }));
            REQUIRE(screen.awaits(isGreen));
            screen.input("key period");
            REQUIRE(screen.awaits(isHighlight));
            screen.input("key comma");
            REQUIRE(screen.awaits(isHighlight, false));

            // Thirty seconds earlier, it would be far out of the picture if the camera did not follow it.
            screen.input("key v shift+Left shift+Left shift+Left g");
            REQUIRE(Screen::awaits([&] { return !hasGround(); }));
            CHECK(screen.pixels(isGreen).size() > 1000);
            screen.input("mousemove 300 703 click 1");
            CHECK(screen.awaits(isGreen, false));
        }
    }
}

} // namespace test
