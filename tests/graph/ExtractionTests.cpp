#include "tests/support/Support.h"

#include <osg/AutoTransform>
#include <osg/LOD>
#include <osg/PagedLOD>
#include <osg/PrimitiveRestartIndex>
#include <osg/PrimitiveSetIndirect>
#include <osg/Switch>
#include <osg/TriangleIndexFunctor>

namespace test {
namespace {

using Faces = std::vector<std::array<std::uint32_t, 3>>;

struct FaceRecorder {
    void operator()(unsigned a, unsigned b, unsigned c) { faces.push_back({a, b, c}); }
    Faces faces;
};

osg::ref_ptr<osg::Geometry> drawnAs(osg::PrimitiveSet* set) {
    Random random(1);
    osg::ref_ptr<osg::Geometry> geometry = scatter(random, 4).geometry();
    geometry->setPrimitiveSet(0, set);
    return geometry;
}

std::vector<std::string> pathsOf(const osg::Node& node) {
    std::vector<std::string> paths;
    for (const PartSummary& summary : inspect(node).parts) paths.push_back(summary.part.path());
    return paths;
}

/// How many were left out for a reason with these words.
std::size_t leftOut(const ModelInfo& info, const std::string& words) {
    std::size_t count = 0;
    for (const Skipped& skip : info.skipped) count += skip.reason.find(words) == std::string::npos ? 0 : skip.count;
    return count;
}

/// A drawable that is no Geometry.
class Pennant : public osg::Drawable {
public:
    using osg::Drawable::accept;
    void accept(osg::PrimitiveFunctor& functor) const override {
        const std::array<osg::Vec3, 3> corners{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}};
        functor.setVertexArray(3, corners.data());
        functor.drawArrays(GL_TRIANGLES, 0, 3);
    }
};

} // namespace

