// Uses every name of the bridge to Bullet, which release 1.1 added.

#include <osgcollide/Bullet.h>

#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>

#include <iostream>

int main() try {
    using namespace osgcollide;
    const auto boxAt = [](double x, double z) {
        osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform(osg::Matrixd::translate(x, 0, z));
        node->addChild(new osg::ShapeDrawable(new osg::Box({}, 1)));
        return node;
    };
    BulletOptions options;
    options.margin = 0.01;
    options.skin = 0.001;
    options.leastImpactSpeed = 0.5;
    options.partingSpeed = 1;
    MassOptions mass;
    mass.mass = 6;
    mass.centre = osg::Vec3d();
    mass.inertia = osg::Vec3d(1, 1, 1);

    const osg::ref_ptr<World> world = World::create();
    BulletWorld physics(*world, options);
    const btRigidBody& ground = physics.addStatic(*boxAt(0, 0), ObjectOptions());
    btRigidBody& crate = physics.addDynamic(*boxAt(0, 1.5), mass, ObjectOptions());
    physics.refresh(crate);
    physics.remove(physics.addKinematic(*boxAt(5, 0), ObjectOptions()));
    for (int step = 0; step < 60 && physics.impacts().empty(); ++step) physics.stepSimulation(btScalar(1) / 60, 0);

    const BulletImpact& impact = physics.impacts().at(0);
    if (impact.bodyA != &ground || impact.bodyB != &crate || impact.b.object != physics.objectOf(crate) ||
        impact.ownPointA.z() < impact.ownPointB.z() || impact.impulse.z() < 15 || impact.energy < 20)
        throw std::logic_error("wrong: the impact");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
