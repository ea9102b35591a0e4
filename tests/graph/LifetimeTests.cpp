// Worlds, callbacks and nodes that go away while they are in use. Only public headers are used.

#include "tests/support/Support.h"

#include <future>
#include <thread>

namespace test {
namespace {

/// Runs an action before the traversal goes on.
struct Meddler : osg::NodeCallback {
    explicit Meddler(std::function<void()> chosen) : action(std::move(chosen)) {}

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override {
        action();
        traverse(node, visitor);
    }

    std::function<void()> action;
};

/// Two cubes that overlap, under a root with a world attached.
struct Collision {
    osg::ref_ptr<osg::MatrixTransform> car = placed(cube().geometry(), at(0.5, 0.1, 0.1));
    osg::ref_ptr<osg::Group> root = group({car});
    osg::ref_ptr<World> world = World::create({.threads = 1});

    Collision() {
        world->attach(*root);
        world->add(*car);
        world->add(cube().mesh());
    }
};

/// A transform that runs an action, once, in the middle of being read.
struct Tripwire : osg::MatrixTransform {
    bool computeLocalToWorldMatrix(osg::Matrix& matrix, osg::NodeVisitor* visitor) const override {
        const bool computed = osg::MatrixTransform::computeLocalToWorldMatrix(matrix, visitor);
        if (const std::function<void()> once = std::exchange(action, {})) once();
        return computed;
    }

    mutable std::function<void()> action;
};

/// A group that runs an action when its deletion has begun, and counts the questions that it is asked meanwhile.
struct DyingTile : osg::Group {
    DyingTile(std::function<void()> chosen, int& counter) : action(std::move(chosen)), questions(counter) {}
    ~DyingTile() override {
        questions = 0;
        action();
    }

    osg::Camera* asCamera() override {
        ++questions;
        return nullptr;
    }
    const osg::Camera* asCamera() const override {
        ++questions;
        return nullptr;
    }

