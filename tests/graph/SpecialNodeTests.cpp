// Nodes that do not show their children, or their geometry, in the usual way.

#include "tests/support/Support.h"

#include <osg/AnimationPath>
#include <osg/Sequence>
#include <osg/ShapeDrawable>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgParticle/ParticleSystem>
#include <osgParticle/PrecipitationEffect>

namespace test {
namespace {

/// Follows the points at one a second, again and again.
osg::ref_ptr<osg::MatrixTransform> looping(osg::Node* child, const std::vector<osg::Vec3d>& points) {
    const osg::ref_ptr<osg::AnimationPath> path = new osg::AnimationPath;
    for (std::size_t index = 0; index < points.size(); ++index)
        path->insert(static_cast<double>(index), {points[index]});
    osg::ref_ptr<osg::MatrixTransform> transform = placed(child, osg::Matrixd::translate(points.front()));
    transform->addUpdateCallback(new osg::AnimationPathCallback(path));
    return transform;
}

/// How often the mover begins to touch a thin post in seven seconds, at frames that are too few to catch it there.
int strikesOnPost(osg::Node* mover, const osg::Vec3d& post) {
    const osg::ref_ptr<osg::Group> root = group({mover, placed(cube(0.01F).geometry(), osg::Matrixd::translate(post))});
    const osg::ref_ptr<World> world = World::create();
    world->add(*mover, {.continuous = true});
    world->add(*root->getChild(1));
    world->attach(*root);
    int begun = 0;
    for (unsigned frame = 0; frame <= 14; ++frame) {
        update(*root, frame, frame / 2.0);
        for (const ContactEvent& event : world->events()) begun += event.type == ContactEvent::Type::Begin ? 1 : 0;
    }
    return begun;
}

TEST_SUITE("graph") {

    TEST_CASE("what is below an osgFX node counts once, before and after a technique is chosen") {
        for (const osg::ref_ptr<osgFX::Effect>& effect :
             std::vector<osg::ref_ptr<osgFX::Effect>>{new osgFX::Scribe, new osgFX::Outline}) {
            effect->addChild(cube().geometry());
            CHECK(inspect(*effect).triangles == 12);
            effect->selectTechnique(0);
            CHECK(inspect(*group({effect})).triangles == 12);
        }
    }

    TEST_CASE("a Sequence collides only with the frame that it shows, or is about to") {
        const osg::ref_ptr<osg::Sequence> sequence = new osg::Sequence;
        sequence->addChild(cube(2).geometry());
        sequence->addChild(cube(3).geometry());
        const osg::ref_ptr<osg::Group> model = group({cube(1).geometry(), sequence});
        CHECK(inspect(*model).bounds.xMax() == 1);
        sequence->setInterval(osg::Sequence::LOOP, 1, 0);
        sequence->setMode(osg::Sequence::START);
        CHECK(inspect(*model).bounds.xMax() == 3);
        sequence->setValue(0);
        CHECK(inspect(*model).bounds.xMax() == 2);
        sequence->setMode(osg::Sequence::STOP);
        sequence->setValue(-1);
        CHECK(inspect(*model).bounds.xMax() == 1);
    }

    TEST_CASE("particles and infinite planes are listed as skipped") {
        const ModelInfo info = inspect(*group({cube().geometry(), group({new osgParticle::ParticleSystem}, "smoke"),
                                               group({new osgParticle::PrecipitationEffect}, "rain"),
                                               group({new osg::ShapeDrawable(new osg::InfinitePlane)}, "ground")}));
        std::map<std::string, std::string> reasons;
        for (const Skipped& skip : info.skipped) reasons[skip.path] = skip.reason;
        CHECK((reasons.size() == 3 && reasons["smoke"] == "particles" && reasons["rain"] == "particles"));
        CHECK(reasons["ground"].starts_with("infinite plane"));
    }

    TEST_CASE("a looping path sweeps nothing as it wraps, but all else, and a closed one sweeps all") {
        const std::vector<osg::Vec3d> open{{-5, 0, 0}, {-5, 5, 0}, {5, 5, 0}, {5, 0, 0}};
        const std::vector<osg::Vec3d> closed{{-5, 0, 0}, {-5, 5, 0}, {5, 0, 0}, {-5, 0, 0}};
        const osg::ref_ptr<osg::Geometry> body = cube(0.2F).geometry();
        const osg::Vec3d onTheJump(0, 1.25, 0);
        CHECK(strikesOnPost(looping(body, open), onTheJump) == 0);
        CHECK(strikesOnPost(group({looping(body, open)}), onTheJump) == 0);
        CHECK(strikesOnPost(looping(body, open), {-2, 5, 0}) == 2);
        CHECK(strikesOnPost(group({looping(body, open)}), {-2, 5, 0}) == 2);
        CHECK(strikesOnPost(looping(body, closed), {-2, 0, 0}) == 2);
    }

    TEST_CASE("nor does a car that is on the road all the time strike a house of the same model as it wraps") {
        const osg::ref_ptr<osg::Node> car =
            looping(cube().geometry(), {{-5, 0, 0.5}, {-5, 5, 0.5}, {5, 5, 0.5}, {5, 0, 0.5}});
        const osg::ref_ptr<osg::Group> root = group({car, sheet(20, 2).append(cube(1), at(0, 1, 1)).geometry()});
        const osg::ref_ptr<World> world = World::create({.impacts = true});
        world->add(*car);
        world->add(*root->getChild(1));
        world->attach(*root);
        for (unsigned frame = 0; frame <= 8; ++frame) {
            update(*root, frame, frame / 2.0);
            CHECK(world->impacts().empty());
        }
    }

    TEST_CASE("earth-centred vertices keep their millimetres beside one that no triangle uses") {
        std::vector<osg::Vec3d> points{kFarAway + osg::Vec3d(0.001, 0, 0),
                                       kFarAway + osg::Vec3d(1.002, 0, 0),
                                       kFarAway + osg::Vec3d(0, 1.003, 0),
                                       {}};
        const osg::ref_ptr<osg::Vec3dArray> array = new osg::Vec3dArray(points.begin(), points.end());
        const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
        geometry->setVertexArray(array);
        geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, 3));
        geometry->addPrimitiveSet(new osg::DrawArrays(GL_POINTS, 3, 1));
        CHECK(near(Mesh::fromNode(*geometry).corners(0)[1], points[1], 1e-6));
        Mesh mesh = Mesh::fromTriangles(points, {0, 1, 2});
        CHECK(near(mesh.corners(0)[1], points[1], 1e-6));

        const osg::ref_ptr<World> world = World::create();
        const ObjectId object = world->add(*geometry);
        (*array)[1] = points[1] += osg::Vec3d(0.004, 0, 0);
        array->dirty();
        world->step(0);
        CHECK(near(world->bounds(object).xMax(), points[1].x(), 1e-6));
        mesh.setVertices(points);
        CHECK(near(mesh.corners(0)[1], points[1], 1e-6));
    }
}

} // namespace
} // namespace test
