// Clamps a vehicle to rolling terrain with the TRIPOD isector, and prints how it stands along its way.

#include <osgcollide/osgcollide.h>

#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>

#include <cmath>
#include <cstdio>
#include <iostream>

namespace {

osg::ref_ptr<osg::Node> hills() {
    constexpr unsigned kSize = 61;
    const osg::ref_ptr<osg::HeightField> field = new osg::HeightField;
    field->allocate(kSize, kSize);
    for (unsigned row = 0; row < kSize; ++row) {
        for (unsigned column = 0; column < kSize; ++column) {
            field->setHeight(column, row, static_cast<float>(1.5 * std::sin(row / 6.0) + std::cos(column / 8.0)));
        }
    }
    return new osg::ShapeDrawable(field);
}

} // namespace

int main(int argc, char** argv) try {
    const osg::ref_ptr<osg::Node> terrain = hills();
    const osg::ref_ptr<osg::MatrixTransform> car = new osg::MatrixTransform;
    car->addChild(osgcollide::loadModel(std::string(argc > 1 ? argv[1] : "data") + "/car.osgt"));

    const osg::ref_ptr<osgcollide::World> world = osgcollide::World::create();
    osgcollide::ObjectOptions still;
    still.isStatic = true;
    world->add(*terrain, still);
    osgcollide::QueryFilter others;
    others.exclude = world->add(*car); // or its probes would find its own roof
    const osgcollide::Isector isector(*world, others);

    std::puts("    y  height  pitch   roll");
    for (int y = 5;; y += 5) {
        const std::optional<osgcollide::Stance> stance =
            isector.tripod(20, y, /*heading=*/0, /*width=*/1.6, /*length=*/2.7);
        if (!stance) {
            std::printf("%5d  off the terrain\n", y);
            break;
        }
        car->setMatrix(stance->pose);
        world->step(y / 10.0);
        std::printf("%5d  %6.2f  %5.1f  %5.1f\n", y, stance->position.z(), stance->attitude.pitch,
                    stance->attitude.roll);
    }
} catch (const osgcollide::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
