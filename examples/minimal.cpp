// Drives a car into a barrier and prints what touches. Its argument is the folder with the models.

#include <osgcollide/osgcollide.h>

#include <osg/MatrixTransform>
#include <osgUtil/UpdateVisitor>

#include <iostream>

int main(int argc, char** argv) try {
    const std::string data = argc > 1 ? argv[1] : "data";
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    const osg::ref_ptr<osg::MatrixTransform> car = new osg::MatrixTransform;
    const osg::ref_ptr<osg::Node> barrier = osgcollide::loadModel(data + "/barrier.osgt");
    car->addChild(osgcollide::loadModel(data + "/car.osgt"));
    root->addChild(car);
    root->addChild(barrier);

    const osg::ref_ptr<osgcollide::World> world = osgcollide::World::create();
    world->attach(*root);
    world->add(*car);
    world->add(*barrier);

    osgUtil::UpdateVisitor update; // with a viewer, viewer.frame() does this
    for (int frame = 0; frame < 60; ++frame) {
        car->setMatrix(osg::Matrixd::translate(0, -8 + 0.1 * frame, 0));
        root->accept(update);
        for (const osgcollide::ContactEvent& event : world->events()) {
            std::cout << "frame " << frame << ": " << event.a.part.path() << " meets " << event.b.part.path() << '\n';
        }
    }
} catch (const osgcollide::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