TEST_SUITE("graph") {

    TEST_CASE("triangles are numbered and wound as OSG draws them") {
        for (const GLenum mode : {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUADS, GL_QUAD_STRIP}) {
            const osg::ref_ptr<osg::Geometry> geometry = drawnAs(new osg::DrawArrays(mode, 0, 12));
            osg::TriangleIndexFunctor<FaceRecorder> expected;
            geometry->accept(expected);
            const Mesh mesh = Mesh::fromNode(*geometry);
            Faces faces(mesh.triangleCount());
            for (std::uint32_t triangle = 0; triangle < faces.size(); ++triangle)
                faces[triangle] = mesh.vertexIndices(triangle);
            CHECK(faces == expected.faces);
        }
    }

    TEST_CASE("bad triangles are left out and counted, and the rest keep their numbers") {
        Soup soup = cube();
        soup.indices[1] = 99;
        soup.vertices.emplace_back(std::nanf(""), 0, 0);
        soup.indices[4] = 8;
        soup.indices.push_back(0);
        const osg::ref_ptr<osg::Geometry> geometry = soup.geometry("crate");
        geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 9, 2'000'000'001));
        geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, -3, 3));
        const ModelInfo info = inspect(*geometry);
        CHECK(info.triangles == 10);
        CHECK(leftOut(info, "out of range") == 1 + 666'666'667 + 1);
        CHECK(leftOut(info, "NaN") == 1);
        CHECK(leftOut(info, "partial") == 1);
        CHECK(info.skipped.front().path == "crate");
        const TriangleSource source = Mesh::fromNode(*geometry).source(0);
        CHECK((source.triangle == 2 && source.drawable == geometry.get() && source.part.name() == "crate"));
    }

    TEST_CASE("what only the GPU or the view knows is reported") {
        const osg::ref_ptr<osg::MatrixTransform> absolute = placed(cube().geometry());
        absolute->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
        const osg::ref_ptr<osg::AutoTransform> automatic = new osg::AutoTransform;
        automatic->addChild(cube().geometry());
        const osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
        paged->setFileName(0, "tile.osgb");
        paged->setRange(0, 0, 100);
        const ModelInfo info = inspect(*group({drawnAs(new osg::DrawArrays(osg::PrimitiveSet::PATCHES, 0, 12)),
                                               drawnAs(new osg::DrawElementsIndirectUShort(GL_TRIANGLES)),
                                               drawnAs(new osg::DrawArrays(GL_TRIANGLES, 0, 3, 5)), absolute, automatic,
                                               paged, placed(cube().geometry(), osg::Matrixd::scale(0, 0, 0))}));
        CHECK(info.triangles == 1);
        for (const char* words : {"patches", "indirect", "absolute", "AutoTransform", "not loaded", "singular"})
            CHECK_MESSAGE(leftOut(info, words) == 1, words);
        CHECK(leftOut(info, "instanced") == 4);
        CHECK_REFUSED(Mesh::fromNode(*group({automatic}, "sign")), "'sign' has no triangles; left out: AutoTransform");
    }

    TEST_CASE("positions may be integers, homogeneous, in attribute 0, or behind a functor") {
        const osg::ref_ptr<osg::Geometry> geometry = drawnAs(new osg::DrawArrays(GL_TRIANGLES, 0, 3));
        const std::array<osg::Vec3s, 3> shorts{{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}};
        geometry->setVertexArray(new osg::Vec3sArray(shorts.begin(), shorts.end()));
        CHECK(inspect(*geometry).area == 2);
        const std::array<osg::Vec4d, 3> weighted{{{0, 0, 0, 1}, {4, 0, 0, 2}, {0, 1, 0, 0.5}}};
        geometry->setVertexArray(nullptr);
        geometry->setVertexAttribArray(0, new osg::Vec4dArray(weighted.begin(), weighted.end()),
                                       osg::Array::BIND_PER_VERTEX);
        CHECK(inspect(*geometry).area == 2);
        CHECK(inspect(*group({new Pennant})).area == 2);
    }

    TEST_CASE("a restart index beyond the array splits the strip, also when it is set above the object") {
        const std::array<GLushort, 9> indices{0, 1, 2, 3, 65535, 4, 5, 6, 7};
        const osg::ref_ptr<osg::Geometry> strips =
            drawnAs(new osg::DrawElementsUShort(GL_TRIANGLE_STRIP, indices.begin(), indices.end()));
        const osg::ref_ptr<osg::Group> root = group({strips});
        CHECK(leftOut(inspect(*root), "out of range") == 3);
        root->getOrCreateStateSet()->setAttribute(new osg::PrimitiveRestartIndex(65535));
        root->getOrCreateStateSet()->setMode(0x8F9D, osg::StateAttribute::ON);
        const osg::ref_ptr<World> world = World::create();
        CHECK(world->skipped(world->add(*strips)).empty());
        CHECK(world->intersectingTriangles(PlaneSet{}).size() == 4);
    }

    TEST_CASE("parts are named by their nearest named node, and their paths are unique") {
        const auto part = [](const std::string& name) {
            return group({cube().geometry(), group({cube().geometry()})}, name);
        };
        const osg::ref_ptr<osg::Switch> choice = new osg::Switch;
        choice->addChild(part("flap"), false);
        choice->addChild(part("flap"), true);
        const osg::ref_ptr<osg::Group> root = group(
            {group({choice, part("flap[3]"), part("flap")}, "wing"), part("wing/flap"), cube().geometry()}, "jet");
        CHECK(pathsOf(*root) ==
              std::vector<std::string>{"wing/flap[2]", "wing/flap[3]", "wing/flap[4]", "wing/flap[5]", "jet"});
        CHECK(inspect(*root).parts.front().triangles == 24);
        CHECK(inspect(*root).parts.front().part.name() == "flap");
        CHECK(inspect(*root, {.excludedNames = {"wing"}}).triangles == 36);
        choice->setNodeMask(2);
        CHECK(inspect(*root, {.nodeMask = 1}).parts.size() == 4);
    }

    TEST_CASE("only the finest level counts, and a sibling with levels of its own is kept") {
        const auto levels = [](std::initializer_list<std::tuple<const char*, float, float>> ranges) {
            osg::ref_ptr<osg::LOD> lod = new osg::LOD;
            for (const auto& [name, from, to] : ranges) lod->addChild(cube().geometry(name), from, to);
            return lod;
        };
        const osg::ref_ptr<osg::LOD> house = levels({{"coarse", 50, 900}, {"fine", 0, 50}, {"always", 0, 900}});
        house->addChild(cube().geometry("no range"));
        CHECK(pathsOf(
                  *group({house, levels({{"mast", 50, 70}}), levels({{"far", 20, 30}}), levels({{"near", 0, 20}})})) ==
              std::vector<std::string>{"fine", "always", "mast", "near"});
    }
}

} // namespace test
