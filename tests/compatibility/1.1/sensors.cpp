// Uses every name that release 1.1 added for range sensors.

#include <osgcollide/osgcollide.h>

#include <iostream>

int main() try {
    using namespace osgcollide;
    const osg::ref_ptr<World> world = World::create();
    const ObjectId wall =
        world->add(Mesh::fromTriangles(std::vector<osg::Vec3f>{{-9, 2, -9}, {9, 2, -9}, {0, 2, 9}}, {0, 1, 2}));

    for (const RangeSensor& sensor : {RangeSensor({{0, 3, 0}, {0, -3, 0}}, 5), RangeSensor::lidar(1, 2, 0, 0, 5)}) {
        std::vector<double> ranges(sensor.directions().size());
        std::vector<ObjectId> objects(ranges.size());
        std::vector<std::uint32_t> triangles(ranges.size());
        ScanBuffers buffers;
        buffers.size = ranges.size();
        buffers.ranges = ranges.data();
        buffers.objects = objects.data();
        buffers.triangles = triangles.data();
        const std::size_t hits = sensor.scan(*world, osg::Matrixd(), buffers, QueryFilter());
        if (hits != 1 || ranges[0] != 2 || objects[0] != wall || ranges[1] <= sensor.maxRange() || objects[1])
            throw std::logic_error("wrong: the scan");
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
