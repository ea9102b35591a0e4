#include "tests/support/Referee.h"

#include <osg/Camera>
#include <osg/PagedLOD>
#include <osg/Switch>
#include <osgAnimation/Bone>
#include <osgAnimation/MorphGeometry>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/Skeleton>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>
#include <osgSim/DOFTransform>

namespace test {
namespace {

osg::Vec3Array& verticesOf(osg::Geometry& geometry) {
    return dynamic_cast<osg::Vec3Array&>(*geometry.getVertexArray());
}

/// A wall that starts at x = 2, and a crane at the origin that can reach it.
struct Yard {
    osg::ref_ptr<osg::Geometry> hook = cube().geometry("hook");
    osg::ref_ptr<osg::MatrixTransform> boom = placed(hook);
    osg::ref_ptr<osg::Switch> choice = new osg::Switch;
    osg::ref_ptr<osg::MatrixTransform> crane = placed(choice, {}, "crane");
    osg::ref_ptr<osg::Group> root = group({crane});
    Referee world;
    ObjectId id;

    explicit Yard(const ObjectOptions& options = {}) {
        choice->addChild(boom);
        choice->addChild(cube().geometry("base"));
        id = world->add(*crane, options);
        world->add(box({2, -9, -9}, {9, 9, 9}).mesh(), {}, {.name = "wall"});
        world.step();
    }
};

const std::string kHit = "+crane:hook/wall:";
const std::string kClear = "-crane:hook/wall:";

struct Mover : osg::NodeCallback {
    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override {
        dynamic_cast<osg::MatrixTransform&>(*node).setMatrix(at(visitor->getFrameStamp()->getSimulationTime(), 0, 0));
    }
};

} // namespace

TEST_SUITE("graph") {

    TEST_CASE("the callback collides after its children have moved, once a frame") {
        Yard yard;
        yard.crane->addUpdateCallback(new Mover);
        yard.world->attach(*yard.root);
        const osg::ref_ptr<osg::Group> top = group({yard.root, yard.root});
        update(*top, 1, 1);
        CHECK(yard.world->events().empty());
        update(*top, 2, 2);
        REQUIRE(yard.world->events().size() == 1);
        CHECK(yard.world->events().front().time == 2);
        yard.world->detach();
        update(*top, 3, 0);
        CHECK(yard.world->touchingPairs().size() == 1);
    }

    TEST_CASE("the world and the graph do not keep each other alive") {
        osg::ref_ptr<osg::Group> root = group({cube().geometry()});
        osg::ref_ptr<World> world = World::create();
        world->attach(*root);
        world = World::create();
        CHECK(!root->getUpdateCallback());
        world->attach(*root);
        const ObjectId id = world->add(*root);
        const osg::observer_ptr<osg::Node> drawable = root->getChild(0);
        root = nullptr;
        CHECK(!drawable.valid());
        world->step(0);
        CHECK(!world->isPresent(id));
    }

    TEST_CASE("transforms, switches and masks are followed, inside an object and above it") {
        Yard yard;
        yard.boom->setMatrix(at(2, 0, 0));
        CHECK(yard.world.step() == kHit);
        CHECK(yard.world->statistics().refittedDrawables == 0);
        CHECK(yard.world.step().empty());
        CHECK(yard.world->statistics().candidatePairs == 0);
        const auto toggles = [&](const std::function<void(bool)>& show) {
            show(false);
            CHECK(yard.world.step() == kClear);
            show(true);
            CHECK(yard.world.step() == kHit);
        };
        toggles([&](bool on) { yard.choice->setValue(0, on); });
        toggles([&](bool on) { yard.hook->setNodeMask(on ? 1 : 0); });
        toggles([&](bool on) { yard.root->setNodeMask(on ? 1 : 0); });
        toggles([&](bool on) { on ? yard.boom->addChild(yard.hook) : yard.boom->removeChild(yard.hook); });
        toggles([&](bool on) { on ? yard.root->addChild(yard.crane) : yard.root->removeChild(yard.crane); });
        toggles([&](bool on) {
            dynamic_cast<osg::DrawElements&>(*yard.hook->getPrimitiveSet(0)).setMode(on ? GL_TRIANGLES : GL_LINES);
        });

        const osg::ref_ptr<osg::MatrixTransform> carrier = placed(yard.crane, at(-5, 0, 0));
        yard.root->replaceChild(yard.crane, carrier);
        CHECK(yard.world.step() == kClear);
        const osg::ref_ptr<osg::Camera> camera = new osg::Camera;
        camera->setViewMatrix(at(100, 0, 0));
        camera->addChild(placed(yard.root, at(5, 0, 0)));
        CHECK(yard.world.step() == kHit);
    }

    TEST_CASE("a matrix that turns NaN is reported and left out, and the frame goes on") {
        Yard yard;
        yard.crane->setMatrix(at(2, 0, 0));
        yard.boom->setMatrix(at(std::nan(""), 0, 0));
        CHECK(yard.world.step() == "+crane:base/wall:");
        CHECK(yard.world->skipped(yard.id).at(0).reason == "matrix is NaN or infinite");
        yard.boom->setMatrix({});
        yard.crane->setMatrix(at(HUGE_VAL, 0, 0));
        CHECK(yard.world.step() == "-crane:base/wall:");
        CHECK(yard.world->skipped(yard.id).size() == 1);
        yard.crane->setMatrix(at(2, 0, 0));
        CHECK(yard.world.step() == kHit);
        CHECK(yard.world->skipped(yard.id).empty());
    }

    TEST_CASE("static and rigid objects are not watched until they are refreshed") {
        for (const bool isStatic : {true, false}) {
            Yard yard({.isStatic = isStatic, .rigid = true});
            yard.boom->setMatrix(at(2, 0, 0));
            CHECK(yard.world.step().empty());
            yard.world->refresh(yard.id);
            CHECK(yard.world.step() == kHit);
            yard.crane->setMatrix(at(-9, 0, 0));
            CHECK(yard.world.step() == (isStatic ? "" : kClear));
        }
    }

    TEST_CASE("changed vertices are noticed in the same frame, by every instance") {
        Yard yard;
        const osg::ref_ptr<osg::Group> twin = group({yard.hook}, "twin");
        yard.world->ignorePair(yard.id, yard.world->add(*twin, {.isStatic = true}));
        verticesOf(*yard.hook)[1].x() = 3;
        verticesOf(*yard.hook).dirty();
        CHECK(yard.world.step() == kHit + " +wall:/twin:hook");
        CHECK(yard.world->statistics().refittedDrawables == 1);
        verticesOf(*yard.hook).dirty();
        yard.world.step();
        CHECK(yard.world->statistics().refittedDrawables == 0);

        verticesOf(*yard.hook)[1].x() = std::nanf("");
        CHECK(yard.world.step().empty());
        yard.world->refresh(yard.id);
        CHECK(yard.world.step() == kClear + " -wall:/twin:hook");
        CHECK(yard.world->skipped(yard.id).at(0).count == 4);
        yard.hook->setVertexArray(cube(3).geometry()->getVertexArray());
        CHECK(yard.world.step() == kHit + " +wall:/twin:hook");
    }

    TEST_CASE("a hit's vertices can be moved and written back") {
        Yard yard;
        yard.boom->setMatrix(osg::Matrixd::scale(2, 2, 2));
        yard.world.step();
        const Ray ray{{0.2, 0.1, 5}, {0, 0, -1}};
        const SurfaceRef top = yard.world->castRay(ray).value().surface;
        CHECK((top.drawable == yard.hook.get() && top.triangle == 2));
        CHECK_REFUSED(
            yard.world->moveVertices({top}, [](const osg::Vec3d& p) { return p.y() > 0 ? p * std::nan("") : p * 2; }),
            "NaN");
        yard.world->moveVertices({top, top}, [](const osg::Vec3d& point) { return point - osg::Vec3d(0, 0, 0.25); });
        CHECK(near(yard.world->castRay(ray).value().point.z(), 0.75));
        CHECK(yard.world->corners(top)[0].z() == 0.75);
        CHECK(verticesOf(*yard.hook)[4].z() == 0.375F);
        yard.choice->setValue(0, false);
        yard.world.step();
        CHECK_REFUSED(yard.world->corners(top), "no longer in object 'crane'");

        const Ray atWall{{5, 1, 20}, {0, 0, -1}};
        yard.world->moveVertices({yard.world->castRay(atWall).value().surface},
                                 [](const osg::Vec3d& point) { return point + osg::Vec3d(0, 0, 1); });
        CHECK(near(yard.world->castRay(atWall).value().point.z(), 10));
    }

    TEST_CASE("a morph and a skin collide in their current pose") {
        Yard yard;
        const osg::ref_ptr<osg::Geometry> source = cube().geometry();
        source->setNormalArray(new osg::Vec3Array(8), osg::Array::BIND_PER_VERTEX);
        std::function<void()> reachOut;
        osg::ref_ptr<osg::Node> deforming;
        SUBCASE("morph") {
            const osg::ref_ptr<osgAnimation::MorphGeometry> morph = new osgAnimation::MorphGeometry(*source);
            morph->setMorphNormals(false);
            morph->addMorphTarget(cube(3).geometry(), 0);
            morph->setName("hook");
            deforming = morph;
            reachOut = [morph] { morph->setWeight(0, 1); };
        }
        SUBCASE("skin") {
            const osg::ref_ptr<osgAnimation::StackedTranslateElement> slide =
                new osgAnimation::StackedTranslateElement("slide");
            const osg::ref_ptr<osgAnimation::UpdateBone> joint = new osgAnimation::UpdateBone("arm");
            joint->getStackedTransforms().push_back(slide);
            const osg::ref_ptr<osgAnimation::Bone> bone = new osgAnimation::Bone("arm");
            bone->setUpdateCallback(joint);
            const osg::ref_ptr<osgAnimation::RigGeometry> rig = new osgAnimation::RigGeometry;
            rig->setName("hook");
            rig->setSourceGeometry(source);
            rig->setInfluenceMap(new osgAnimation::VertexInfluenceMap);
            (*rig->getInfluenceMap())["arm"].setName("arm");
            for (unsigned vertex = 0; vertex < 8; ++vertex) (*rig->getInfluenceMap())["arm"].emplace_back(vertex, 1);
            const osg::ref_ptr<osgAnimation::Skeleton> skeleton = new osgAnimation::Skeleton;
            skeleton->setDefaultUpdateCallback();
            skeleton->addChild(bone);
            skeleton->addChild(group({rig}));
            deforming = skeleton;
            reachOut = [slide] { slide->setTranslate({2, 0, 0}); };
        }
        yard.boom->setChild(0, deforming);
        update(*yard.root, 1, 1);
        CHECK(yard.world.step().empty());
        reachOut();
        update(*yard.root, 2, 2);
        CHECK(yard.world.step() == kHit);
    }

    TEST_CASE("paged children join and leave") {
        Yard yard;
        const osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
        paged->addChild(cube().geometry("coarse"), 100, 1000);
        paged->setFileName(1, "fine.osgb");
        paged->setRange(1, 0, 100);
        yard.boom->setChild(0, paged);
        CHECK(yard.world.step().empty());
        CHECK(yard.world->skipped(yard.id).size() == 1);
        paged->osg::Group::addChild(cube(3).geometry("hook"));
        CHECK(yard.world.step() == kHit);
        CHECK(yard.world->skipped(yard.id).empty());
        paged->osg::Group::removeChildren(1, 1);
        CHECK(yard.world.step() == kClear);
    }

    TEST_CASE("an OpenFlight turret collides as its DOF node is turned") {
        struct FindDof : osg::NodeVisitor {
            FindDof() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}
            void apply(osg::Transform& node) override { dof = dynamic_cast<osgSim::DOFTransform*>(&node); }
            osgSim::DOFTransform* dof = nullptr;
        } finder;
        const osg::ref_ptr<osg::Node> tank =
            osg::clone(loadModel(sourceFile("tests/cases/scenes/turret.flt")).get(), osg::CopyOp::DEEP_COPY_NODES);
        tank->accept(finder);
        REQUIRE(finder.dof);
        Referee world;
        const ObjectId id = world->add(*tank);
        world->add(cube(0.6F).mesh(), at(-4.5, 1, 2.5));
        CHECK(world.step().empty());
        finder.dof->setCurrentHPR({osg::PI_2f, 0, 0});
        CHECK(world.step().ends_with(":turret/gun/:"));
        CHECK(near(world->bounds(id).xMin(), -4, 1e-5));
    }

    TEST_CASE("instances of a shared node are added by path, and flush ones stay flush as their parent turns") {
        const osg::ref_ptr<osg::Geometry> crate = cube().geometry();
        const osg::ref_ptr<osg::MatrixTransform> lower = placed(crate, at(0.25, 0, 0));
        const osg::ref_ptr<osg::MatrixTransform> upper = placed(crate, at(0.5, 0, 1));
        const osg::ref_ptr<osg::MatrixTransform> ship = placed(group({lower, upper}));
        Referee world;
        CHECK_REFUSED(world->add(*crate), "several paths");
        CHECK_REFUSED(world->add(osg::NodePath{ship, crate}), "no child");
        CHECK_REFUSED(world->add(*group({}, "void")), "'void' has no triangles");
        for (const osg::NodePath& path : crate->getParentalNodePaths()) world->add(path);
        CHECK(world.step() == "+:/:");
        Random random(1);
        for (int frame = 0; frame < 100; ++frame) {
            ship->setMatrix(random.rigidPose(6e6));
            REQUIRE(world.step().empty());
        }
    }
}

} // namespace test
