#include "osgcollide/files/formats/Format.h"
#include "tests/support/Support.h"

#include <osg/ProxyNode>

#include <set>

namespace test {
namespace {

/// A stand-in takes the place of OSG's plugins, since nothing that a file states comes from them.
ImportedModel imported(const std::string& file, const LoadOptions& options = {}) {
    const auto readWithOsg = [](std::string_view /*moreOptions*/) { return osg::ref_ptr<osg::Node>(new osg::Group); };
    return importModel(file, {file, options, false, readWithOsg});
}

void checkStated(const ImportedModel& model, std::optional<UpAxis> up, std::optional<double> metresPerUnit) {
    CHECK(model.node);
    CHECK(model.up == up);
    CHECK(model.metresPerUnit.has_value() == metresPerUnit.has_value());
    CHECK(model.metresPerUnit.value_or(1) == doctest::Approx(metresPerUnit.value_or(1)).scale(0).epsilon(1e-6));
    CHECK(!model.chordError); // these formats hold triangles, not curved surfaces
}

std::string fbxWith(int upAxis, int sign, const std::string& centimetres) {
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}\n"
           "GlobalSettings: {\nVersion: 1000\nProperties70: {\n"
           "P: \"UpAxis\", \"int\", \"Integer\", \"\"," +
           std::to_string(upAxis) + "\nP: \"UpAxisSign\", \"int\", \"Integer\", \"\"," + std::to_string(sign) +
           "\nP: \"UnitScaleFactor\", \"double\", \"Number\", \"\"," + centimetres +
           "\n}\n}\nObjects: {\nGeometry: 10, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 1,0,0,0,2,0,0,0,3\n}\n"
           "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 1, \"Model::t\", \"Mesh\" {\nVersion: 232\n}\n}\n"
           "Connections: {\nC: \"OO\",1,0\nC: \"OO\",10,1\n}\n";
}

} // namespace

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

    TEST_CASE("a reader gives the up axis and the unit that the file or its format states, and no others") {
        const Scratch scratch;
        for (const char* silent : {"m.obj", "m.stl", "m.ply", "m.osgt", "m.ac", "m.x"})
            checkStated(imported(scratch.write(silent, "")), {}, {});
        checkStated(imported(scratch.write("m.wrl", "")), UpAxis::Y, 1);
        checkStated(imported(scratch.write("m.flt", "")), UpAxis::Z, 1);
        for (const char* words : {"noUnitsConversion", "convertToFeet"})
            checkStated(imported(scratch.path("m.flt"), {.readerOptions = new osgDB::Options(words)}), UpAxis::Z, {});

        const auto collada = [&](const std::string& asset) {
            return imported(scratch.write("m.dae", "<COLLADA><asset>" + asset + "</asset></COLLADA>"));
        };
        checkStated(collada(""), UpAxis::Y, 1);
        checkStated(collada("<unit name='inch' meter='0.0254'/><up_axis> Z_UP </up_axis>"), UpAxis::Z, 0.0254);
        checkStated(collada("<unit meter='1e-3'/><up_axis>X_UP</up_axis>"), UpAxis::X, 0.001);
        checkStated(collada("<unit meter='2,54'/><up_axis>UP</up_axis>"), {}, {});
        checkStated(collada("<unit meter='0'/>"), UpAxis::Y, {});
    }

    TEST_CASE("so do the readers that go through Assimp" * doctest::skip(OSGCOLLIDE_HAS_ASSIMP == 0)) {
        const std::string folder = sourceFile("tests/compatibility/1.0/");
        checkStated(imported(folder + "rack.gltf"), UpAxis::Y, 1);
        checkStated(imported(folder + "rack.glb"), UpAxis::Y, 1);
        checkStated(imported(folder + "ell.off"), {}, {});
        checkStated(imported(sourceFile("tests/files/models/inches.3mf")), UpAxis::Z, 0.0254);
        checkStated(imported(sourceFile("tests/files/models/no_unit.3mf")), UpAxis::Z, 0.001);

        const Scratch scratch;
        checkStated(imported(scratch.write("m.fbx", fbxWith(1, 1, "1"))), UpAxis::Y, 0.01);
        checkStated(imported(scratch.write("m.fbx", fbxWith(2, 1, "2.54"))), UpAxis::Z, 0.0254);
        checkStated(imported(scratch.write("m.fbx", fbxWith(2, -1, "100"))), {}, 1);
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
