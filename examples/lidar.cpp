// Drives a car with a lidar on its roof round a yard, and draws the point cloud: the ground in blue, buildings in
// yellow, and trucks in green. With --no-window after the folder of the models, it prints what the lidar sees.

#include <osgcollide/osgcollide.h>

#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Point>
#include <osg/ShapeDrawable>
#include <osgViewer/Viewer>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <iostream>

namespace {

enum Kind : std::uint32_t { Ground, Building, Truck };

/// On a circle round the middle of the yard, heading anticlockwise.
osg::Matrixd onCircle(double radius, double angle) {
    return osg::Matrixd::translate(radius, 0, 0) * osg::Matrixd::rotate(angle, osg::Z_AXIS);
}

osg::ref_ptr<osg::Node> block(const osg::Vec3& centre, const osg::Vec3& size, float grey) {
    const osg::ref_ptr<osg::ShapeDrawable> shape =
        new osg::ShapeDrawable(new osg::Box(centre, size.x(), size.y(), size.z()));
    shape->setColor({grey, grey, grey, 1});
    return shape;
}

class Yard {
public:
    explicit Yard(const std::string& data) {
        add(block({0, 0, -0.5F}, {300, 300, 1}, 0.12F), {}, Ground);
        for (int index = 0; index < 12; ++index) {
            const auto height = static_cast<float>(5 + index % 3 * 2);
            add(block({0, 0, height / 2}, {8, 13, height}, 0.3F), onCircle(40, index * osg::PI / 6), Building);
        }
        const osg::ref_ptr<osg::Node> truck = osgcollide::loadModel(data + "/truck.osgt");
        for (osg::ref_ptr<osg::MatrixTransform>& node : _trucks) add(truck, {}, Truck, &node);
        _others.exclude = add(osgcollide::loadModel(data + "/car.osgt"), {}, Truck, &_car);
    }

    /// Moves the vehicles to where they are at that time, and scans. Nothing here allocates after the first call.
    void advanceTo(double time) {
        _car->setMatrix(onCircle(22, 0.3 * time));
        for (std::size_t index = 0; index < _trucks.size(); ++index) {
            const double angle = 2 * osg::PI * static_cast<double>(index) / static_cast<double>(_trucks.size());
            _trucks[index]->setMatrix(onCircle(index % 2 == 0 ? 13 : 30, angle + 0.1 * time + 0.5));
        }
        _world->step(time);
        _lidar.scan(*_world, lidarPose(), {_ranges.size(), _ranges.data(), _objects.data()}, _others);
    }

    /// Calls `visit` with each point of the last scan, in the lidar's frame, and with what it is on.
    template <class Visit>
    void forEachPoint(const Visit& visit) const {
        for (std::size_t ray = 0; ray < _ranges.size(); ++ray) {
            if (_objects[ray]) visit(_lidar.directions()[ray] * _ranges[ray], _world->options(_objects[ray]).attribute);
        }
    }

    osg::Matrixd lidarPose() const { return osg::Matrixd::translate(0, 0, 2) * _car->getMatrix(); }
    osg::Group& root() const { return *_root; }

private:
    osgcollide::ObjectId add(const osg::ref_ptr<osg::Node>& model, const osg::Matrixd& pose, Kind kind,
                             osg::ref_ptr<osg::MatrixTransform>* moving = nullptr) {
        const osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform(pose);
        node->addChild(model);
        _root->addChild(node);
        if (moving) *moving = node;
        osgcollide::ObjectOptions options;
        options.attribute = kind;
        options.isStatic = !moving;
        options.mask = 0; // only the lidar is of interest here, and not what touches what
        return _world->add(*node, options);
    }

    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osgcollide::World> _world = osgcollide::World::create();
    osg::ref_ptr<osg::MatrixTransform> _car;
    std::array<osg::ref_ptr<osg::MatrixTransform>, 8> _trucks;
    osgcollide::QueryFilter _others;

    osgcollide::RangeSensor _lidar = osgcollide::RangeSensor::lidar(32, 1024, -25, 6, /*maxRange=*/100);
    std::vector<double> _ranges = std::vector<double>(_lidar.directions().size());
    std::vector<osgcollide::ObjectId> _objects = std::vector<osgcollide::ObjectId>(_ranges.size());
};

void printScans(Yard& yard) {
    std::puts("time  on ground  on buildings  on trucks  nearest ground  nearest building");
    for (int time = 0; time <= 5; ++time) {
        yard.advanceTo(time);
        std::array<int, 3> counts{};
        std::array<double, 3> nearest{HUGE_VAL, HUGE_VAL, HUGE_VAL};
        yard.forEachPoint([&](const osg::Vec3d& point, std::uint32_t kind) {
            ++counts[kind];
            nearest[kind] = std::min(nearest[kind], point.length());
        });
        std::printf("%4d  %9d  %12d  %9d  %14.3f  %16.3f\n", time, counts[Ground], counts[Building], counts[Truck],
                    nearest[Ground], nearest[Building]);
    }
}

void showScans(Yard& yard) {
    const std::array<osg::Vec4, 3> palette{{{0.2F, 0.6F, 1, 1}, {1, 0.85F, 0.2F, 1}, {0, 1, 0, 1}}};
    const osg::ref_ptr<osg::Vec3Array> points = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec4Array> colours = new osg::Vec4Array;
    const osg::ref_ptr<osg::DrawArrays> dots = new osg::DrawArrays(GL_POINTS);
    const osg::ref_ptr<osg::Geometry> cloud = new osg::Geometry;
    cloud->setDataVariance(osg::Object::DYNAMIC);
    cloud->setUseDisplayList(false);
    cloud->setVertexArray(points);
    cloud->setColorArray(colours, osg::Array::BIND_PER_VERTEX);
    cloud->addPrimitiveSet(dots);
    cloud->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    cloud->getOrCreateStateSet()->setAttribute(new osg::Point(2));
    yard.root().addChild(cloud);

    osgViewer::Viewer viewer;
    viewer.setSceneData(&yard.root());
    viewer.getCamera()->setClearColor({0.02F, 0.02F, 0.05F, 1});
    viewer.setUpViewInWindow(0, 0, 1280, 720);
    viewer.realize();
    if (!viewer.isRealized()) throw osgcollide::Error("no window can be opened; --no-window runs without one");
    while (!viewer.done()) {
        yard.advanceTo(viewer.getFrameStamp()->getSimulationTime());
        const osg::Matrixd pose = yard.lidarPose();
        const osg::Vec3d eye = osg::Vec3d(10, -36, 22) * pose;
        viewer.getCamera()->setViewMatrixAsLookAt(eye, osg::Vec3d(-3, 5, -2) * pose, osg::Z_AXIS);
        points->clear();
        colours->clear();
        yard.forEachPoint([&](const osg::Vec3d& point, std::uint32_t kind) {
            points->push_back(point * pose * 0.99 +
                              eye * 0.01); // a little nearer, so that its surface does not hide it
            colours->push_back(palette[kind]);
        });
        dots->setCount(static_cast<GLsizei>(points->size()));
        points->dirty();
        colours->dirty();
        cloud->dirtyBound();
        viewer.frame();
    }
}

} // namespace

int main(int argc, char** argv) try {
    Yard yard(argc > 1 ? argv[1] : "data");
    if (argc > 2 && std::string(argv[2]) == "--no-window") {
        printScans(yard);
    } else {
        showScans(yard);
    }
} catch (const osgcollide::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
