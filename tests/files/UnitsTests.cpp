// What files state about their units and axes, how that is applied, and how a model is written again.

#include "tests/files/Samples.h"

#include <osg/ProxyNode>
#include <osgDB/ReadFile>

namespace test::samples {
namespace {

void checkUnits(const ModelUnits& units, std::optional<double> metresPerUnit, std::optional<UpAxis> up) {
    CHECK(units.up == up);
    CHECK(units.metresPerUnit.has_value() == metresPerUnit.has_value());
    CHECK(units.metresPerUnit.value_or(1) == doctest::Approx(metresPerUnit.value_or(1)).scale(0).epsilon(1e-12));
}

std::string fbxSettings(int upAxis, int sign, const std::string& centimetres) {
    return fbxProperty("UpAxis", "int", std::to_string(upAxis)) +
           fbxProperty("UpAxisSign", "int", std::to_string(sign)) +
           fbxProperty("UnitScaleFactor", "double", centimetres);
}

/// The tetrahedron with y up, in centimetres.
std::string colladaInCentimetres() {
    return collada(tetrahedron(), {"<unit meter='0.01'/><up_axis>Y_UP</up_axis>"});
}

/// Loads a scene or an attribute file from its text, and keeps the warnings.
struct SceneTrial {
    const Scratch& scratch;
    LoadOptions options = {};
    std::vector<std::string> warnings = {};

