#include "osgcollide/Sensor.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/RayCast.h"
#include "osgcollide/world/WorldState.h"

#include <atomic>

namespace osgcollide {

RangeSensor::RangeSensor(std::vector<osg::Vec3d> directions, double maxRange)
    : _directions(std::move(directions)), _maxRange(checkedLength(maxRange, "the sensor's range")) {
    for (std::size_t index = 0; index < _directions.size(); ++index) {
        const core::Vec3 direction = toCore(_directions[index]);
        if (!direction.allFinite() || direction.isZero(0))
            throw Error("the sensor's direction " + std::to_string(index) + " is zero or not finite");
        _directions[index] = toOsg(core::Vec3((direction / core::largestMagnitude(direction)).normalized()));
    }
}

RangeSensor RangeSensor::lidar(unsigned channels, unsigned columns, double lowest, double highest, double maxRange) {
    if (channels == 0 || columns == 0) throw Error("a lidar needs at least one channel and one column");
    if (!(-90 <= lowest && lowest <= highest && highest <= 90))
        throw Error("a lidar's elevations must be from -90 to 90 degrees, the lowest first");
    std::vector<osg::Vec3d> directions;
    directions.reserve(std::size_t{channels} * columns);
    for (unsigned channel = 0; channel < channels; ++channel) {
        const double share = channels == 1 ? 0.5 : channel / (channels - 1.0);
        const double elevation = osg::DegreesToRadians(lowest + share * (highest - lowest));
        for (unsigned column = 0; column < columns; ++column) {
            const double heading = 2 * osg::PI * column / columns;
            directions.emplace_back(-std::sin(heading) * std::cos(elevation), std::cos(heading) * std::cos(elevation),
                                    std::sin(elevation));
        }
    }
    return RangeSensor(std::move(directions), maxRange);
}

std::size_t RangeSensor::scan(const World& world, const osg::Matrixd& pose, const ScanBuffers& buffers,
                              const QueryFilter& filter) const {
    checkedPose(pose, "the sensor's pose");
    if (buffers.size < _directions.size()) {
        throw Error("the scan's buffers have room for " + std::to_string(buffers.size) + " rays, and the sensor has " +
                    std::to_string(_directions.size()));
    }
    const Access::WorldState& state = Access::state(world);
    const core::Scene& scene = state.objects.scene();
    const core::SceneRays rays(scene, state.objects.checkedFilter(filter), _directions.size());
    std::atomic<std::size_t> hits = 0;
    const auto rayAt = [&](std::size_t index) {
        return Ray{pose.getTrans(), osg::Matrixd::transform3x3(_directions[index], pose), _maxRange};
    };
    state.workers.forRanges(_directions.size(), kRayGrain, [&](std::size_t begin, std::size_t end) {
        std::size_t count = 0;
        const auto take = [&](std::size_t index, const RayCast& cast, const core::NearestBodyCrossing& found) {
            const bool isHit = found.isFound();
            count += isHit ? 1 : 0;
            if (buffers.ranges) buffers.ranges[index] = isHit ? cast.distanceAt(found.enters) : core::kInfinity;
            if (buffers.objects) buffers.objects[index] = isHit ? state.objects[found.body].id : ObjectId();
            if (buffers.triangles) buffers.triangles[index] = isHit ? raw(featureOf(scene, found).triangle) : 0;
        };
        castInFans(rays, begin, end, rayAt, take);
        hits.fetch_add(count, std::memory_order_relaxed);
    });
    return hits.load(std::memory_order_relaxed);
}

} // namespace osgcollide
