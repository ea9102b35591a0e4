#include "tests/support/Program.h"

#include <osg/ProxyNode>
#include <osgDB/ReadFile>
#include <osgDB/Registry>

namespace test {
namespace {

/// Takes the place of the readers that run scripts and commands, and only counts what it is asked for.
struct StandInReader : osgDB::ReaderWriter {
    StandInReader() {
        for (const char* extension : {"lua", "tgz", "standin"}) supportsExtension(extension, "");
    }

    ReadResult readNode(const std::string& file, const Options* /*options*/) const override {
        if (!holds(file, "://") && !holds(file, ".lua") && !holds(file, ".tgz") && !holds(file, ".standin"))
            return ReadResult::FILE_NOT_HANDLED;
        ++reads;
        return cube().geometry().get();
    }

    mutable int reads = 0;
};

osg::ref_ptr<osg::ProxyNode> proxyOf(std::initializer_list<std::string> files, bool deferred = false) {
    osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    if (deferred) proxy->setLoadingExternalReferenceMode(osg::ProxyNode::DEFER_LOADING_TO_DATABASE_PAGER);
    for (const std::string& file : files) proxy->setFileName(proxy->getNumFileNames(), file);
    return proxy;
}

/// In OSG's text, without the recursion that writing it would take.
std::string nestedGroups(int depth) {
    std::string text = "#Ascii Scene\n#Version 161\n#Generator osgcollide 1\n";
    for (int level = 1; level <= depth; ++level)
        text += "osg::Group { UniqueID " + std::to_string(level) + (level < depth ? " Children 1 {\n" : "\n");
    for (int level = 1; level < 2 * depth; ++level) text += "}\n";
    return text;
}

TEST_SUITE("guards") {

    TEST_CASE("once loading is guarded, no reader is given a script, an archive, an unlisted format or an address") {
        const osg::ref_ptr<StandInReader> reader = new StandInReader;
        osgDB::Registry::instance()->addReaderWriter(reader);
        const Scratch scratch;
        CHECK((loadModel(scratch.write("a.standin", "")) && reader->reads == 1));

        guardLoading();
        for (const char* name :
             {"a.lua", "a.LUA", "a.tgz", "a.standin", "a.lua.gz", "a.lua.(1.5,0,0).trans", "a.lua.2.scale"}) {
            CAPTURE(std::string(name));
            const std::string file = scratch.write(name, "");
            CHECK_REFUSED(loadModel(file), name);
            CHECK(!osgDB::readRefNodeFile(file));
            for (const bool deferred : {false, true})
                CHECK_REFUSED(loadModel(scratch.write("outer.osgt", *proxyOf({name}, deferred))), "it refers to ");
        }
        CHECK_REFUSED(loadModel(scratch.path("a.lua")), "runs scripts");
        CHECK(!osgDB::readRefNodeFile("standin://nowhere/a.osgt"));
        CHECK_REFUSED(loadModel(scratch.write("outer.osgt", *proxyOf({"standin://nowhere/a.osgt"}))),
                      "network address");
        CHECK_REFUSED(loadScene(scratch.write("s.xml", "<scene><object model='standin://nowhere/a.obj'/></scene>")),
                      "network address");
        CHECK(reader->reads == 1);
        osgDB::Registry::instance()->removeReaderWriter(reader);

        scratch.write("cube.osgt", *cube().geometry());
        CHECK(inspect(*loadModel(scratch.write("outer.osgt", *proxyOf({"cube.osgt.2.scale"})))).bounds.xMax() == 1);
        checkRefused({"info", scratch.path("a.lua")}, "runs scripts");
        checkRefused({"info", scratch.write("wing.SLDPRT", "")}, "export the model as STEP");
    }

    TEST_CASE("what is past a limit is refused before it is worked on") {
        const Scratch scratch;
        const auto doubled = [](osg::ref_ptr<osg::Node> node, int times) {
            while (times-- > 0) node = group({node, node});
            return node;
        };
        CHECK(inspect(*loadModel(scratch.write("m.osgb", *doubled(cube().geometry(), 5)))).triangles == 32 * 12);
        CHECK_REFUSED(loadModel(scratch.write("m.osgb", *doubled(cube().geometry(), 60))), "limit of 2000000 nodes");
        CHECK_REFUSED(loadModel(scratch.write("m.osgb", *doubled(sheet(1, 50).geometry(), 15))),
                      "limit of 100000000 triangles");

        scratch.write("0.osgt", *cube().geometry());
        for (int level = 1; level <= 25; ++level) {
            const std::string inner = std::to_string(level - 1) + ".osgt";
            scratch.write(std::to_string(level) + ".osgt", *proxyOf({inner, inner}));
        }
        CHECK_REFUSED(loadModel(scratch.path("25.osgt")), "limit of 2000000 nodes");

        CHECK_REFUSED(loadModel(scratch.write("ring.dae", "<COLLADA><visual_scene><node id='a'><node><instance_node "
                                                          "url='#a'/></node></node></visual_scene></COLLADA>")),
                      "includes itself");
        nlohmann::json gltf{{"asset", {{"version", "2.0"}}}, {"scenes", {{{"nodes", {0}}}}}};
        for (int node = 1; node <= 40; ++node) gltf["nodes"].push_back({{"children", {node, node}}});
        gltf["nodes"].push_back(nlohmann::json::object());
        CHECK_REFUSED(loadModel(scratch.write("m.gltf", gltf.dump())), "limit of 2000000 nodes");

        CHECK(loadModel(scratch.write("deep.osgt", nestedGroups(1000))));
        CHECK_REFUSED(loadModel(scratch.write("deep.osgt", nestedGroups(1001))), "limit of 1000 levels");
        checkRefused({"info", scratch.write("deep.osgt", nestedGroups(100'000))}, "deep.osgt: ");
        CHECK_REFUSED(loadModel(scratch.write("ring.osgt",
                                              "#Ascii Scene\n#Version 161\n#Generator osgcollide 1\n"
                                              "osg::Group { UniqueID 1 Children 1 { osg::Group { UniqueID 1 } } }\n")),
                      "includes itself");

        std::string elements;
        for (int level = 0; level < 300; ++level) elements = "<assembly name='a'>" + elements + "</assembly>";
        CHECK_REFUSED(loadScene(scratch.write("deep.xml", "<product>" + elements + "</product>")),
                      "deep.xml:1: elements are nested past");

        std::filesystem::resize_file(scratch.write("long.csv", ""), 129'000'000);
        CHECK_REFUSED(loadPath(scratch.path("long.csv")), "limit of 128 MB");
        std::filesystem::resize_file(scratch.write("large.stl", ""), 2'001'000'000);
        CHECK_REFUSED(loadModel(scratch.path("large.stl")), "limit of 2000 MB");
    }
}

} // namespace
} // namespace test
