// 3MF packages, which the tests write themselves.

#include "tests/files/Samples.h"

#if OSGCOLLIDE_WITH_LIBZIP

#include <zip.h>

namespace test::samples {
namespace {

const std::string kTriangleObject =
    "<object id='1' name='leaf'><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"
    "<vertex x='0' y='2' z='0'/></vertices><triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh></object>";

std::string modelPart(const std::string& resources, const std::string& items, const std::string& attributes = "") {
    return "<model xmlns:p='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' " + attributes +
           "><resources>" + resources + "</resources><build>" + items + "</build></model>";
}

/// The main part is /3D/main.model.
osg::ref_ptr<osg::Node> loadPackage(const std::string& main, const std::string& other = "") {
    const Scratch scratch;
    const std::map<std::string, std::string> parts{
        {"_rels/.rels", "<Relationships><Relationship Target='/3D/main.model' "
                        "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>"},
        {"3D/Main.model", main},
        {"3D/other part.model", other}};
    zip_t* const archive = zip_open(scratch.path("m.3mf").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    REQUIRE(zip_close(archive) == 0);
    return loadModel(scratch.path("m.3mf"));
}

TEST_SUITE("formats") {

    TEST_CASE("a 3MF's components nest, keep their transforms, and may lie in another part that has the same ids") {
        const std::string assembly =
            "<object id='1' name='branch'><components>"
            "<component objectid='1' p:path='/3D/other%20part.model' transform='0 1 0 -1 0 0 0 0 1 0 0 0'/>"
            "</components></object>";
        const ModelInfo info = inspect(*loadPackage(
            modelPart(assembly, "<item objectid='1'/><item objectid='1' transform='1 0 0 0 1 0 0 0 1 5400000.25 0 3'/>",
                      "requiredextensions='p'"),
            modelPart(kTriangleObject, "")));
        CHECK(pathsOf(info) == std::vector<std::string>{"branch/leaf", "branch[2]/leaf"});
        checkShape(info, {-2, 0, 0}, {5400000.25, 1, 3}, 2);
    }

    TEST_CASE("a 3MF that cannot be read whole is refused for its true cause") {
        const std::string item = "<item objectid='1'/>";
        CHECK_REFUSED(loadPackage(modelPart(kTriangleObject, "<item objectid='7'/>")), "the object '7'");
        CHECK_REFUSED(loadPackage(modelPart("", "<item objectid='1' p:path='/3D/gone.model'/>")),
                      "lacks the part /3D/gone.model");
        CHECK_REFUSED(loadPackage(modelPart(kTriangleObject, item, "xmlns:b='urn:booleans' requiredextensions='p b'")),
                      "urn:booleans");
        CHECK_REFUSED(loadPackage(modelPart("<object id='1'><mesh><b:beamlattice/></mesh></object>", item)),
                      "beam lattice");
        CHECK_REFUSED(
            loadPackage(modelPart("<object id='1'><components><component objectid='1'/></components></object>", item)),
            "includes itself");

        std::string doubling = kTriangleObject;
        for (int id = 2; id <= 40; ++id) {
            const std::string component = "<component objectid='" + std::to_string(id - 1) + "'/>";
            doubling += "<object id='" + std::to_string(id) + "'><components>" + component + component +
                        "</components></object>";
        }
        CHECK_REFUSED(loadPackage(modelPart(doubling, "<item objectid='40'/>")), "limit of 2000000 nodes");
    }
}

} // namespace
} // namespace test::samples

#endif
