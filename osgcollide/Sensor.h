#pragma once

// Range sensors, such as a lidar or a depth camera: a fixed pattern of rays, cast from a pose into a world.

#include <osgcollide/World.h>

#include <cstddef>
#include <limits>
#include <vector>

namespace osgcollide {

/// The caller's memory for one scan. Each array has an entry for each of the sensor's rays, in their order. A null one
/// is not written.
struct ScanBuffers {
    std::size_t size = 0;               ///< How many entries each array has room for.
    double* ranges = nullptr;           ///< In world units; infinite for a miss.
    ObjectId* objects = nullptr;        ///< The null id for a miss.
    std::uint32_t* triangles = nullptr; ///< As SurfaceRef::triangle; zero for a miss.
};

/// Rays that start at the origin of the sensor's own frame. It does not change once it is made.
class OSGCOLLIDE_API RangeSensor {
public:
    /// The directions may have any length but zero. Scans are quickest if neighbours in the list point alike. The range
    /// is in world units.
    explicit RangeSensor(std::vector<osg::Vec3d> directions, double maxRange = std::numeric_limits<double>::infinity());

    /// A spinning lidar, with z up. Its channels are spread evenly from the `lowest` elevation to the `highest`, in
    /// degrees, and each makes a full turn, anticlockwise from +y. Ray channel * columns + column is in that place.
    static RangeSensor lidar(unsigned channels, unsigned columns, double lowest, double highest,
                             double maxRange = std::numeric_limits<double>::infinity());

    /// Of unit length. Under a rigid pose, a hit is at `directions()[index] * range * pose`.
    const std::vector<osg::Vec3d>& directions() const { return _directions; }
    double maxRange() const { return _maxRange; }

    /// Casts every ray, on the world's threads, and returns how many hit. Each answer is exactly that of World::castRay
    /// for the Ray {pose.getTrans(), osg::Matrixd::transform3x3(direction, pose), maxRange()}.
    ///
    /// It allocates nothing, except that the world makes room to index its objects for the first scan, and again when
    /// their number has grown. It counts as a const function of the world. If it throws, it has written nothing.
    std::size_t scan(const World& world, const osg::Matrixd& pose, const ScanBuffers& buffers,
                     const QueryFilter& filter = {}) const;

private:
    std::vector<osg::Vec3d> _directions;
    double _maxRange;
};

} // namespace osgcollide
