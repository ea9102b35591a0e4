#include "osgcollide/files/formats/Format.h"
#include "tests/support/Support.h"

#include <osg/ProxyNode>

#include <set>

namespace test {

TEST_SUITE("files") {

    TEST_CASE("each extension is in one row of the table of formats, and is found in any letter case") {
        std::set<std::string_view> met;
        for (const Format& format : allFormats()) {
            for (const std::string_view extension : format.extensions) {
                CAPTURE(std::string(extension));
                CHECK(met.insert(extension).second);
                CHECK(&formatOf("a.b/c." + std::string(extension)) == &format);
            }
        }
        CHECK(&formatOf("WING.Obj") == &formatOf("wing.obj"));
        for (const char* unknown : {"a.standin", "a", "a.obj stl", "a.obj/b"})
            CHECK(formatOf(unknown).safety == Format::Safety::Unlisted);
    }

    TEST_CASE("a network name is refused in the same words wherever it stands") {
        const Scratch scratch;
        const auto refusal = [](const std::string& extension) {
            return "standin://nowhere/a." + extension + ": a network address is not opened";
        };
        scratch.write("cube.osgt", *cube().geometry());
        const auto scene = [&](const std::string& attributes) {
            return loadScene(scratch.write("s.xml", "<scene><object name='o' " + attributes + "/></scene>"));
        };
        CHECK_REFUSED(loadModel("standin://nowhere/a.obj"), refusal("obj").c_str());
        CHECK_REFUSED(loadScene("standin://nowhere/a.xml"), refusal("xml").c_str());
        CHECK_REFUSED(loadPath("standin://nowhere/a.csv"), refusal("csv").c_str());
        CHECK_REFUSED(scene("model='standin://nowhere/a.obj'"), ("s.xml:1: object 'o': " + refusal("obj")).c_str());
        CHECK_REFUSED(scene("model='standin://nowhere/a.xml'"), refusal("xml").c_str());
        CHECK_REFUSED(scene("model='cube.osgt' path='standin://nowhere/a.csv'"), refusal("csv").c_str());
        CHECK_REFUSED(loadScene(scratch.write("a.xml", "<product model='standin://nowhere/a.obj'/>")),
                      ("a.xml:1: " + refusal("obj")).c_str());

        const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
        proxy->setFileName(0, "standin://nowhere/a.osgt");
        for (const auto mode : {osg::ProxyNode::LOAD_IMMEDIATELY, osg::ProxyNode::DEFER_LOADING_TO_DATABASE_PAGER}) {
            proxy->setLoadingExternalReferenceMode(mode);
            CHECK_REFUSED(loadModel(scratch.write("outer.osgt", *proxy)), refusal("osgt").c_str());
        }
    }
}

} // namespace test