    ModelInfo operator()(const std::string& xml) {
        warnings.clear();
        options.onWarning = [&](const std::string& warning) { warnings.push_back(warning); };
        return inspect(*loadScene(scratch.write("trial.xml", xml), options).root);
    }
};

TEST_SUITE("formats") {

    TEST_CASE("a model has the unit and the up axis that its file or its format states, and no others") {
        const Scratch scratch;
        const auto check = [](const std::string& file, std::optional<double> metresPerUnit, std::optional<UpAxis> up) {
            INFO(file);
            if (canRead(file)) checkUnits(inspect(*loadModel(file)).stated, metresPerUnit, up);
        };
        for (const char* silent :
             {"dart.obj", "upper_case.stl", "hex_prism.ply", "scribe.osgt", "comment_before_faces.off"})
            check(knownFile(silent), {}, {});
        check(scratch.write("m.x", directX()), {}, {});
        check(knownFile("tetra.wrl"), 1, UpAxis::Y);
        check(knownFile("quantized.gltf"), 1, UpAxis::Y);
        check(sourceFile("tests/cases/scenes/turret.flt"), 1, UpAxis::Z);
        check(sourceFile("tests/files/models/inches.3mf"), 0.0254, UpAxis::Z);
        check(sourceFile("tests/files/models/no_unit.3mf"), 0.001, UpAxis::Z);
        check(scratch.write("m.fbx", fbx(fbxSettings(1, 1, "1"))), 0.01, UpAxis::Y);
        check(scratch.write("m.fbx", fbx(fbxSettings(2, 1, "2.54"))), 0.0254, UpAxis::Z);
        check(scratch.write("m.fbx", fbx(fbxSettings(2, -1, "100"))), 1, {});
        const auto dae = [&](const std::string& asset) {
            return scratch.write("m.dae", collada(tetrahedron(), {asset}));
        };
        check(dae(""), 1, UpAxis::Y);
        check(dae("<unit name='inch' meter='0.0254'/><up_axis> Z_UP </up_axis>"), 0.0254, UpAxis::Z);
        check(dae("<unit meter='1e-3'/><up_axis>X_UP</up_axis>"), 0.001, UpAxis::X);
        check(dae("<unit meter='0'/><up_axis>UP</up_axis>"), {}, {});

        const std::string feet = scratch.write("feet.flt", readFile(sourceFile("tests/cases/scenes/turret.flt")));
        checkUnits(unitsOf(*loadModel(feet, {.readerOptions = new osgDB::Options("convertToFeet")})), {}, UpAxis::Z);
    }

    TEST_CASE("up turns a model once in every format, packed or not, in a scene and in an attribute file") {
        const Scratch scratch;
        const Polygons model = tetrahedron();
        const std::string vrml = readFile(knownFile("tetra.wrl"));
        const std::map<std::string, std::string> files{
            {"m.obj", obj(model)},
            {"m.stl", stl(model)},
            {"m.ply", ply(model)},
            {"m.off", off(model)},
            {"m.dae", colladaInCentimetres()},
            {"z.dae", collada(model)},
            {"m.wrl", vrml},
            {"m.gltf", readFile(knownFile("quantized.gltf"))},
            {"m.3mf", readFile(knownFile("thumbnail.3mf"))},
            {"m.iv", "#Inventor V2.1 ascii\nSeparator { Coordinate3 { point [0 0 0, 1 0 0, 0 2 0, 0 0 3] }\n"
                     "IndexedFaceSet { coordIndex [0,2,1,-1, 0,1,3,-1, 0,3,2,-1, 1,2,3,-1] } }\n"}};
        SceneTrial load{scratch};
        for (const auto& [name, bytes] : files) {
            if (!canRead(name)) continue;
            REQUIRE(Process({"gzip", "-k", scratch.write(name, bytes)}).wait().status == 0);
            for (const std::string& file : {name, name + ".gz"}) {
                INFO(file);
                checkShape(load("<scene><object up='y' model='" + file + "'/></scene>"), {0, -3, 0}, {1, 0, 2});
                checkShape(load("<product up='z' model='" + file + "'/>"));
                const osg::ref_ptr<Product> product =
                    Product::create(*loadModel(scratch.path(file)), scratch.write("a.xml", "<product up='y'/>"));
                CHECK(near(product->bounds(0)._max, {1, 0, 2}, 1e-6));
            }
        }
        if (!kHasAssimp) return;
        scratch.write("m.x", directX());
        checkShape(load("<product up='y' model='m.x'/>"), {}, {1, 3, 2});
        checkShape(load("<product up='z' model='m.x'/>"));
    }

    TEST_CASE("converting applies what the file states, unless a scene or an attribute file says otherwise") {
        const Scratch scratch;
        const std::string file = scratch.write("m.dae", colladaInCentimetres());
        const osg::Vec3d min(0, -0.03, 0);
        const osg::Vec3d max(0.01, 0, 0.02);
        const osg::ref_ptr<osg::Node> model = loadModel(file, {.convert = true});
        checkShape(inspect(*model), min, max, 9e-4);
        checkUnits(unitsOf(*model), 1, UpAxis::Z);
        checkUnits(inspect(*model).stated, 0.01, UpAxis::Y);
        CHECK(pathsOf(inspect(*model)) == pathsOf(inspect(*loadModel(file))));
        CHECK(loadScene(file, {.convert = true}).objects.at(0).options.name == "part");
        checkShape(inspect(*loadScene(file, {.convert = true}).root), min, max, 9e-4);
        checkShape(inspect(*loadModel(knownFile("quantized.gltf"), {.convert = true})), {0, -3, 0}, {1, 0, 2}, 9, 1e-4);
        checkShape(inspect(*loadModel(knownFile("upper_case.stl"), {.convert = true})));

        SceneTrial load{scratch};
        for (const char* xml : {"<scene convert='true'><object model='m.dae'/></scene>",
                                "<scene><object model='m.dae' convert='yes'/></scene>",
                                "<product model='m.dae' convert='true'/>", "<product model='m.dae' units='0.01'/>"})
            checkShape(load(xml), min, max, 9e-4);
        load.options.convert = true;
        checkShape(load("<product model='m.dae' units='m' up='z'/>"));
        checkShape(load("<scene><object model='m.dae' convert='false'/></scene>"), min * 100, max * 100);
        checkShape(load("<scene><object model='m.dae' scale='2'/></scene>"), min * 2, max * 2, 36e-4);
        CHECK(load.warnings.empty());
        load("<scene><object model='m.dae' scale='0.01'/></scene>");
        CHECK((load.warnings.size() == 1 && holds(load.warnings[0], "a second time")));
        CHECK_REFUSED(load("<product model='m.dae' units='furlong'/>"), "units is 'furlong'");
        CHECK_REFUSED(load("<product model='m.dae' units='0'/>"), "units must be greater than zero");
    }

    TEST_CASE("files whose stated units or axes differ are warned of, unless the user has said so") {
        const Scratch scratch;
        const std::string dae = scratch.write("m.dae", colladaInCentimetres());
        const std::string gltf = scratch.write("m.gltf", readFile(knownFile("quantized.gltf")));
        const std::string silent = scratch.write("m.stl", stl(tetrahedron()));
        SceneTrial load{scratch};
        const auto warningsWith = [&](const std::string& ofDae, const std::string& ofGltf) {
            load("<scene><object model='m.stl'/><object model='m.dae' " + ofDae + "/><object model='m.gltf' " + ofGltf +
                 "/><object model='m.gltf' " + ofGltf + "/></scene>");
            return load.warnings.size();
        };
        CHECK(warningsWith("", "") == 2);
        CHECK((holds(load.warnings[0], "m.dae is 0.01 m") && holds(load.warnings[1], "m.gltf has y up")));
        CHECK(warningsWith("scale='0.01'", "") == 1);
        CHECK(warningsWith("convert='true'", "up='y'") == 0);
        CHECK(warningsWith("scale='1'", "hpr='0 90 0'") == 0);
        CHECK(warningsWith("", "convert='false'") == 0);

        CHECK(holds(runTool({"check", dae, gltf}).errors, "the units differ"));
        CHECK(runTool({"check", dae, gltf, "--convert"}).errors.empty());
        CHECK(runTool({"check", dae, silent}).errors.empty());
        load("<scene><object model='m.dae'/><object model='m.gltf'/></scene>");
        for (const char* command : {"run", "clash", "info"})
            CHECK(holds(runTool({command, scratch.path("trial.xml")}).errors, "the up axes differ"));
    }

    TEST_CASE("a draft records what the file states and nothing else, and a checkpoint records the conversion") {
        const Scratch scratch;
        const std::string dae = scratch.write("m.dae", colladaInCentimetres());
        runTool({"info", dae, "--write", scratch.path("a.xml")});
        CHECK(holds(readFile(scratch.path("a.xml")), R"(up="y" units="cm")"));
        CHECK(near(vectorOf(runTool({"info", scratch.path("a.xml"), "--json"}).json()["max"]), {0.01, 0, 0.02}));
        CHECK(holds(Breakdown::of(*loadModel(knownFile("dart.obj"))).draft("m"), R"(up="" units="")"));

        const std::string checkpoint = scratch.path("checkpoint");
        CHECK(runTool({"clash", dae, "--checkpoint", checkpoint}).status == 0);
        checkRefused({"clash", dae, "--checkpoint", checkpoint, "--convert"}, "--convert differs");
    }

    TEST_CASE("a converted file has the model's geometry, paths, instances and units") {
        const Scratch scratch;
        const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
        proxy->setFileName(0, scratch.write("inner.osgt", *placed(cube().geometry("crate"), at(0, 0, 5))));
        const std::vector<std::string> inputs{sourceFile("data/car.osgt"),
                                              sourceFile("tests/cases/scenes/mirror_shear.osgt"),
                                              sourceFile("tests/cases/scenes/geocentric.osgt"),
                                              sourceFile("tests/cases/scenes/switches.osgt"),
                                              knownFile("instanced.gltf"),
                                              knownFile("utm_double.ply"),
                                              knownFile("two_bolts.obj"),
                                              scratch.write("m.dae", colladaInCentimetres()),
                                              scratch.write("outer.osgt", *proxy)};
        for (const std::string& input : inputs) {
            for (const auto& [output, converts] :
                 {std::pair("out.osgb", false), {"out.GLB", false}, {"out.osgb", true}, {"out.glb", true}}) {
                const std::string name = output;
                INFO(input, " as ", name);
                const osg::ref_ptr<osg::Node> model = loadModel(input, {.convert = converts});
                const ModelInfo before = inspect(*model);
                const Scratch elsewhere;
                CHECK(convertModel(input, elsewhere.path(name), {.convert = converts}).triangles == before.triangles);
                const ModelInfo after = inspect(
                    *loadModel(elsewhere.path(name),
                               {.onFile = [&](const std::string& file) { CHECK(file == elsewhere.path(name)); }}));
                checkShape(after, before.bounds._min, before.bounds._max, before.area, 1e-8);
                CHECK((after.triangles == before.triangles && pathsOf(after) == pathsOf(before)));
                CHECK(after.assembly.members.size() == before.assembly.members.size());
                checkUnits(after.stated, unitsOf(*model).metresPerUnit, unitsOf(*model).up);
            }
        }
    }

    TEST_CASE("convert takes attribute files and scenes as they load, and harms no input") {
        const Scratch scratch;
        const std::string shelf = sourceFile("tests/compatibility/1.0/shelf.xml");
        for (const std::string& input : {shelf, sourceFile("data/crash.xml")}) {
            const nlohmann::json before = runTool({"info", input, "--json"}).json();
            CHECK(runTool({"convert", input, scratch.path("out.glb"), "--json"}).json()["triangles"] ==
                  before["triangles"]);
            const nlohmann::json after = runTool({"info", scratch.path("out.glb"), "--json"}).json();
            CHECK((after["parts"].size() == before["parts"].size() &&
                   after["parts"][0]["path"] == before["parts"][0]["path"]));
            CHECK(near(vectorOf(after["max"]), vectorOf(before["max"])));
        }
        const std::string kept = readFile(scratch.path("out.glb"));
        checkRefused({"convert", scratch.path("out.glb"), scratch.path("out.glb")}, "out.glb");
        checkRefused({"convert", scratch.write("a.xml", "<product model='out.glb'/>"), scratch.path("out.glb")},
                     "out.glb");
        checkRefused({"convert", scratch.write("bad.obj", "v 1 x 3\n"), scratch.path("out.glb")},
                     "'x' is not a number");
        CHECK(readFile(scratch.path("out.glb")) == kept);
        checkRefused({"convert", shelf, scratch.path("out.stl")}, "must end in .osgb or .glb");
    }

    TEST_CASE("the tree of assemblies counts instances, and tells them from parts that only share a name") {
        const osg::ref_ptr<osg::Geometry> bolt = cube().geometry();
        const osg::ref_ptr<osg::Group> wheel =
            group({placed(bolt, at(0, 0, 0), "bolt"), placed(bolt, at(2, 0, 0), "bolt"), cube(1).geometry("bolt")});
        const AssemblySummary car =
            inspect(
                *group({placed(wheel, {}, "wheel"), group({}, "empty"), placed(wheel, at(0, 9, 0), "wheel")}, "car"))
                .assembly;
        REQUIRE((car.triangles == 72 && car.members.size() == 1 && car.members[0].members.size() == 2));
        CHECK((car.members[0].instances == 2 && car.members[0].triangles == 36 && car.members[0].bounds.xMax() == 2.5));
        CHECK((car.members[0].members[0].instances == 2 && car.members[0].members[1].path == "wheel/bolt[3]"));
    }

    TEST_CASE("no path holds the folder of its file") {
        const Scratch scratch;
        scratch.write("m.ac", ac3d());
        SceneTrial load{scratch};
        CHECK(pathsOf(load("<scene><object name='a' model='m.ac'/></scene>")) == std::vector<std::string>{"a/m.ac"});
        CHECK(pathsOf(inspect(*loadModel(scratch.path("m.ac")))) == std::vector<std::string>{"m.ac"});
    }
}

} // namespace
} // namespace test::samples