    std::function<void()> action;
    int& questions;
};

osg::Vec3d raised(const osg::Vec3d& point) {
    return point + osg::Vec3d(0, 0, 1);
}

} // namespace

TEST_SUITE("graph") {
    TEST_CASE("an update callback may detach the world, attach it again or release it") {
        enum class Deed { Detach, AttachAgain, Release };
        enum class Seat { OnChild, InsideOurs, OutsideOurs };
        for (const Deed deed : {Deed::Detach, Deed::AttachAgain, Deed::Release}) {
            for (const Seat seat : {Seat::OnChild, Seat::InsideOurs, Seat::OutsideOurs}) {
                CAPTURE(deed);
                CAPTURE(seat);
                Collision scene;
                const osg::observer_ptr<osg::Callback> ours = scene.root->getUpdateCallback();
                bool outlived = false;
                const osg::ref_ptr<osg::Callback> meddler = new Meddler([&] {
                    if (deed == Deed::Detach) scene.world->detach();
                    if (deed == Deed::AttachAgain) scene.world->attach(*scene.root);
                    if (deed == Deed::Release) scene.world = nullptr;
                    outlived = ours.valid();
                    // This stops the traversal before it can return into a freed callback.
                    REQUIRE(outlived == (seat != Seat::OutsideOurs));
                });
                if (seat == Seat::OutsideOurs) {
                    meddler->setNestedCallback(ours.get());
                    scene.root->setUpdateCallback(meddler);
                } else {
                    (seat == Seat::OnChild ? scene.car.get() : scene.root.get())->addUpdateCallback(meddler);
                }

                update(*scene.root, 1, 1);
                CHECK(!ours.valid());
                // A second step in the frame would have cleared the event.
                if (scene.world) CHECK(scene.world->events().size() == (deed == Deed::AttachAgain ? 1 : 0));
            }
        }
    }

    TEST_CASE("an update callback may remove the overlay that holds the last reference to the world") {
        Collision scene;
        const osg::ref_ptr<osg::Group> panels = group({Overlay::create(*scene.world)});
        scene.root->addChild(panels);
        const osg::observer_ptr<World> world = std::exchange(scene.world, nullptr);
        const osg::observer_ptr<osg::Callback> ours = scene.root->getUpdateCallback();
        scene.car->addUpdateCallback(new Meddler([&] {
            panels->removeChild(0, 1);
            REQUIRE((!world.valid() && ours.valid()));
        }));
        update(*scene.root, 1, 1);
        CHECK(!scene.root->getUpdateCallback());
    }

    TEST_CASE("a root that has no references is followed, and is left alone once the world is detached") {
        auto* root = new osg::MatrixTransform(at(5, 0, 0));
        root->addChild(cube().geometry());
        const osg::ref_ptr<World> world = World::create();
        world->attach(*root);
        const ObjectId id = world->add(*root->getChild(0));
        root->setMatrix(at(7, 0, 0));
        update(*root, 1, 1);
        CHECK(world->pose(id) == at(7, 0, 0));
        world->detach();
        CHECK(!root->getUpdateCallback());
        const osg::ref_ptr<osg::Node> owner = root;
    }

    TEST_CASE("the function that moves vertices may change the world") {
        Collision scene;
        const Ray ray{{0.8, 0.1, 5}, {0, 0, -1}};
        const std::vector<SurfaceRef> top{scene.world->castRay(ray).value().surface};
        const auto& vertices = dynamic_cast<const osg::Vec3Array&>(*top[0].drawable->asGeometry()->getVertexArray());
        const std::vector<osg::Vec3f> before = vertices.asVector();
        const auto moveAfter = [&, world = scene.world.get()](std::function<void()> deed) {
            world->moveVertices(top, [&](const osg::Vec3d& point) {
                if (deed) std::exchange(deed, {})();
                return raised(point);
            });
        };

        SUBCASE("by adding objects") {
            moveAfter([&] {
                for (int count = 0; count < 100; ++count) scene.world->add(cube().mesh(), at(9, 9, 9));
            });
            CHECK(near(scene.world->castRay(ray).value().point.z(), 1.6));
        }
        SUBCASE("by removing the object") {
            CHECK_REFUSED(moveAfter([&] { scene.world->remove(top[0].object); }), "stale");
            CHECK(vertices.asVector() == before);
        }
        SUBCASE("by deleting the drawable") {
            CHECK_REFUSED(moveAfter([&] { scene.car->removeChild(0, 1); }), "has changed");
        }
        SUBCASE("by releasing it") {
            const osg::observer_ptr<World> world = scene.world;
            moveAfter([&] {
                scene.world = nullptr;
                REQUIRE(world.valid());
            });
            CHECK((!world.valid() && vertices.asVector() != before));
        }
    }
}

TEST_SUITE("threads") {
    TEST_CASE("a tile that another thread lets go of is not deleted while a step reads it") {
        const osg::ref_ptr<Tripwire> plot = new Tripwire;
        plot->addChild(cube().geometry());
        osg::ref_ptr<osg::Group> tile = group({plot});
        const osg::observer_ptr<osg::Group> observed = tile;
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        const ObjectId id = world->add(osg::NodePath{tile, plot, plot->getChild(0)});

        plot->action = [&] {
            std::thread([&] { tile = nullptr; }).join();
            REQUIRE(observed.valid());
        };
        world->step(0);
        CHECK(!observed.valid());
        world->step(1);
        CHECK(!world->isPresent(id));
    }

    TEST_CASE("a step does not climb into a tile that another thread is deleting") {
        std::promise<void> dying;
        std::promise<void> stepped;
        int questions = 0;
        const auto waitForStep = [&] {
            dying.set_value();
            stepped.get_future().wait();
        };
        osg::ref_ptr<osg::Group> tile = new DyingTile(waitForStep, questions);
        const osg::ref_ptr<osg::Node> house = placed(cube().geometry());
        tile->addChild(house);
        const osg::ref_ptr<osg::Group> root = group({tile});
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        world->attach(*root);
        const ObjectId id = world->add(*house);

        root->removeChild(tile);
        std::thread pager([&] { tile = nullptr; });
        dying.get_future().wait();
        world->step(0);
        stepped.set_value();
        pager.join();
        CHECK(questions == 0);
        CHECK(!world->isPresent(id));
    }
}

} // namespace test
