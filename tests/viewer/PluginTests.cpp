#include "tests/viewer/Screen.h"

namespace test {
namespace {

bool isTreeBox(const osg::Vec3ub& colour) {
    return colour.r() > 170 && colour.g() > 120 && colour.b() < 100;
}

/// Two green boxes, `offset` from the origin. The left one runs into the other after a second, and stays there.
std::string twoBoxes(const Scratch& scratch, const std::string& offset) {
    const osg::ref_ptr<osg::Node> box = group({cube().geometry("shell")});
    box->getOrCreateStateSet()->setAttribute(glowingGreen());
    scratch.write("box.osgt", *box);
    scratch.write("p.path", "1 -3 0 0.1 0 0 0 1\n1.5 -0.7 -0.1 0.1 0 0 0 1\n");
    const std::string object = "<object model='box.osgt' position='" + offset + "' ";
    return scratch.write("s.xml", "<scene>" + object + "path='p.path'/>" + object + "/></scene>");
}

class InstalledPlugin {
public:
    InstalledPlugin() {
        REQUIRE(Process({OSGCOLLIDE_CMAKE, "--install", OSGCOLLIDE_BUILD_DIR, "--prefix", _prefix.path("")})
                    .wait()
                    .status == 0);
    }

    std::vector<std::string> osgviewer(const std::string& scene, const std::string& threading) const {
        return {"OSG_LIBRARY_PATH=" + _prefix.path(OSGCOLLIDE_LIBDIR), "osgviewer", scene + ".collide", threading};
    }

private:
    Scratch _prefix;
};

/// Leaves the scene paused at its start.
void watchTheCrash(const Screen& screen) {
    REQUIRE(screen.awaits(isHighlight));
    screen.input("mousemove 1000 600 key p r");
    REQUIRE(screen.awaits(isHighlight, false));
    REQUIRE(screen.awaits(isGreen));
}

} // namespace

TEST_SUITE("viewer") {
    TEST_CASE("the stock osgviewer lights parts while they touch, and takes keys, a click and a drag") {
        const InstalledPlugin plugin;
        const Scratch scratch;
        const Screen screen;
        for (const char* threading : {"--SingleThreaded", "--DrawThreadPerContext"}) {
            CAPTURE(std::string(threading));
            Process viewer(screen.command(plugin.osgviewer(twoBoxes(scratch, "0 0 0"), threading)));
            watchTheCrash(screen);
            const std::vector<osg::Vec2i> boxes = screen.pixels(isGreen);

            CHECK(screen.pixels(isPicked).empty());
            screen.moveTo(boxes[boxes.size() / 4]);
            screen.input("click 1");
            REQUIRE(screen.awaits(isPicked));
            CHECK(screen.pixels(isHighlight).empty());

            screen.input("mousedown 1");
            screen.moveTo(boxes[boxes.size() * 3 / 4] + osg::Vec2i(-20, 0));
            screen.input("mouseup 1");
            CHECK(screen.awaits(isHighlight));
            screen.input("key r");
            CHECK(screen.awaits(isHighlight, false));

            screen.input("key bracketright");
            CHECK(screen.awaits(isTreeBox));
            screen.input("key Escape");
            CHECK(viewer.wait().status == 0);
            REQUIRE(screen.awaits(isGreen, false));
        }
    }

    TEST_CASE("osgcollide view shows the same, far from the origin") {
        const Scratch scratch;
        const Screen screen;
        Process viewer(screen.command({programFile("osgcollide"), "view", twoBoxes(scratch, "4e6 -3e6 4e6")}));
        watchTheCrash(screen);
        screen.input("key Escape");
        CHECK(viewer.wait().status == 0);
    }

    TEST_CASE("the plugin names what is wrong with a scene, and osgviewer ends in its own way") {
        const InstalledPlugin plugin;
        const Scratch scratch;
        const Screen screen;
        for (const auto& [scene, cause] : {std::pair(scratch.path("lost.xml"), "lost.xml: no such file"),
                                           {scratch.write("cut.xml", "<scene><obj"), "cut.xml:1: not well-formed"}}) {
            const Finished finished = Process(screen.command(plugin.osgviewer(scene, "--SingleThreaded"))).wait();
            CHECK(finished.status == 1);
            CHECK(holds(finished.errors + finished.output, cause));
        }
    }
}

} // namespace test
