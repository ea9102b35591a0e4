#include "core/queries/BodyQueries.h"
#include "core/queries/Contacts.h"
#include "core/queries/Dispatch.h"
#include "tests/support/Support.h"

namespace test {
namespace {

core::TriangleMesh coreMesh(const Soup& soup, core::LayoutKind layout = core::LayoutKind::Wide) {
    core::VertexSet vertices;
    for (const osg::Vec3f& vertex : soup.vertices) vertices.offsets.emplace_back(vertex.ptr());
    std::vector<core::Face> faces;
    for (std::size_t at = 0; at < soup.indices.size(); at += 3)
        faces.push_back({soup.indices[at], soup.indices[at + 1], soup.indices[at + 2]});
    return core::makeMesh(vertices, faces, {}, layout);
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

/// Whether the node that has the triangle's leaf has all eight children.
bool hasFullParent(const core::TriangleMesh& mesh, core::TriangleId id) {
    const std::uint32_t index = raw(mesh.indexOf(id));
    const auto isItsLeaf = [&](core::ChildRef child) {
        return child < 0 && index - core::leafFirst(child) < core::leafSize(child);
    };
    return std::any_of(mesh.tree().nodes.begin(), mesh.tree().nodes.end(), [&](const core::WideNode& node) {
        return node.children.back() != 0 && std::any_of(node.children.begin(), node.children.end(), isItsLeaf);
    });
}

/// The worst tree that edits can make: a spine as deep as is allowed, each of whose nodes has eight nodes for children.
/// It is within a cube of 12 triangles, and all its other triangles have a corner at the origin, so nothing can be
/// culled.
core::TriangleMesh deepestMesh() {
    core::TriangleMesh mesh = coreMesh(cube(100).append({{{1, 0, 0}, {0, 1, 1}, {0, 0, 0}}, {0, 1, 2}}));
    const auto split = [&](core::TriangleId id) {
        mesh.splitTriangle(id, core::Vec3f::Zero());
        return core::TriangleId{mesh.idLimit() - 1};
    };
    core::TriangleId spine{12};
    for (std::uint32_t nodeDepth = 1; nodeDepth + 3 < core::kDeepestTree; ++nodeDepth) {
        std::vector<core::TriangleId> leaves{spine};
        while (!hasFullParent(mesh, spine)) leaves.push_back(split(spine));
        for (const core::TriangleId leaf : leaves) split(leaf);
        spine = leaves.back();
    }
    return mesh;
}

/// The ids that a walk of one tree visits, sorted.
template <class Walker>
std::vector<core::TriangleId> idsVisited(const core::TriangleMesh& mesh, const Walker& walk) {
    std::vector<core::TriangleId> ids;
    walk([&](core::LeafOrderIndex index, const auto&... /*crossing*/) {
        ids.push_back(mesh.idAt(index));
        return core::Walk::Continue;
    });
    std::sort(ids.begin(), ids.end());
    return ids;
}

/// A small cube, from which a distant triangle that was first in leaf order has been removed.
core::Body cubeWithVacatedIndex() {
    const auto mesh = std::make_shared<core::TriangleMesh>(
        coreMesh(cube(0.1F).append({{{-50, -50, -50}, {-51, -50, -50}, {-50, -51, -51}}, {0, 1, 2}})));
    mesh->removeTriangles(std::array{core::TriangleId{12}});
    REQUIRE(!mesh->isOccupied(core::LeafOrderIndex{0}));
    return core::Body(mesh);
}

static_assert(!std::is_convertible_v<core::TriangleId, core::LeafOrderIndex> &&
              !std::is_convertible_v<core::LeafOrderIndex, core::TriangleId> &&
              !std::is_convertible_v<std::uint32_t, core::LeafOrderIndex>);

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

    TEST_CASE("the walks' fixed lists hold the deepest tree, with nothing culled") {
        const core::TriangleMesh mesh = deepestMesh();
        REQUIRE(TreeAudit(mesh).depth == core::kDeepestTree - 2);
        const std::size_t atOrigin = mesh.size() - 12;

        const core::LocalRay ray({0, 0, -1}, {0, 0, 1});
        CHECK(idsVisited(mesh, [&](const auto& visit) { core::wide::walkRay(mesh, ray, 2, visit); }).size() ==
              atOrigin);
        CHECK(idsVisited(mesh, [&](const auto& visit) { core::wide::walkRegion(mesh, {}, visit); }).size() ==
              mesh.size());
        CHECK(idsVisited(mesh, [&](const auto& visit) {
                  core::wide::walkNearPoint(mesh, core::Vec3::Zero(), core::Vec3::Ones(), 1, visit);
              }).size() == atOrigin);

        const core::MeshPair pair(mesh, {}, mesh, {});
        std::size_t found = 0;
        const auto count = [&](const core::LeafOrderPair& indices) {
            const core::TriangleIdPair ids = pair.ids(indices);
            found += raw(ids.a) >= 12 && raw(ids.b) >= 12 ? 1 : 0;
            return core::Walk::Continue;
        };
        // A new mesh has no TreeDetail to cull by id, so this opens every pair of boxes, but spares most of the exact
        // tests.
        core::wide::walkLowOverlaps(pair, {core::TriangleId{13}, core::TriangleId{0}}, count);
        CHECK(std::exchange(found, 0) == atOrigin);

        core::wide::walkNearPairs(pair, 1, count);
        CHECK(found == atOrigin * atOrigin);
    }

    TEST_CASE("the wide walks serve a mesh of any layout, also after edits") {
        Random random(4);
        const Soup soup = scatter(random, 80).append(ball(6));
        const core::Affine pose = core::Affine::shift({0.3, 0.1, -0.2});
        for (const TreeLayout tree : kLayouts) {
            const auto layout = static_cast<core::LayoutKind>(tree);
            core::TriangleMesh mesh = coreMesh(soup, layout);
            mesh.removeTriangles(std::array{core::TriangleId{3}, core::TriangleId{90}});
            mesh.splitTriangle(core::TriangleId{7}, {0.2F, 0.1F, 0});
            std::vector<core::Vec3f> vertices(mesh.vertices().begin(), mesh.vertices().end());
            for (core::Vec3f& vertex : vertices) vertex.z() += 0.2F * vertex.x();
            mesh.setVertices(vertices, core::Vec3::Zero());
            REQUIRE(core::layoutOf(mesh) == layout);
            TreeAudit{mesh};

            const core::MeshPair pair(mesh, {}, mesh, pose);
            std::vector<core::LeafOrderPair> expected;
            mesh.forEachTriangle([&](core::LeafOrderIndex host) {
                mesh.forEachTriangle([&](core::LeafOrderIndex guest) {
                    if (pair.meet({host, guest})) expected.push_back({host, guest});
                });
            });
            REQUIRE(expected.size() > 50);
            for (const auto walk :
                 {+[](const core::MeshPair&p, core::FunctionRef<core::Walk(const core::LeafOrderPair&)> visit) {
                      core::wide::walkOverlaps(p, core::Expect::AllPairs, visit);
                  },
                  +[](const core::MeshPair&p, core::FunctionRef<core::Walk(const core::LeafOrderPair&)> visit) {
                      core::walkOverlaps(p, core::Expect::AllPairs, visit);
                  }}) {
                std::vector<core::LeafOrderPair> found;
                walk(pair, [&](const core::LeafOrderPair& indices) {
                    found.push_back(indices);
                    return core::Walk::Continue;
                });
                std::sort(found.begin(), found.end());
                CHECK((found == expected));
            }
            // The dispatch really takes the published tree, whose tests are others.
            core::TestCounts ofWide;
            core::wide::walkCountedOverlaps(
                pair, core::Expect::AllPairs,
                [](const core::LeafOrderPair& /*indices*/) { return core::Walk::Continue; }, ofWide);
            CHECK((core::countOverlapTests(pair).boxes == ofWide.boxes) == (tree == TreeLayout::Wide));
        }
    }

    TEST_CASE("a removed triangle does not decide whether a body is inside another") {
        const core::Body outer(std::make_shared<core::TriangleMesh>(coreMesh(cube(1))));
        const core::Body inner = cubeWithVacatedIndex();
        CHECK(core::enclosesWhole({outer, {}, inner, {}}, true));

        // It sticks out by 0.02, and most of what is left of it is inside, so it goes back in.
        const core::BodyContact contact =
            core::wholeContact({outer, {}, inner, core::Affine::shift({0.92, 0.3, 0.1})})
                .value_or(core::BodyContact{{}, core::Vec3::Zero(), core::Vec3::Zero(), core::Vec3::Zero(), 0, {}});
        CHECK(near(contact.depth, 0.02, 1e-6));
        CHECK(near(contact.normal.x(), -1));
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
