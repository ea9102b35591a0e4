// Uses every name that release 1.1 added for manifolds, casts and sliding.

#include <osgcollide/WalkManipulator.h>
#include <osgcollide/osgcollide.h>

#include <iostream>

namespace {

void expect(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("wrong: " + what);
}

} // namespace

int main() try {
    using namespace osgcollide;
    const osg::ref_ptr<World> world = World::create();
    const Mesh triangle = Mesh::fromTriangles(std::vector<osg::Vec3f>{{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}, {0, 1, 2});
    const osg::Matrixd above = osg::Matrixd::scale(0.1, 0.1, 0.1) * osg::Matrixd::translate(0, 0, 0.005);
    ObjectOptions options;
    options.manifoldMargin = 0.01;
    const ObjectId floor = world->add(triangle);
    const ObjectId plate = world->add(triangle, above, options);
    world->step(0);

    ManifoldCache cache;
    for (const std::vector<Manifold>& faces :
         {world->manifolds(), world->manifolds(floor, {}, plate, above, 0.01, cache)}) {
        const Manifold& face = faces.at(0);
        expect(face.a == floor && face.b == plate && face.normal.z() > 0.99 && face.pointCount == 3, "the face");
        for (const ManifoldPoint& point : face)
            expect(point.separation > 0 && point.pointB.z() > point.pointA.z() && point.a.object != point.b.object,
                   "a point");
        expect(face.points[0].id != face.points[1].id, "the ids");
    }
    expect(world->timeOfImpact(floor, {}, plate, {above, above * osg::Matrixd::translate(0, 0, -1)}).has_value(),
           "the sweep");

    const Sphere sphere{{3, -5, 2}, 1};
    const Capsule capsule{{3, -5, 2}, {3, -5, 3}, 1};
    for (const CastHit& hit :
         {world->cast(sphere, {0, 0, -5}).value(), world->cast(capsule, {0, 0, -5}, QueryFilter()).value()})
        expect(hit.distance > 0.99 && hit.point.z() < 0.01 && hit.normal.z() > 0.99 && hit.surface.object == floor,
               "a cast");

    SlideOptions walking;
    walking.skin = 0.002;
    walking.ground = GroundOptions{45};
    walking.stepHeight = 0.3;
    for (const Slide& slide :
         {world->moveAndSlide(sphere, {1, 0, -5}, walking), world->moveAndSlide(capsule, {1, 0, -5}, walking),
          world->moveAndSlide(plate, {1, 0, -5}, walking, QueryFilter())})
        expect(slide.moved.x() == 1 && slide.onGround && slide.hits.size() == 1, "a slide");

    const WalkOptions flying{true, 0.3, 1.7, 0.3, 3, GroundOptions{45}, QueryFilter()};
    const osg::ref_ptr<osgGA::CameraManipulator> camera = new WalkManipulator(*world, flying);
    expect(flying.flies && flying.radius < flying.eyeHeight && flying.stepHeight < flying.speed, "the camera");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
