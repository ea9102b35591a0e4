#include "tests/support/Program.h"

#include <osgcollide/ReportKit.h>

#include <osgDB/Registry>

#include <sstream>

namespace test {
namespace {

std::string sceneOfParts(const Scratch& scratch, const std::string& first, const std::string& second) {
    return scratch.write("s.osgt", *group({group({cube().geometry(first)}, "a"),
                                           placed(cube().geometry(second), at(0.6, 0.2, 0.1), "b")}));
}

osg::ref_ptr<osg::Image> firstPictureIn(const std::string& page) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::stringstream png;
    unsigned bits = 0;
    unsigned count = 0;
    for (std::size_t at = page.find("base64,") + 7; kDigits.find(page.at(at)) != std::string_view::npos; ++at) {
        bits = bits << 6U | static_cast<unsigned>(kDigits.find(page[at]));
        count += 6;
        if (count >= 8) png.put(static_cast<char>(bits >> (count -= 8)));
    }
    return osgDB::Registry::instance()->getReaderWriterForExtension("png")->readImage(png).takeImage();
}

} // namespace

TEST_SUITE("pictures") {
    TEST_CASE("a picture is the same whether it is rasterised or, among millions of hidden triangles, traced") {
        const auto pictureWith = [](int hiddenMeshes) {
            const osg::ref_ptr<World> world = World::create();
            world->add(ball(12).mesh(), at(0, 0, 0));
            world->add(cube().mesh(), osg::Matrixd::rotate(0.5, 1, 2, 3) * at(1.2, 0, 0));
            // The floor runs behind the eye, and hides the lower half of both.
            world->add(sheet(500, 1).mesh(), at(0, 0, -0.1), {.group = 2, .mask = 0});
            const Mesh fine = sheet(0.1F, 250).mesh();
            for (int index = 0; index < hiddenMeshes; ++index) world->add(fine, at(0, 0, 0.001 * index), {.mask = 0});
            world->step(0);
            REQUIRE(world->events().size() == 1);
            report::RunRecorder recorder;
            recorder.addImpact(*world, world->events().front(), {0.9, 0, 0.2});
            return firstPictureIn(recorder.html("", ""));
        };
        const osg::ref_ptr<osg::Image> rasterised = pictureWith(0);
        const osg::ref_ptr<osg::Image> traced = pictureWith(110);
        std::array<int, 3> counts{}; // orange, blue, and unlike the other picture
        for (int y = 0; y < traced->t(); ++y) {
            for (int x = 0; x < traced->s(); ++x) {
                const osg::Vec4 colour = rasterised->getColor(x, y);
                counts[0] += colour.r() > colour.b() + 0.3F ? 1 : 0;
                counts[1] += colour.b() > colour.r() + 0.3F ? 1 : 0;
                counts[2] += (colour - traced->getColor(x, y)).length() > 0.02F ? 1 : 0;
            }
        }
        CHECK((counts[0] > 5000 && counts[1] > 5000));
        CHECK(counts[2] < 20);
    }

    TEST_CASE("the reports of clash and pull picture their rows") {
        const Scratch scratch;
        const std::string report = scratch.path("r.html");
        REQUIRE(runTool({"clash", sceneOfParts(scratch, "<b>", "y"), "--report", report}).status == 0);
        CHECK((holds(readFile(report), "aria-label='Picture 1'") && holds(readFile(report), "<td>a/&#60;b&#62;</td>")));
        REQUIRE(runTool({"pull", sourceFile("data/avionics_bay.xml"), "tcas", "--by=0,-0.3,0", "--report", report})
                    .status == 0);
        CHECK(holds(readFile(report), "strike at 0.1650"));
    }

    TEST_CASE("a run's report is one page with a table, a plot and a picture of each impact") {
        const Scratch scratch;
        REQUIRE(runTool({"run", sourceFile("data/crash.xml"), "--report", scratch.path("r.html")}).status == 0);
        const std::string page = readFile(scratch.path("r.html"));
        CHECK((holds(page, "<td>truck: front_bumper</td>") && holds(page, "<polyline")));
        CHECK((holds(page, "aria-label='Picture 2'") && !holds(page, "aria-label='Picture 3'")));
        CHECK((holds(page, "href='data:image/png;base64,iVBOR") && !holds(page, "http")));
    }
}

