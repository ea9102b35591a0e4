// STEP and IGES, on the assembly that data/cad writes.

#include "tests/files/Samples.h"

#include <future>

namespace test::samples {
namespace {

std::string cadFile(const std::string& name) {
    static const Scratch folder;
    static const int status = runProgram("make_cad", {folder.path("")}).status;
    REQUIRE(status == 0);
    return folder.path(name);
}

/// In square metres, from the dimensions.
double areaOfMount() {
    const auto side = [](double radius, double length) { return 2 * osg::PI * radius * length; };
    const auto disc = [](double radius) { return osg::PI * radius * radius; };
    const double plate = 2 * (120 * 60 + 120 * 10 + 60 * 10) + 2 * side(4, 10) - 4 * disc(4);
    const double block = 2 * (30 * 40 + 30 * 40 + 40 * 40) + side(4, 12) + side(6, 30) - 2 * disc(6);
    const double bolt = 2 * disc(7) + side(7, 5) + side(4, 20);
    const double width = 2 * std::sqrt(11 * 11 - 5.5 * 5.5);
    return 1e-6 * (plate + 2 * (block + bolt) + side(6, 120) + 2 * disc(6) + side(11, width) + side(5.5, width));
}

void checkMount(const ModelInfo& info) {
    CHECK((near(info.bounds._min, {0, 0, -0.005}, 1e-7) && near(info.bounds._max, {0.12, 0.06, 0.05}, 1e-7)));
    CHECK(info.area == doctest::Approx(areaOfMount()).epsilon(1e-3).scale(0));
    CHECK(info.parts.size() == 7);
    CHECK(std::all_of(info.parts.begin(), info.parts.end(), [](const PartSummary& part) { return part.closed; }));
}

/// The text with the first entity of that type rewritten.
std::string withEntity(std::string text, const std::string& type, const std::string& replacement) {
    const std::size_t start = text.find("= " + type + '(');
    REQUIRE(start != std::string::npos);
    return text.replace(start + 2, text.find(';', start) - start - 2, replacement);
}

TEST_SUITE("cad") {

    TEST_CASE("STEP gives the same assembly in metres, whatever its protocol, its unit and its files") {
        for (const char* name :
             {"mount.step", "mount_203_inches.stp", "mount_242.stp", "in_parts/../in_parts/mount.stp"}) {
            INFO(std::string(name));
            const ModelInfo info = inspect(*loadModel(cadFile(name)));
            checkMount(info);
            CHECK(pathsOf(info) == std::vector<std::string>{"plate", "support/block", "support/bolt",
                                                            "support[2]/block", "support[2]/bolt", "shaft", "collar"});
            CHECK((info.assembly.name == "shaft mount" && info.assembly.members.at(1).instances == 2));
            CHECK((info.stated.metresPerUnit == 1 && !info.stated.up));
        }
        CHECK(holds(readFile(cadFile("mount_203_inches.stp")), "INCH"));
        CHECK(loadScene(cadFile("mount.step")).objects.size() == 5);

        const Scratch scratch;
        REQUIRE(
            Process({"gzip", scratch.write("m.stp", "\xEF\xBB\xBF" + readFile(cadFile("mount.step")))}).wait().status ==
            0);
        checkMount(inspect(*loadModel(scratch.path("m.stp.gz"))));
    }

    TEST_CASE("IGES gives closed parts, from solids and from loose faces") {
        for (const char* name : {"mount_solids.igs", "mount_faces.igs"}) {
            INFO(std::string(name));
            checkMount(inspect(*loadModel(cadFile(name))));
        }
        const Scratch scratch;
        const std::string text = readFile(cadFile("mount_faces.igs"));
        CHECK_REFUSED(loadModel(scratch.write("cut.igs", text.substr(0, text.size() / 2))), "cut short");
    }

    TEST_CASE("each part is meshed once, with its colour, and alike on any number of threads") {
        const Scratch scratch;
        std::size_t meshed = 0;
        const auto onProgress = [&](const std::string& unit, std::size_t done, std::size_t total) {
            if (unit == "meshing part") meshed += done <= total ? 1 : 100;
        };
        convertModel(cadFile("mount.step"), scratch.path("one.glb"), {.threads = 1, .onProgress = onProgress});
        convertModel(cadFile("mount.step"), scratch.path("two.glb"), {.threads = 2});
        const std::string bytes = readFile(scratch.path("one.glb"));
        CHECK((meshed == 5 && bytes == readFile(scratch.path("two.glb"))));

        nlohmann::json gltf;
        std::istringstream(bytes.substr(20)) >> gltf;
        CHECK((gltf["meshes"].size() == 5 && gltf["materials"].size() == 5));
        CHECK(near(vectorOf(gltf["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"]),
                   {std::pow(0.2, 2.2), std::pow(0.4, 2.2), std::pow(0.8, 2.2)}, 1e-3));
    }

    TEST_CASE("the chord error holds, and can be set in the options, a scene and an attribute file") {
        const Scratch scratch;
        std::size_t fewer = 0;
        for (const char* text : {"1e-4", "1e-5", "2e-6"}) {
            const double error = std::stod(text);
            const osg::ref_ptr<osg::Node> model = loadModel(cadFile("mount.step"), {.chordError = error});
            const Mesh shaft = Mesh::fromNode(*model, {.excludedNames = {"plate", "support", "collar"}});
            double deepest = 0;
            for (std::uint32_t triangle = 0; triangle < shaft.triangleCount(); ++triangle) {
                const auto [a, b, c] = shaft.corners(triangle);
                if (a.x() == b.x() && b.x() == c.x()) continue;
                for (const osg::Vec3d& middle : {(a + b) / 2, (b + c) / 2, (c + a) / 2})
                    deepest = std::max(deepest, 0.006 - std::hypot(middle.y() - 0.03, middle.z() - 0.038));
            }
            CHECK((deepest > 0 && deepest <= error));
            const std::size_t triangles = inspect(*model).triangles;
            CHECK(triangles > std::exchange(fewer, triangles));
            const std::string attributes = " model='" + cadFile("mount.step") + "' chordError='" + text + "'/>";
            CHECK(inspect(*loadScene(scratch.write("a.xml", error > 2e-6 ? "<product" + attributes
                                                                         : "<scene><object" + attributes + "</scene>"))
                               .root)
                      .triangles == triangles);
        }
        CHECK_REFUSED(loadModel(cadFile("mount.step"), {.chordError = 0}),
                      "chord error must be a finite length above zero");
        checkRefused({"info", cadFile("mount.step"), "--chord-error", "1e-12"}, "part 'plate' cannot be meshed");
    }

    TEST_CASE("facets make no interference, the real one is found, and a converted file gives the same findings") {
        const Scratch scratch;
        const auto clashesOf = [](const std::string& file) {
            return runTool({"clash", file, "--tolerance=0", "--json"}).json()["clashes"];
        };
        const nlohmann::json clashes = clashesOf(cadFile("mount.step"));
        REQUIRE(clashes.size() == 9);
        for (const nlohmann::json& clash : clashes) {
            const bool isPressed = clash["b"]["part"] == "collar";
            CHECK(clash["severity"] == (isPressed ? "interference" : "contact"));
            CHECK(near(clash["depth"], isPressed ? 0.0005 : 0, 1e-4));
        }
        const auto allowancesOf = [](const std::string& file) {
            std::vector<double> allowances;
            for (const ClashAssessment& assessment : findClashes({file}, {.tolerance = 0}).assessments)
                allowances.push_back(assessment.allowance);
            return allowances;
        };
        const std::vector<double> allowances = allowancesOf(cadFile("mount.step"));
        CHECK(*std::min_element(allowances.begin(), allowances.end()) >
              1e-5); // the flat faces have no error of their own
        for (const char* name : {"m.osgb", "m.glb"}) {
            convertModel(cadFile("mount.step"), scratch.path(name));
            CHECK(allowancesOf(scratch.path(name)) == allowances);
        }
        const std::string attributes =
            scratch.write("a.xml", "<product model='m.osgb'><part name='bolt' motion='slide' axis='0 0 1'/></product>");
        CHECK(runTool({"pull", attributes, "support/bolt", "--by=0,0,-0.03", "--json"}).json()["out"] == true);
    }

    TEST_CASE("a damaged STEP file is refused by name, and nothing is printed to standard output") {
        const Scratch scratch;
        const std::string text = readFile(cadFile("mount.step"));
        const auto check = [&](const std::string& damaged, const std::string& words) {
            const Finished finished = runTool({"info", scratch.write("m.step", damaged)});
            CHECK_MESSAGE((finished.status == 2 && holds(finished.errors, "m.step: ") && holds(finished.errors, words)),
                          finished.errors);
            CHECK_MESSAGE(std::count(finished.errors.begin(), finished.errors.end(), '\n') == 1, finished.errors);
        };
        check(text.substr(0, text.size() / 2), "cut short");
        check("solid cube\n", "no STEP file");
        check(withEntity(text, "CIRCLE", "CIRCLE('',#999999,4.)"), "part 'plate' is damaged");
        check(withEntity(text, "PLANE", "PLANE('',,)(("), "damaged");
        check(withEntity(text, "CYLINDRICAL_SURFACE", "UNHEARD_OF_SURFACE('')"), "part 'plate'");
        check(withEntity(text, "MANIFOLD_SOLID_BREP", "CARTESIAN_POINT('',(0.,0.,0.))"),
              "part 'plate' comes out empty");
        check(withEntity(text, "MANIFOLD_SOLID_BREP", "UNHEARD_OF_SOLID('')"), "part 'plate' is damaged");
        check(withEntity(text, "ITEM_DEFINED_TRANSFORMATION", "ITEM_DEFINED_TRANSFORMATION('','')"),
              "assembly is damaged");
    }

    TEST_CASE("an assembly that holds itself, or doubles past the limit, is refused before it is followed") {
        const Scratch scratch;
        const auto withUses = [&](const std::vector<std::pair<int, int>>& uses) {
            std::ostringstream added;
            for (int product = 0; product <= 40; ++product)
                added << '#' << 90000 + product << " = PRODUCT_DEFINITION('','',#6,#9);\n";
            int number = 91000;
            for (const auto& [assembly, member] : uses)
                added << '#' << ++number << " = NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',#" << 90000 + assembly << ",#"
                      << 90000 + member << ",$);\n";
            std::string text = readFile(cadFile("mount.step"));
            return loadModel(scratch.write("m.step", text.insert(text.rfind("ENDSEC"), added.str())));
        };
        CHECK_REFUSED(withUses({{0, 1}, {1, 2}, {2, 1}}), "includes itself");
        std::vector<std::pair<int, int>> doubling;
        for (int level = 0; level < 40; ++level) doubling.insert(doubling.end(), 2, {level, level + 1});
        CHECK_REFUSED(withUses(doubling), "limit of 2000000 nodes");
    }

    TEST_CASE("external references pass the guards, are each read once, and are named when they are missing") {
        const Scratch scratch;
        std::filesystem::copy(cadFile("in_parts"), scratch.path(""));
        std::vector<std::string> files;
        const auto load = [&] {
            return loadModel(scratch.path("mount.stp"),
                             {.onFile = [&](const std::string& file) { files.push_back(file); }});
        };
        std::filesystem::rename(scratch.path("shaft.stp"), scratch.path("SHAFT.STP"));
        checkMount(inspect(*load()));
        CHECK(files.size() == 6);

        std::filesystem::remove(scratch.path("bolt.stp"));
        CHECK_REFUSED(load(), "part 'bolt' is in the external file bolt.stp: no such file");
        scratch.write("bolt.stp", "ISO-10303-21;\n");
        CHECK_REFUSED(load(), "bolt.stp: cannot be read: it is cut short");

        std::string text = readFile(scratch.path("mount.stp"));
        const auto withPlateIn = [&](const std::string& name) {
            std::string changed = text;
            for (std::size_t at = 0; (at = changed.find("plate.stp", at)) != std::string::npos; at += name.size())
                changed.replace(at, 9, name);
            scratch.write("mount.stp", changed);
            return load();
        };
        CHECK_REFUSED(withPlateIn("mount.stp"), "includes itself");
        CHECK_REFUSED(withPlateIn("standin://nowhere/plate.stp"), "network address");
        scratch.write("plate.lua", "");
        CHECK_REFUSED(withPlateIn("plate.lua"), "neither STEP nor IGES");
        std::filesystem::copy(cadFile("in_parts/bolt.stp"), scratch.path("bolt.stp"),
                              std::filesystem::copy_options::overwrite_existing);
        std::filesystem::rename(scratch.path("plate.stp"), scratch.path("Träger.stp"));
        checkMount(inspect(*withPlateIn("C:\\\\work\\\\Träger.stp")));
    }
}

TEST_SUITE("threads") {

    TEST_CASE("parts are meshed on several threads, while another thread loads too") {
        const std::string file = cadFile("mount.step");
        std::size_t reports = 0;
        const auto onProgress = [&](const std::string& /*unit*/, std::size_t /*done*/, std::size_t /*total*/) {
            ++reports;
        };
        auto other = std::async(std::launch::async, [] { return loadModel(knownFile("hex_prism.ply")); });
        checkMount(inspect(*loadModel(file, {.threads = 2, .onProgress = onProgress})));
        CHECK((reports >= 5 && inspect(*other.get()).triangles == 20));
    }
}

} // namespace
} // namespace test::samples
