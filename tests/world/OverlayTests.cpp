#include "tests/support/Support.h"

#include <osgUtil/Optimizer>

#include <set>

namespace test {
namespace {

/// What an overlay gives a cull traversal.
struct Drawn : osg::NodeVisitor {
    explicit Drawn(Overlay& overlay) : osg::NodeVisitor(CULL_VISITOR, TRAVERSE_ALL_CHILDREN) { overlay.accept(*this); }

    void apply(osg::Geometry& geometry) override {
        geometries.emplace(&geometry);
        const auto& vertices = static_cast<const osg::Vec3Array&>(*geometry.getVertexArray());
        const osg::Matrixd pose = osg::computeLocalToWorld(getNodePath());
        if (geometry.getPrimitiveSet(0)->getMode() != GL_TRIANGLES) return;
        for (const osg::Vec3f& vertex : vertices) corners.push_back(osg::Vec3d(vertex) * pose);
    }

    /// Whether a lit triangle lies over or under the point.
    bool covers(double x, double y) const {
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            int onLeft = 0;
            int onRight = 0;
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const osg::Vec3d& from = corners[first + edge];
                const double side = ((corners[first + (edge + 1) % 3] - from) ^ (osg::Vec3d(x, y, 0) - from)).z();
                onLeft += side > 0 ? 1 : 0;
                onRight += side < 0 ? 1 : 0;
            }
            if (onLeft == 3 || onRight == 3) return true;
        }
        return false;
    }

    osg::BoundingBoxd litBounds() const {
        osg::BoundingBoxd bounds;
        for (const osg::Vec3d& corner : corners) bounds.expandBy(corner);
        return bounds;
    }

    std::set<osg::ref_ptr<osg::Geometry>> geometries;
    std::vector<osg::Vec3d> corners; ///< Of the lit triangles, in the world.
};

/// A world with an overlay.
class Watched {
public:
    Watched() {
        _root->addChild(_overlay);
        _world->attach(*_root);
    }

    osg::ref_ptr<osg::MatrixTransform> add(osg::Node* node, const osg::Matrixd& pose,
                                           const ObjectOptions& options = {}) {
        osg::ref_ptr<osg::MatrixTransform> place = placed(node, pose);
        _root->addChild(place);
        _world->add(*place, options);
        return place;
    }

    Drawn next() {
        ++_frame;
        update(*_root, _frame, _frame);
        return Drawn(*_overlay);
    }

private:
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<World> _world = World::create();
    osg::ref_ptr<Overlay> _overlay = Overlay::create(*_world, {.hud = false});
    unsigned _frame = 0;
};

} // namespace

TEST_SUITE("world") {
    TEST_CASE("the overlay is never collided, even inside an object") {
        const osg::ref_ptr<osg::Group> left = group({cube().geometry("left")});
        const osg::ref_ptr<osg::Node> right = placed(cube().geometry("right"), at(0.5, 0.1, 0.1));
        const osg::ref_ptr<osg::Group> root = group({left, right});
        const osg::ref_ptr<World> world = World::create();
        left->addChild(Overlay::create(*world));
        world->attach(*root);
        const ObjectId holder = world->add(*left);
        world->add(*right);

        for (unsigned frame = 0; frame < 3; ++frame) update(*root, frame, frame);
        CHECK(world->touchingPairs().size() == 1);
        CHECK(world->parts(holder).size() == 1);
        CHECK(inspect(*root).triangles == 24);
    }

    TEST_CASE("the overlay lights a terrain only around what stands in it, and parts of like size as wholes") {
        for (const unsigned cells : {1U, 30U}) {
            CAPTURE(cells);
            Watched scene;
            scene.add(sheet(100, cells).geometry(), {});
            const auto wall = scene.add(box({-20, -0.1F, -0.5}, {20, 0.1F, 1}).geometry(), at(0, 0, 9));
            CHECK(scene.next().corners.empty());

            // It falls in, which also makes it flash.
            wall->setMatrix(osg::Matrixd::rotate(osg::PI / 4, osg::Z_AXIS) * at(0, 3, 0));
            const Drawn drawn = scene.next();
            CHECK((near(drawn.litBounds().zMax(), 1, 1e-5) && drawn.litBounds().radius() < 25));
            CHECK((drawn.covers(5, 8.5) && !drawn.covers(5, 11) && !drawn.covers(-10, 13)));
        }
        for (const bool isGround : {false, true}) {
            Watched scene;
            scene.add(box({-1, -1, -1}, {1, 1, 0}).geometry(), {},
                      {.ground = isGround ? std::optional(GroundOptions()) : std::nullopt});
            scene.add(cube().geometry(), at(0.4, 0.4, 0.3));
            CHECK(scene.next().covers(-0.9, -0.8) != isGround);
        }
    }

    TEST_CASE("the overlay makes marks anew only for what has changed") {
        Watched scene;
        const osg::ref_ptr<osg::Geometry> dented = cube().geometry();
        scene.add(dented, {});
        scene.add(cube().geometry(), at(0.5, 0.1, 0.1));
        const auto mover = scene.add(cube().geometry(), at(9, 0, 0));
        const Drawn first = scene.next();
        REQUIRE(first.corners.size() == 72);
        mover->setMatrix(at(8, 0, 0));
        CHECK(scene.next().geometries == first.geometries);

        auto& vertices = static_cast<osg::Vec3Array&>(*dented->getVertexArray());
        for (osg::Vec3f& vertex : vertices) vertex.z() *= 2;
        vertices.dirty();
        CHECK(near(scene.next().litBounds().zMax(), 1, 1e-5));
        dented->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, 3, std::array{0U, 3U, 5U}.data()));
        CHECK(scene.next().corners.size() == 75);

        for (const double x : {1.2, 1.3}) {
            mover->setMatrix(at(x, 0, 0));
            CHECK(near(scene.next().litBounds().xMax(), x + 0.5, 1e-5));
        }
        mover->setMatrix(at(8, 0, 0));
        CHECK(near(scene.next().litBounds().xMax(), 1, 1e-5));
    }

    TEST_CASE("the overlay marks a crash among more standing contacts than it draws") {
        Watched scene;
        const osg::ref_ptr<osg::Node> tile = sheet(1, 1).geometry();
        // Each of 23 level sheets crosses each of 23 upright ones.
        for (int index = 0; index < 23; ++index) {
            scene.add(tile, at(0, 0, 0.03 * index));
            scene.add(tile, osg::Matrixd::rotate(osg::PI / 2, osg::X_AXIS) * at(0, 0.03 * index, 0));
        }
        scene.add(cube().geometry(), at(20, 0, 0));
        const auto mover = scene.add(cube().geometry(), at(22, 0.1, 0.1));
        CHECK(!scene.next().covers(20.1, 0.2));
        mover->setMatrix(at(20.9, 0.1, 0.1));
        scene.next();
        CHECK(scene.next().covers(20.1, 0.2)); // the flash is over
    }

    TEST_CASE("a viewable scene keeps its parts through the Optimizer") {
        const Scene scene = loadScene(sourceFile("data/crash.xml"));
        const ModelInfo before = inspect(*scene.root);
        const osg::ref_ptr<osg::Node> viewable = viewableScene(scene);
        osgUtil::Optimizer().optimize(viewable);
        CHECK(inspect(*scene.root).parts.size() == before.parts.size());
        CHECK(scene.root->getNumParents() == 1);
    }
}

} // namespace test
