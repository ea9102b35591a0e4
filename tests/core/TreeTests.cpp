#include "core/kernels/UnitMap.h"
#include "tests/support/Support.h"

namespace test {
namespace {

core::TriangleMesh coreMesh(const Soup& soup) {
    core::VertexSet vertices;
    for (const osg::Vec3f& vertex : soup.vertices) vertices.offsets.emplace_back(vertex.ptr());
    std::vector<core::Face> faces;
    for (std::size_t at = 0; at < soup.indices.size(); at += 3)
        faces.push_back({soup.indices[at], soup.indices[at + 1], soup.indices[at + 2]});
    return {vertices, faces};
}

/// Checks that each triangle is reached once and lies in every box above it, and measures the depth.
class TreeAudit {
public:
    explicit TreeAudit(const core::TriangleMesh& mesh) : _mesh(mesh) {
        std::vector<core::TriangleId> ids;
        descend(core::kRootChild, core::grown({core::Vec3::Zero(), core::Vec3::Zero()}, 1), 1, ids);
        std::sort(ids.begin(), ids.end());
        CHECK(ids.size() == mesh.size());
        CHECK(std::adjacent_find(ids.begin(), ids.end()) == ids.end());
        CHECK(_escaped == 0);
        CHECK(depth < core::kDeepestTree);
    }

    std::uint32_t depth = 0;

private:
    void descend(core::ChildIndex childIndex, core::Box allowed, std::uint32_t level,
                 std::vector<core::TriangleId>& ids) {
        const core::ChildRef child = _mesh.tree().child(childIndex);
        if (child == 0) return;
        depth = std::max(depth, level);
        allowed.clamp(core::grown(_mesh.tree().unitBox(childIndex), core::kBoxRounding));
        for (std::uint32_t lane = 0; child > 0 && lane < core::kTreeWidth; ++lane)
            descend(child * core::kTreeWidth + lane, allowed, level + 1, ids);
        for (std::uint32_t offset = 0; child < 0 && offset < core::leafSize(child); ++offset) {
            ids.push_back(_mesh.idAt(core::leafTriangle(child, offset)));
            for (const core::Vec3& corner : _mesh.triangleAt(core::leafTriangle(child, offset))) {
                _escaped +=
                    allowed.contains((corner - _mesh.tree().frame.centre.cast<double>()) * _mesh.tree().frame.scale)
                        ? 0
                        : 1;
            }
        }
    }

    const core::TriangleMesh& _mesh;
    int _escaped = 0;
};

} // namespace

TEST_SUITE("core") {

    TEST_CASE("boxes hold their triangles at every size and offset") {
        Random random(1);
        for (const double size : {1e-40, 1e-30, 1e-6, 1.0, 1e6, 1e30, 1e38}) {
            for (const unsigned count : {1U, 4U, 5U, 700U}) {
                CAPTURE(size);
                TreeAudit(coreMesh(Soup().append(scatter(random, count), osg::Matrixd::scale(size, size, size))));
            }
        }
        TreeAudit(coreMesh(Soup().append(scatter(random, 700), at(1e6, -3e4, 5))));
        TreeAudit(coreMesh(sheet(1e4, 4).append(scatter(random, 700), osg::Matrixd::scale(1e-3, 1e-3, 1e-3))));
    }

    TEST_CASE("the tree takes at most 12 bytes a triangle, and its depth is bounded") {
        Random random(2);
        Soup identical{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {}};
        for (int copy = 0; copy < 200'000; ++copy) identical.indices.insert(identical.indices.end(), {0, 1, 2});
        Soup doubling;
        for (int power = -120; power < 120; ++power)
            doubling.append(cube(), at(2, 0, 0) * osg::Matrixd::scale(osg::Vec3d(1, 1, 1) * std::ldexp(1, power)));
        for (const Soup& soup : {identical, doubling, ball(60), scatter(random, 5000)}) {
            const core::TriangleMesh mesh = coreMesh(soup);
            CHECK(TreeAudit(mesh).depth <= 32);
            CHECK(mesh.treeBytes() <= 12 * std::size_t{mesh.size()});
        }
        CHECK(ball(100).mesh().totalBytes() <= 40 * ball(100).mesh().triangleCount());
    }

    TEST_CASE("edits refit the tree, and rebuild it only once it is spoiled") {
        Random random(3);
        core::TriangleMesh mesh = coreMesh(ball(30));
        std::vector<core::Vec3f> vertices(mesh.vertices().begin(), mesh.vertices().end());
        for (core::Vec3f& vertex : vertices) vertex.x() *= 1.3F;
        mesh.setVertices(vertices, core::Vec3::Zero());
        for (std::uint32_t id = 0; id < 300; id += 3) {
            mesh.removeTriangles(std::array{core::TriangleId{id}, core::TriangleId{id + 1}});
            const core::Triangle split = mesh.triangleAt(mesh.indexOf(core::TriangleId{id + 600}));
            mesh.splitTriangle(core::TriangleId{id + 600}, ((split[0] + split[1] + split[2]) / 3).cast<float>());
        }
        TreeAudit{mesh};
        CHECK(mesh.buildCount() == 1);

        vertices.assign(mesh.vertices().begin(), mesh.vertices().end());
        Soup shuffled = ball(30);
        for (osg::Vec3f& vertex : shuffled.vertices) vertex = random.point(1);
        for (core::Vec3f& vertex : vertices)
            vertex = core::Vec3f(shuffled.vertices[random.below(shuffled.vertices.size())].ptr());
        mesh.setVertices(vertices, core::Vec3::Zero());
        TreeAudit{mesh};
        CHECK(mesh.buildCount() == 2);
    }

    TEST_CASE("splitting one triangle over and over keeps the depth bounded") {
        core::TriangleMesh mesh = coreMesh(cube());
        for (int round = 0; round < 1200; ++round) {
            const core::TriangleId last{mesh.idLimit() - 1};
            const core::Triangle split = mesh.triangleAt(mesh.indexOf(last));
            mesh.splitTriangle(last, ((split[0] + split[1] + split[2]) / 3).cast<float>());
        }
        TreeAudit{mesh};
    }
}

} // namespace test