TEST_SUITE("programs") {
    TEST_CASE("names stay text in the page and in the CSV") {
        const Scratch scratch;
        const std::string scene = sceneOfParts(scratch, "<script>", "=1+1");
        const Finished finished = runTool({"run", scene, "--csv", "--report", scratch.path("r.html")});
        CHECK((holds(finished.output, ",\"'=1+1\",") && !holds(finished.output, "\"=1+1")));
        const std::string page = readFile(scratch.path("r.html"));
        CHECK((holds(page, "&#60;script&#62;") && !holds(page, "<script")));

        REQUIRE(runTool({"run", scene, "--csv", scratch.path("e.csv")}).status == 0);
        CHECK(readFile(scratch.path("e.csv")) == finished.output);
    }

    TEST_CASE("a failed run leaves a report as it was, and a scene is never overwritten") {
        const Scratch scratch;
        const std::string report = scratch.write("r.html", "earlier");
        checkRefused({"run", scratch.write("cut.xml", "<scene"), "--report", report}, "cut.xml:1");
        CHECK(readFile(report) == "earlier");

        const std::string scene = sceneOfParts(scratch, "x", "y");
        checkRefused({"run", scene, "--report", scene}, "will not be overwritten");
        checkRefused({"run", scene, "--report", scratch.path("no/r.html")}, "cannot be written");
        checkRefused({"run", scene, "--csv", "--json"}, "cannot both");
    }

    TEST_CASE("two names for one file are refused, however they are spelled") {
        namespace fs = std::filesystem;
        const Scratch scratch;
        const std::string scene = sceneOfParts(scratch, "x", "y");
        const std::string file = scratch.path("out");
        fs::create_directory_symlink(scratch.path(""), scratch.path("folder"));
        fs::create_symlink("out", scratch.path("link"));
        const auto checkAll = [&](const std::string& other) {
            CAPTURE(other);
            checkRefused({"run", scene, "--csv", file, "--report", scratch.path(other)}, "name the same file");
            checkRefused({"run", scene, "--csv", scratch.path(other), "--checkpoint", file}, "a file of its own");
            checkRefused({"clash", scene, "--report", file, "--checkpoint", scratch.path(other)}, "a file of its own");
        };
        for (const char* other : {"./out", "folder/out", "link"}) checkAll(other);
        CHECK(!fs::exists(file));
        fs::create_hard_link(scratch.write("out", "earlier"), scratch.path("hard"));
        for (const char* other : {"link", "hard"}) checkAll(other);
        CHECK(holds(runProgram("vehicles", {"--no-window", "--csv", file, "--report", scratch.path("link")}).errors,
                    "name the same file"));
        CHECK(readFile(file) == "earlier");

        const std::string path = scratch.write("way.path", "0 0 0 0 0 0 0 1\n1 0 0 5 0 0 0 1\n");
        fs::create_hard_link(scene, scratch.path("twin"));
        checkRefused({"run", scene, "--csv", scratch.path("twin")}, "is the input itself");
        checkRefused({"clash", scene, "--checkpoint", scratch.path("twin")}, "is the input itself");
        checkRefused({"pull", scene, "x", "--path", path, "--csv", scratch.path("folder/way.path")},
                     "the input itself");
    }

    TEST_CASE("a replaced output keeps its permissions, and a link to it stays a link") {
        namespace fs = std::filesystem;
        const Scratch scratch;
        const std::string scene = sceneOfParts(scratch, "x", "y");
        fs::create_symlink("out", scratch.path("link"));
        REQUIRE(runTool({"run", scene, "--csv", scratch.path("link")}).status == 0);
        for (const auto mode : {fs::perms(0600), fs::perms(0775)}) {
            fs::permissions(scratch.write("out", "earlier"), mode);
            REQUIRE(runTool({"run", scene, "--csv", scratch.path("link")}).status == 0);
            CHECK(readFile(scratch.path("out")).starts_with("type,frame"));
            CHECK((fs::status(scratch.path("out")).permissions() == mode && fs::is_symlink(scratch.path("link"))));
        }
    }
}

} // namespace test
