#include "tests/support/Support.h"

#include <osg/ProxyNode>

namespace test {
namespace {

/// One triangle that reaches 1 along the file's x, 2 along y and 3 along z.
const std::string kObj = "v 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n";
const std::string kStl = "solid t\nfacet normal 0 0 0\nouter loop\nvertex 1 0 0\nvertex 0 2 0\nvertex 0 0 "
                         "3\nendloop\nendfacet\nendsolid t\n";
const std::string kDae =
    R"(<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><up_axis>Y_UP</up_axis></asset><library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">1 0 0 0 2 0 0 0 3</float_array><technique_common><accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

osg::BoundingBoxd boundsAt(const Scene& scene, double time) {
    update(*scene.root, 1, time);
    return inspect(*scene.root).bounds;
}

} // namespace

TEST_SUITE("files") {

    TEST_CASE("up turns a file once, whatever its loader does") {
        const Scratch scratch;
        for (const auto& [file, text] : {std::pair("t.obj", kObj), {"t.stl", kStl}, {"t.dae", kDae}}) {
            const std::string name = file;
            CAPTURE(name);
            scratch.write(file, text);
            const auto boundsWith = [&](const std::string& up) {
                return boundsAt(
                    loadScene(scratch.write("s.xml", "<scene><object model='" + name + "' " + up + "/></scene>")), 0);
            };
            CHECK((near(boundsWith("up='y'")._min, {0, -3, 0}) && near(boundsWith("up='y'")._max, {1, 0, 2})));
            CHECK(near(boundsWith("up='z'")._max, {1, 2, 3}));
            CHECK(near(boundsWith("")._max, inspect(*loadModel(scratch.path(file))).bounds._max));
        }
    }

    TEST_CASE("position places the model, the path then moves it, and the path holds at both ends") {
        const Scratch scratch;
        scratch.write("t.stl", kStl);
        scratch.write("p.path", "1 0 0 0 0 0 0 1\n3 0 0 8 0 0 2 2\n");
        const Scene scene =
            loadScene(scratch.write("s.xml", "<scene><object model='t.stl' position='10 0 0' path='p.path'/></scene>"));
        CHECK((scene.duration == 3 && scene.objects.at(0).options.name == "t"));
        CHECK(near(boundsAt(scene, 9)._max, {0, 11, 11}));
        CHECK(near(boundsAt(scene, 2)._max.z(), 7));
        CHECK(near(boundsAt(scene, 0)._max, {11, 2, 3}));
    }

    TEST_CASE("paths and scenes read the same however they are typed") {
        const Scratch scratch;
        for (const char* text : {"\xEF\xBB\xBF"
                                 "0 0 0 0 0 0 0 1\r\n\r\n2.5\t1.5\t0 0 0 0 0 +1\r\n",
                                 "Tug, run 2\ntime,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,1\n2.5,1.5,0,0,0,0,0,1",
                                 "0;0;0;0;0;0;0;1\n;;;;;;;\n2,5;1,5;0;0;0;0;0;1\n",
                                 "# start\n0, 0, 0, 0, 0, 0, 0, 1\n25e-1, 1.5, 0, 0, 0, 0, 0, 1 # end\n"}) {
            CAPTURE(std::string(text));
            const osg::ref_ptr<osg::AnimationPath> path = loadPath(scratch.write("p.path", text));
            CHECK(path->getTimeControlPointMap().size() == 2);
            CHECK(path->getTimeControlPointMap().at(2.5).getPosition().x() == 1.5);
        }
        scratch.write("机 翼.STL", kStl);
        const Scene scene =
            loadScene(scratch.write("s.XML", "\xEF\xBB\xBF<Scene>\r\n<OBJECT Name='拖车' Model=' 机 翼.STL' Up='Z' "
                                             "Position='1.5, 0, 0' Static='Yes' mask='0x6'/></Scene>"));
        const ObjectOptions& options = scene.objects.at(0).options;
        CHECK((options.name == "拖车" && options.isStatic && options.mask == 6));
        CHECK(near(boundsAt(scene, 0)._max, {2.5, 2, 3}));
    }

    TEST_CASE("faults name the file, the line and the cause") {
        const Scratch scratch;
        const auto path = [&](const std::string& text) { return loadPath(scratch.write("p.path", text)); };
        CHECK_REFUSED(path("2 0 0 0 0 0 0 1\n1 0 0 0 0 0 0 1"), "p.path:2: time runs backwards");
        CHECK_REFUSED(path("2 0 0 0 0 0 0 1\n2 1 0 0 0 0 0 1"), "p.path:2: this row has the time of the one before");
        CHECK_REFUSED(path("\n0 0 0 0 0 0 0 0"), "p.path:2: the quaternion is zero");
        CHECK_REFUSED(path("0 nan 0 0 0 0 0 1"), "p.path:1: 'nan' is not a finite number");
        CHECK_REFUSED(path("O 1 0 0 0 0 0 1\n1 0 0 0 0 0 0 1"), "p.path:1: 'O' is not a finite number");
        CHECK_REFUSED(path("0 1 2 3"), "needs 8 numbers");
        CHECK_REFUSED(path(""), "no rows");

        scratch.write("t.stl", kStl);
        scratch.write("empty.osgt", *group({}));
        const auto scene = [&](const std::string& text) {
            return loadScene(scratch.write("s.xml", "<scene>\n" + text + "\n</scene>"));
        };
        CHECK_REFUSED(scene("<object model='t.stl' postion='0 0 0'/>"), "s.xml:2: <object> has no attribute 'postion'");
        CHECK_REFUSED(scene("<object model='t.stl' position='0 0'/>"), "position needs 3 numbers");
        CHECK_REFUSED(scene("<object model='t.stl' up='x'/>"), "must be one of y, z");
        CHECK_REFUSED(scene("<object name='a' model='t.stl'/>\n<object name='a' model='t.stl'/>"),
                      "s.xml:3: two objects are called 'a'");
        CHECK_REFUSED(scene("<object model='lost.stl'/>"), "lost.stl: no such file");
        CHECK_REFUSED(scene("<object model='empty.osgt'/>"), "empty.osgt: the model has no triangles");
        CHECK_REFUSED(scene("<object model='s.xml'/>"), "include itself");
        CHECK_REFUSED(scene("<object model='t.stl'>"), "s.xml:3: not well-formed XML");
        CHECK_REFUSED(scene(""), "no objects");
        CHECK_REFUSED(loadScene(scratch.write("s.xml", "<scene version='2'/>")), "format version 2 is unknown");
        CHECK_REFUSED(loadModel(scratch.write("part.jt", "")), "no reader for '.jt'");
        CHECK_REFUSED(loadModel(scratch.write("cut.osgb", "osg")), "cut.osgb: cannot be read");
        CHECK_REFUSED(loadModel(scratch.path("")), "is a folder");
    }

    TEST_CASE("many instances share one model, and no node has all of them as parents") {
        const Scratch scratch;
        scratch.write("t.stl", kStl);
        std::string text = "<scene>";
        for (int index = 0; index < 1100; ++index)
            text += "<object model='t.stl' position='" + std::to_string(index) + " 0 0'/>";
        const Scene scene = loadScene(scratch.write("s.xml", text + "</scene>"));
        REQUIRE(scene.root->getNumChildren() == 1100);
        const osg::ref_ptr<World> world = World::create();
        for (const std::size_t index : {0, 511, 512, 1099}) {
            const osg::NodePath& path = scene.objects[index].path;
            CHECK(path.back() == scene.objects.front().path.back());
            CHECK(near(world->bounds(world->add(path)).xMin(), static_cast<double>(index), 1e-6));
            for (const osg::Node* node : path) CHECK(node->getNumParents() < 600);
        }
    }

    TEST_CASE("names that start alike, or differ only in their letter case, are told apart") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Group> model = new osg::Group;
        for (const char* name : {"pin", "Pin", "pin1", " PIN2 ", "spin", "pit", "a/b", "pin1"})
            model->addChild(cube().geometry(name));
        const auto labelled = [&](const std::string& name) {
            const Breakdown breakdown = Breakdown::of(
                *model, scratch.write("a.xml", "<product><part name='" + name + "' label='x'/></product>"));
            std::string paths;
            for (const Component& one : breakdown.components()) paths += one.given.label.empty() ? "" : one.path + ',';
            return paths;
        };
        CHECK(labelled("pin") == "pin,");
        CHECK(labelled("PIN") == "pin,Pin,");
        CHECK(labelled("pin2") == " PIN2 ,");
        CHECK(labelled("pin*") == "pin,pin1,pin1[2],");
        CHECK(labelled("pI?") == "pin,Pin,pit,");
        CHECK(labelled("*pin") == "pin,spin,");

        const Breakdown breakdown = Breakdown::of(*model);
        for (const Component& one : breakdown.components())
            CHECK((one.path.empty() || &breakdown[breakdown.find(one.path)] == &one));
        CHECK(breakdown[breakdown.find(" B ")].name == "a/b");
        CHECK_REFUSED(breakdown.find("PIN"), "ambiguous");
    }

    TEST_CASE("deferred children are loaded, and a model that names itself is refused") {
        const Scratch scratch;
        scratch.write("t.stl", kStl);
        for (const auto mode : {osg::ProxyNode::LOAD_IMMEDIATELY, osg::ProxyNode::DEFER_LOADING_TO_DATABASE_PAGER}) {
            const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
            proxy->setLoadingExternalReferenceMode(mode);
            proxy->setFileName(0, "t.stl");
            CHECK(inspect(*loadModel(scratch.write("outer.osgt", *proxy))).triangles == 1);
            proxy->setFileName(0, "outer.osgt");
            CHECK_REFUSED(loadModel(scratch.write("outer.osgt", *proxy)), "includes itself");
        }
    }
}

} // namespace test
