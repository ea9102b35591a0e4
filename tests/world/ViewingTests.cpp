#include "tests/support/Support.h"

#include <osgUtil/CullVisitor>

#include <set>

namespace test {
namespace {

/// Culls nothing itself, and notes the drawables that it is shown.
class Onlooker : public osgUtil::CullVisitor {
public:
    Onlooker(osg::Node& root, const osg::Camera& camera) {
        pushViewport(new osg::Viewport(0, 0, 100, 100));
        pushProjectionMatrix(new osg::RefMatrix(camera.getProjectionMatrix()));
        pushModelViewMatrix(new osg::RefMatrix(camera.getViewMatrix()), osg::Transform::ABSOLUTE_RF);
        pushOntoNodePath(&root);
        root.getCullCallback()->run(&root, this);
    }

    using osgUtil::CullVisitor::apply;
    void apply(osg::Transform& transform) override { seen.insert(&transform); }

    std::set<const osg::Node*> seen;
};

} // namespace

TEST_SUITE("world") {
    TEST_CASE("the cull callback shows what is in the frustum and what is no object, and a click finds its part") {
        Random random(4);
        const osg::ref_ptr<osg::Group> root = group({placed(cube().geometry(), at(0, -900, 0))});
        const osg::ref_ptr<World> world = World::create();
        const osg::ref_ptr<osg::Geometry> shape = cube().geometry("box");
        std::vector<ObjectId> ids;
        for (int count = 0; count < 400; ++count) {
            root->addChild(placed(shape, osg::Matrixd::translate(random.point(50))));
            ids.push_back(world->add(*root->getChild(root->getNumChildren() - 1)));
        }
        root->setCullCallback(createCullCallback(*world));

        const osg::ref_ptr<osg::Camera> camera = new osg::Camera;
        camera->setProjectionMatrixAsPerspective(40, 1.5, 1, 500);
        for (int round = 0; round < 6; ++round) {
            camera->setViewMatrixAsLookAt(random.point(30), random.point(5), osg::Z_AXIS);
            const osg::Matrixd toClip = camera->getViewMatrix() * camera->getProjectionMatrix();
            osg::Polytope frustum;
            frustum.setToUnitFrustum(false, false);
            frustum.transformProvidingInverse(toClip);

            const std::set<const osg::Node*> seen = Onlooker(*root, *camera).seen;
            CHECK((seen.contains(root->getChild(0)) && seen.size() > 5 && seen.size() < 200));
            for (std::size_t index = 0; index < ids.size(); ++index) {
                const osg::BoundingBoxd bounds = world->bounds(ids[index]);
                const bool inView = frustum.contains(osg::BoundingBox(bounds));
                CHECK(seen.contains(root->getChild(static_cast<unsigned>(index) + 1)) == inView);

                const osg::Vec3d pixel = bounds.center() * toClip;
                if (!inView || !frustum.contains(bounds.center())) continue;
                const std::vector<WorldRayHit> hits = world->castRayAll(rayThrough(*camera, pixel.x(), pixel.y()));
                CHECK(std::any_of(hits.begin(), hits.end(),
                                  [&](const WorldRayHit& hit) { return hit.surface.object == ids[index]; }));
            }

            world->remove(ids.front());
            ids.erase(ids.begin());
            root->removeChild(1);
            root->getChild(5)->asTransform()->asMatrixTransform()->setMatrix(osg::Matrixd::translate(random.point(5)));
            world->step(round);
        }
    }
}

} // namespace test
