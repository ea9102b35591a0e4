// Whether each format gives the right geometry.

#include "tests/files/Samples.h"
#include "tests/support/KnownCases.h"

#include <osgAnimation/BasicAnimationManager>
#include <osgDB/FileUtils>

#include <clocale>

namespace test::samples {
namespace {

std::map<std::string, std::string> inEachTextFormat(const Polygons& model) {
    return {{"m.obj", obj(model)},
            {"m.off", off(model)},
            {"m.ply", ply(model)},
            {"m.stl", stl(model)},
            {"m.dae", collada(model)}};
}

std::map<std::string, std::string> inEachPolygonFormat(const Polygons& model) {
    std::map<std::string, std::string> files = inEachTextFormat(model);
    files["binary.ply"] = bigEndianPly(model);
    return files;
}

/// In the file's own axes.
ModelInfo read(const std::string& file, std::vector<std::string>* warnings = nullptr) {
    return inspect(*loadModel(
        file, {.readerOptions = new osgDB::Options("noRotation"), .onWarning = [&](const std::string& warning) {
                   REQUIRE_MESSAGE(warnings, warning);
                   warnings->push_back(warning);
               }}));
}

/// Adds a face of the shape of a ragged star about the centre, and returns its area.
double addStar(Polygons& model, Random& random, unsigned corners, const osg::Vec3d& centre, double least, double most) {
    std::vector<unsigned>& face = model.faces.emplace_back();
    for (unsigned corner = 0; corner < corners; ++corner) {
        const double angle = 2 * osg::PI * corner / corners;
        face.push_back(static_cast<unsigned>(model.points.size()));
        model.points.push_back(centre + osg::Vec3d(std::cos(angle), std::sin(angle), 0) * random.between(least, most));
    }
    double area = 0;
    for (unsigned corner = 0; corner < corners; ++corner)
        area += ((model.points[face[corner]] - centre) ^ (model.points[face[(corner + 1) % corners]] - centre)).z() / 2;
    if (random.chance(0.5)) std::reverse(face.begin(), face.end());
    return area;
}

void tilt(Polygons& model, const osg::Quat& turn) {
    for (osg::Vec3d& point : model.points) point = turn * point;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

const std::string kColladaAnimation =
    "<library_animations><animation><source id='t'><float_array id='ta' count='2'>0 1</float_array><technique_common>"
    "<accessor source='#ta' count='2'><param name='TIME' type='float'/></accessor></technique_common></source>"
    "<source id='x'><float_array id='xa' count='2'>0 5</float_array><technique_common><accessor source='#xa' count='2'>"
    "<param name='X' type='float'/></accessor></technique_common></source><sampler id='sampler'>"
    "<input semantic='INPUT' source='#t'/><input semantic='OUTPUT' source='#x'/></sampler>"
    "<channel source='#sampler' target='n/shift.X'/></animation></library_animations>";

TEST_SUITE("formats") {

    TEST_CASE("the known cases of files") {
        const nlohmann::json cases = nlohmann::json::parse(readFile(knownFile("cases.json")));
        REQUIRE(cases.size() >= 26);
        for (const nlohmann::json& known : cases) {
            std::vector<std::string> command = known["command"];
            for (std::string& word : command) word = osgDB::fileExists(knownFile(word)) ? knownFile(word) : word;
            command.emplace_back("--json");
            if (!canRead(command[1]) || known.contains("refusal")) {
                checkRefused(command, known.value("refusal", "built without"));
            } else {
                const nlohmann::json result = runTool(command).json();
                CHECK_MESSAGE(fitsRow(result, known["expect"]), known["what"].dump(), " gives ", result.dump());
            }
        }
    }

    TEST_CASE("a concave face of any number of corners keeps its area, and a bent or crossed one all its triangles") {
        const Scratch scratch;
        Random random(15);
        for (const unsigned corners : {4U, 5U, 6U, 10U, 37U, 300U}) {
            Polygons star;
            const double area = addStar(star, random, corners, {}, 0.2, 2);
            tilt(star, random.rotation());
            Polygons tangle = star;
            for (osg::Vec3d& point : tangle.points) point = random.point(1);
            for (const auto& file : inEachPolygonFormat(star)) {
                const std::string& name = file.first;
                INFO(name, " with ", corners);
                const ModelInfo info = read(scratch.write(name, file.second));
                CHECK((info.triangles == corners - 2 && near(info.area, area, 1e-4)));
                CHECK(read(scratch.write(name, inEachPolygonFormat(tangle)[name])).triangles == corners - 2);
            }
        }
    }

    TEST_CASE("holes are left open, however many there are and however they are wound") {
        const Scratch scratch;
        Random random(16);
        for (int trial = 0; trial < 60; ++trial) {
            const bool isOnAGrid = trial % 2 == 0; // corners then line up exactly
            Polygons model;
            double area = addStar(model, random, 12 + random.below(20), {}, 6, 12);
            std::string holes;
            for (int cell = 0; cell < 9; ++cell) {
                if (random.chance(0.3)) continue;
                const osg::Vec3d centre(2 * (cell % 3 - 1), 2 * std::floor(cell / 3.0 - 1), 0);
                area -= isOnAGrid ? addStar(model, random, 4, centre, 0.5, 0.5)
                                  : addStar(model, random, 3 + random.below(9), centre, 0.2, 0.9);
                holes += "<h>" + faceRows({{}, {model.faces.back()}}, "") + "</h>";
            }
            for (std::size_t point = model.faces[0].size(); isOnAGrid && point < model.points.size(); ++point)
                model.points[point] = {std::round(2 * model.points[point].x()) / 2,
                                       std::round(2 * model.points[point].y()) / 2, 0};
            if (!isOnAGrid) tilt(model, random.rotation());
            const std::string face = "<ph><p>" + faceRows({{}, {model.faces.front()}}, "") + "</p>" + holes + "</ph>";
            const ModelInfo info = read(scratch.write("m.dae", collada(model, {.polygons = face})));
            CHECK(info.triangles == model.points.size() + 2 * model.faces.size() - 4);
            CHECK(info.area == doctest::Approx(area).epsilon(1e-5));
        }
    }

    TEST_CASE("map coordinates keep their millimetres, beside a stray vertex or a part at the origin") {
        const Scratch scratch;
        const osg::Vec3d corner(500000.123, 5400000.456, 78.9);
        Polygons model = tetrahedron(corner, 0.01);
        model.points.emplace_back(0, 0, 0);
        for (const auto& file : inEachPolygonFormat(model)) {
            INFO(file.first);
            checkShape(read(scratch.write(file.first, file.second)), corner, corner + osg::Vec3d(0.01, 0.02, 0.03),
                       9e-4);
        }
        const std::string two = "o far\n" + obj(model) + "o near\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n";
        CHECK(near(read(scratch.write("two.obj", two)).parts.at(0).bounds._min, corner, 1e-6));
        const std::string shifted =
            collada(tetrahedron(), {.transforms = "<translate>500000.123 5400000.456 78.9</translate>"});
        checkShape(read(scratch.write("m.dae", shifted)), corner, corner + osg::Vec3d(1, 2, 3));
    }

    TEST_CASE("parts that are flush in a file stay so, at the origin and far from it") {
        const Scratch scratch;
        for (const double x : {0.1, 30000.1, 500000.1}) {
            Polygons model{{{x, 0, 0}, {x, 1, 0}, {x - 1, 0, 1}, {x, 0.5, -0.5}, {x, 0.5, 0.5}, {x + 0.01, 0.5, 0}}};
            const std::string text = pointRows(model, "v ") + "o a\nf 1 2 3\no b\nf 4 5 6\n";
            const std::vector<Clash> clashes = Product::load(scratch.write("m.obj", text))->clashes();
            CHECK((clashes.size() == 1 && clashes[0].type == Clash::Type::Touch));
        }
    }

    TEST_CASE("text reads the same as any system or editor saves it") {
        const Scratch scratch;
        for (const auto& [name, clean] : inEachTextFormat(tetrahedron({}, 0.5))) {
            std::vector<std::string> variants{replaced(clean, "\n", "\r\n"),  replaced(clean, "\n", "\r"),
                                              replaced(clean, "\n", " \n\n"), replaced(clean, " ", "\t"),
                                              "\xEF\xBB\xBF" + clean,         replaced(clean, ".5", ",5")};
            if (name != "m.dae") {
                variants.push_back(clean.substr(0, clean.size() - 1));
                variants.push_back(clean + "\x1A");
                std::string& capitals = variants.emplace_back(clean);
                std::transform(clean.begin(), clean.end(), capitals.begin(),
                               [](char letter) { return std::toupper(letter); });
            }
            if (name == "m.obj" || name == "m.off")
                variants.push_back("# title\n" + replaced(clean, "\n", " # row\n# note\n"));
            if (name == "m.obj") variants.push_back("# C:\\models\\\n" + replaced(clean, "f 1", "f \\\n1"));
            if (name == "m.stl") variants.push_back(replaced(clean, "solid sample", "solid" + std::string(99, '\0')));
            if (name == "m.off") variants.push_back(replaced(clean, "OFF\n", "OFF"));
            for (const std::string& text : variants) {
                INFO(text);
                checkShape(read(scratch.write(name, text)), {}, {0.5, 1, 1.5}, 2.25);
            }
        }
        CHECK_REFUSED(loadModel(scratch.write("m.obj", std::string("\xFF\xFEv\0 \0", 6))), "UTF-16");
    }

    TEST_CASE("a file that is cut short anywhere is refused or warned of, unless all its triangles are there") {
        const Scratch scratch;
        std::map<std::string, std::string> files = inEachPolygonFormat(tetrahedron());
        files.erase("m.obj"); // which counts nothing, and has no end
        for (const char* name : {"binary_solid_padded.stl", "production.3mf", "skinned.gltf"})
            files[name] = readFile(knownFile(name));
        files["m.fbx"] = fbx("");
        files["binary.fbx"] = readFile(sourceFile("tests/files/models/barrier.fbx"));
        files["rack.glb"] = readFile(sourceFile("tests/compatibility/1.0/rack.glb"));
        for (const auto& file : files) {
            const std::string& name = file.first;
            const std::string& bytes = file.second;
            if (!canRead(name)) continue;
            const double area = read(scratch.write(name, bytes)).area;
            for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 150) {
                INFO(name, " cut at ", size);
                std::vector<std::string> warnings;
                try {
                    CHECK((near(read(scratch.write(name, bytes.substr(0, size)), &warnings).area, area) ||
                           !warnings.empty()));
                } catch (const Error& error) {
                    CHECK((holds(error.what(), name) || holds(error.what(), "no triangles")));
                }
            }
        }
    }

    TEST_CASE("a damaged file is refused for its true cause") {
        const Scratch scratch;
        const Polygons model = tetrahedron();
        const auto load = [&](const std::string& name, const std::string& text, const std::string& from,
                              const std::string& to) {
            REQUIRE(holds(text, from));
            return loadModel(scratch.write(name, replaced(text, from, to)));
        };
        CHECK_REFUSED(load("m.obj", obj(model), "v 0 2 0", "v 0 two 0"), "line 3: 'two' is not a number");
        CHECK_REFUSED(load("m.obj", obj(model), "v 0 2 0", "v 0 2"), "line 3: a number is missing");
        CHECK_REFUSED(load("m.obj", obj(model), "f 2 3 4", "f 2 3 5"), "vertex 5 of 4");
        CHECK_REFUSED(load("m.obj", obj(model), "f 2 3 4", "f 2 3 -9"),
                      "line 8: a face has an index that is out of range");
        CHECK_REFUSED(load("m.obj", obj(model), "f 2 3 4", "surf 0 1 0 1 1 2 3 4"), "free-form surface");
        CHECK_REFUSED(load("m.ply", ply(model), "float64 y", "float128 y"), "unknown type 'float128'");
        CHECK_REFUSED(load("m.ply", ply(model), "vertex 4", "vertex 4000000000"), "cut short");
        CHECK_REFUSED(load("m.off", off(model), "OFF", "OFF BINARY"), "binary OFF");
        CHECK_REFUSED(load("m.stl", stl(model), "vertex 0 2 0", "vertx 0 2 0"), "fewer than three vertices");
        CHECK_REFUSED(load("m.dae", collada(model), "url='#g'", "url='#gone'"), "<geometry> '#gone'");
        CHECK_REFUSED(load("m.dae", collada(model), "url='#g'", "url='gone.dae#g'"), "gone.dae: no such file");
        CHECK_REFUSED(load("m.dae", collada(model), "0 2 0", "0 x 0"), "<float_array>: 'x' is not a number");
        const std::string gltf = readFile(knownFile("percent_uri.gltf"));
        CHECK_REFUSED(load("m.gltf", gltf, "my%20part", "other%20part"), "other part.bin: no such file");
        CHECK_REFUSED(load("m.gltf", gltf, "my%20part", "standin://nowhere/part"), "network address");

        std::vector<std::string> warnings;
        read(scratch.write("m.off", replaced(off(model), "4 4 0", "4 3 0")), &warnings);
        read(scratch.write("m.ply", replaced(ply(model), "face 4", "face 3")), &warnings);
        CHECK(warnings.size() == 2);
    }

    TEST_CASE("an OBJ's parts keep the paths of release 1.0, and objects of one name come after them") {
        const Scratch scratch;
        const std::string text = pointRows(tetrahedron(), "v ") +
                                 "mtllib gone.mtl\no wing\nusemtl red\nf 1 2 3\nusemtl blue\nf 1 2 3 4\no bolt\ng "
                                 "head\nf 1 2 4\ng shank\nf 1 3 4\n"
                                 "g head\nf 2 3 4\no bolt\nf 1 2 3\n";
        const ModelInfo info = read(scratch.write("m.obj", text));
        CHECK(pathsOf(info) == std::vector<std::string>{"head:bolt", "shank:bolt", "wing", "wing[2]", "head:bolt[2]"});
        CHECK((info.parts[0].triangles == 2 && info.parts[2].triangles == 2 && info.parts[3].triangles == 1));
        CHECK(runTool({"info", scratch.path("m.obj")}).errors.empty());
    }

    TEST_CASE("OBJ and COLLADA keep their colours and textures") {
        const Scratch scratch;
        scratch.write("Red Paint.PPM", "P3\n1 1\n255\n255 0 0\n");
        scratch.write("m.mtl", "newmtl red\nKd 1 0.5 0\nmap_Kd -s 2 2 1 red paint.ppm\n");
        const osg::ref_ptr<osg::Node> model =
            loadModel(scratch.write("m.obj", "mtllib m.mtl\nusemtl red\n" + obj(tetrahedron())));
        const osg::StateSet* state = model->asGroup()->getChild(0)->getStateSet();
        REQUIRE(state);
        CHECK(state->getTextureAttribute(0, osg::StateAttribute::TEXTURE));

        const std::string libraries =
            "<library_images><image "
            "id='i'><init_from>Red%20Paint.PPM</init_from></image></library_images><library_effects><effect id='e'>"
            "<profile_COMMON><newparam sid='surface'><surface><init_from>i</init_from></surface></newparam><newparam "
            "sid='sampler'>"
            "<sampler2D><source>surface</source></sampler2D></newparam><technique><lambert><diffuse><texture "
            "texture='sampler'/></diffuse>"
            "</lambert></technique></profile_COMMON></effect></library_effects><library_materials><material id='m'>"
            "<instance_effect url='#e'/></material></library_materials>";
        const osg::ref_ptr<osg::Node> painted = loadModel(scratch.write(
            "m.dae",
            replaced(collada(tetrahedron(), {.libraries = libraries}), "url='#g'/>",
                     "url='#g'><bind_material><technique_common><instance_material symbol='steel' target='#m'/>"
                     "</technique_common></bind_material></instance_geometry>")));
        CHECK(painted->asGroup()->getChild(0)->asGroup()->getChild(0)->getStateSet()->getTextureAttribute(
            0, osg::StateAttribute::TEXTURE));
    }

    TEST_CASE("COLLADA's transforms and axes are those of its specification") {
        const Scratch scratch;
        const auto with = [&](const ColladaExtras& extras) {
            return read(scratch.write("m.dae", collada(tetrahedron(), extras)));
        };
        checkShape(with({.transforms = "<translate>5 0 0</translate><rotate>0 0 1 90</rotate>"}), {3, 0, 0}, {5, 1, 3});
        checkShape(with({.transforms = "<matrix>1 0 0 5 0 1 0 6 0 0 1 7 0 0 0 1</matrix>"}), {5, 6, 7}, {6, 8, 10});
        checkShape(with({.transforms = "<lookat>0 0 9 0 0 0 0 1 0</lookat>"}), {0, 0, 9}, {1, 2, 12});
        CHECK(near(with({.transforms = "<skew>45 0 1 0 1 0 0</skew>"}).bounds._max, {2, 2, 3}, 1e-6));
        checkShape(with({"<up_axis>X_UP</up_axis>"}), {-2, -3, 0}, {0, 0, 1});
        const std::string spaced = replaced(collada(tetrahedron()), "name='part'", "name='left wing'");
        CHECK(pathsOf(read(scratch.write("m.dae", spaced))) ==
              std::vector<std::string>{"left/steel"}); // as in release 1.0
    }

    TEST_CASE("COLLADA's geometry may be in another file, whose other unit is warned of") {
        const Scratch scratch;
        const std::string outer = scratch.write("m.dae", replaced(collada({}), "url='#g'", "url='other%20file.dae#g'"));
        scratch.write("other file.dae", collada(tetrahedron()));
        checkShape(read(outer));
        scratch.write("other file.dae", collada(tetrahedron(), {"<unit meter='0.01'/>"}));
        std::vector<std::string> warnings;
        read(outer, &warnings);
        CHECK((warnings.size() == 1 && holds(warnings[0], "another unit")));
    }

    TEST_CASE("an animated COLLADA file keeps its animation, unless that would cost its right shape") {
        const Scratch scratch;
        const Polygons dart{{{0, 0, 0}, {4, 0, 0}, {1, 1, 0}, {0, 4, 0}}, {{1, 2, 3, 0}}};
        const auto isAnimated = [](const osg::Node& model) {
            return dynamic_cast<const osgAnimation::BasicAnimationManager*>(model.getUpdateCallback()) != nullptr;
        };
        ColladaExtras extras{.transforms = "<translate sid='shift'>0 0 0</translate>", .libraries = kColladaAnimation};
        const osg::ref_ptr<osg::Node> model = loadModel(scratch.write("m.dae", collada(dart, extras)));
        CHECK(isAnimated(*model));
        checkShape(inspect(*model), {}, {4, 4, 0}, 4);

        extras.transforms = "<translate sid='shift'>5400000.25 0 0</translate>";
        std::vector<std::string> warnings;
        checkShape(read(scratch.write("m.dae", collada(dart, extras)), &warnings), {5400000.25, 0, 0},
                   {5400004.25, 4, 0}, 4);
        CHECK((warnings.size() == 1 && holds(warnings[0], "without its animations")));
    }

    TEST_CASE("a glTF that Draco or gltfpack has compressed is the model that was packed") {
        const ModelInfo whole = inspect(*loadModel(sourceFile("data/barrier.osgt")));
        const auto check = [&](const std::string& name, bool hasLibrary) {
            const std::string file = sourceFile("tests/files/models/" + name);
            if (hasLibrary) return checkShape(read(file), whole.bounds._min, whole.bounds._max, whole.area, 1e-3);
            CHECK_REFUSED(loadModel(file), "built without");
        };
        check("barrier_draco.gltf", kHasDraco);
        check("barrier_meshopt.glb", kHasMeshoptimizer);
    }

    TEST_CASE("a glTF's strips, fans, sparse accessors and joints are read") {
        const Scratch scratch;
        const std::array<float, 15> numbers{0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 1, 0, 2, 3, 0};
        scratch.write("a%b.bin", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)) +
                                     std::string("\3\0\0\0", 4));
        nlohmann::json file = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "buffers": [{"uri": "a%b.bin", "byteLength": 64}], "bufferViews": [{"buffer": 0, "byteLength": 64}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}]})");
        const auto shape = [&] { return read(scratch.write("m.gltf", file.dump())); };
        checkShape(shape(), {}, {2, 1, 0}, 2);
        file["accessors"][0]["sparse"] =
            nlohmann::json::parse(R"({"count": 1, "values": {"bufferView": 0, "byteOffset": 48},
            "indices": {"bufferView": 0, "byteOffset": 60, "componentType": 5125}})");
        checkShape(shape(), {}, {2, 3, 0}, 4);
        file["meshes"][0]["primitives"][0]["mode"] = 6;
        checkShape(shape(), {}, {2, 3, 0}, 2);
        file["accessors"][0]["count"] = 6;
        CHECK_REFUSED(shape(), "past the end of its view");

        file = nlohmann::json::parse(readFile(knownFile("skinned.gltf")));
        nlohmann::json& joint = file["nodes"][file["skins"][0]["joints"][0].get<std::size_t>()];
        const auto [x, y, z] = joint.value("translation", std::array{0.0, 0.0, 0.0});
        joint["translation"] = {x, y + 700, z}; // below a scale of a hundredth
        checkShape(shape(), {0, 7, 0}, {1, 9, 3});
        CHECK(read(knownFile("instanced.gltf")).parts.size() == 3);
    }

    TEST_CASE("FBX's pivots, post-rotations, geometric transforms and kinds of inheritance") {
        const Scratch scratch;
        const auto vector = [](const std::string& name, const std::string& value) {
            return fbxProperty(name, "Vector3D", value);
        };
        const auto check = [&](const std::string& ofParent, const std::string& ofChild, const osg::BoundingBoxd& parent,
                               const osg::BoundingBoxd& child) {
            INFO(ofParent, ofChild);
            const ModelInfo info =
                read(scratch.write("m.fbx", fbx("", fbxProperty("RotationActive", "bool", "1") + ofParent, ofChild)));
            REQUIRE(pathsOf(info) == std::vector<std::string>{"parent", "parent/child"});
            CHECK((near(info.parts[0].bounds._min, parent._min, 1e-5) &&
                   near(info.parts[0].bounds._max, parent._max, 1e-5)));
            CHECK((near(info.parts[1].bounds._min, child._min, 1e-5) &&
                   near(info.parts[1].bounds._max, child._max, 1e-5)));
        };
        const std::string quarterTurn = vector("Lcl Rotation", "0,0,90");
        check(vector("PostRotation", "0,0,90"), "", {0, -1, 0, 2, 0, 3}, {0, -1, 0, 2, 0, 3});
        check(vector("PreRotation", "0,0,90"), "", {-2, 0, 0, 0, 1, 3}, {-2, 0, 0, 0, 1, 3});
        check(quarterTurn + vector("RotationPivot", "1,0,0"), "", {-1, -1, 0, 1, 0, 3}, {-1, -1, 0, 1, 0, 3});
        check(vector("Lcl Scaling", "2,2,2") + vector("ScalingPivot", "1,0,0"), "", {-1, 0, 0, 1, 4, 6},
              {-1, 0, 0, 1, 4, 6});
        check(vector("GeometricTranslation", "9,0,0") + vector("GeometricRotation", "0,0,90") +
                  vector("GeometricScaling", "2,1,1"),
              "", {7, 0, 0, 9, 2, 3}, {0, 0, 0, 1, 2, 3});
        const std::string stretch = vector("Lcl Scaling", "5,1,1");
        check(stretch, quarterTurn + fbxProperty("InheritType", "enum", "1"), {0, 0, 0, 5, 2, 3}, {-10, 0, 0, 0, 1, 3});
        check(stretch, quarterTurn + fbxProperty("InheritType", "enum", "0"), {0, 0, 0, 5, 2, 3}, {-2, 0, 0, 0, 5, 3});
        check(stretch, quarterTurn + fbxProperty("InheritType", "enum", "2"), {0, 0, 0, 5, 2, 3}, {-2, 0, 0, 0, 1, 3});
        check(vector("Lcl Translation", "5400000.25,0,0"), "", {5400000.25, 0, 0, 5400001.25, 2, 3},
              {5400000.25, 0, 0, 5400001.25, 2, 3});
    }

    TEST_CASE("the frames of DirectX" * doctest::skip(!kHasAssimp)) {
        const Scratch scratch;
        const auto frame = [](const std::string& name, const std::string& shift) {
            return "Frame " + name + " {\nFrameTransformMatrix {\n1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0," +
                   shift + ",1.0;;\n}\n";
        };
        checkShape(read(scratch.write("m.x", directX())), {}, {1, 3, 2});
        checkShape(read(scratch.write(
                       "m.x", directX(frame("arm", "10.0,0.0,0.0") + frame("hand", "0.0,20.0,30.0"), "}\n}\n"))),
                   {10, 30, 20}, {11, 33, 22});
    }

    TEST_CASE("a reader's notices do not reach the standard output of a program that uses the library") {
        const Scratch scratch;
        scratch.write("s.xml", "<scene><object model='" + knownFile("tetra.wrl") + "' path='missing.csv'/></scene>");
        const Finished finished = runProgram("study", {scratch.path("s.xml"), scratch.path("report.html")});
        CHECK((holds(finished.errors, "loaded successfully") && finished.output.empty()));
    }

    TEST_CASE("a host's decimal comma changes no number that is read, and its locale is left as it was") {
        const Scratch scratch;
        std::vector<std::string> files{knownFile("far_node.gltf"), knownFile("tetra.wrl"),
                                       sourceFile("data/barrier.osgt")};
        for (const auto& [name, text] : inEachTextFormat(tetrahedron({}, 0.5)))
            files.push_back(scratch.write(name, text));
        files.push_back(scratch.write("animated.dae", collada(tetrahedron({}, 0.5), {.libraries = kColladaAnimation})));
        files.push_back(scratch.write("m.ac", ac3d()));
        for (const char* name : {"thumbnail.3mf", "centimetres.fbx"}) {
            if (canRead(name)) files.push_back(knownFile(name));
        }
        std::vector<ModelInfo> expected(files.size());
        std::transform(files.begin(), files.end(), expected.begin(),
                       [](const std::string& file) { return inspect(*loadModel(file)); });

        REQUIRE(Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch.path("de")}).wait().status == 0);
        setenv("LOCPATH", scratch.path("").c_str(), 1);
        const bool isSet = std::setlocale(LC_NUMERIC, "de") != nullptr;
        unsetenv("LOCPATH");
        struct Comma : std::numpunct<char> {
            char do_decimal_point() const override { return ','; } // NOLINT(readability-identifier-naming)
        };
        const std::locale before = std::locale::global(std::locale(std::locale(), new Comma));
        std::vector<ModelInfo> found(files.size());
        std::transform(files.begin(), files.end(), found.begin(),
                       [](const std::string& file) { return inspect(*loadModel(file)); });
        const std::string marks =
            std::to_string(0.5) + std::use_facet<std::numpunct<char>>(std::locale()).decimal_point();
        std::locale::global(before);

        CHECK((isSet && marks == "0,500000,"));
        for (std::size_t index = 0; index < files.size(); ++index) {
            INFO(files[index]);
            checkShape(found[index], expected[index].bounds._min, expected[index].bounds._max, expected[index].area);
        }
    }
}

} // namespace
} // namespace test::samples
