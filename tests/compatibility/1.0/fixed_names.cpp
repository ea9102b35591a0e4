// A C++17 program that knows only the installed package. It exits with 0 if every answer is right.

#include <osgcollide/osgcollide.h>

#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>

int main() {
    using namespace osgcollide;

    std::vector<osg::Vec3f> vertices{{0, -1, -1}, {0, 1, -1}, {0, 0, 1}};
    const std::vector<std::uint32_t> indices{0, 1, 2};
    const osg::ref_ptr<osg::Node> node = new osg::ShapeDrawable(new osg::Box);
    const osg::Matrixd poseA;
    const osg::Matrixd poseB = osg::Matrixd::translate(3, 0, 0);

    Mesh a = Mesh::fromTriangles(vertices, indices);
    const Mesh b = Mesh::fromNode(*node);
    bool right = !intersects(a, poseA, b, poseB) && closestPoints(a, poseA, b, poseB).distance == 2.5;
    right = right && intersectingTriangles(a, poseA, b, poseA).at(0).a == 0;
    const auto hit = castRay(a, poseA, Ray{{2, 0, 0}, {-1, 0, 0}, 9});
    right = right && hit && hit->distance == 2;
    vertices[2].x() = 9;
    a.setVertices(vertices);
    right = right && closestPoints(a, poseA, b, poseB).distance < 1;

    const osg::ref_ptr<osg::MatrixTransform> root = new osg::MatrixTransform;
    root->addChild(node);
    WorldOptions options;
    options.threads = 1;
    const osg::ref_ptr<World> world = World::create(options);
    world->attach(*root);
    const ObjectId tug = world->add(*root);
    const ObjectId crate = world->add(b, poseB);
    world->setPose(crate, poseA);
    world->step(0);
    right = right && world->touchingPairs().at(0) == ObjectPair{tug, crate} &&
            world->events().at(0).type == ContactEvent::Type::Begin;

    try {
        world->remove({});
    } catch (const Error&) {
        return right ? 0 : 1;
    }
    return 1;
}
