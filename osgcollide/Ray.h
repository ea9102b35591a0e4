#pragma once

// Rays and segments against a posed mesh. They are watertight: none slips between triangles that share an edge or a
// corner. Poses are as in PairQueries.h.

#include <osgcollide/Mesh.h>

#include <osg/Matrixd>

#include <limits>
#include <optional>

namespace osgcollide {

struct Ray {
    osg::Vec3d origin;
    osg::Vec3d direction;                                    ///< Of any length but zero.
    double length = std::numeric_limits<double>::infinity(); ///< In world units. Both ends count.
    /// Skips triangles whose corners run clockwise as the ray sees them. A mirrored pose keeps fronts as fronts.
    bool cullBackFaces = false;

    static Ray between(const osg::Vec3d& start, const osg::Vec3d& end) {
        return {start, end - start, (end - start).length()};
    }
};

struct RayHit {
    double distance = 0;
    osg::Vec3d point;
    osg::Vec3d normal; ///< Unit length, on the side that the ray comes from.
    bool frontFace = true;
    std::uint32_t triangle = 0;
};

/// The nearest hit; of equally near ones, the lowest triangle.
OSGCOLLIDE_API std::optional<RayHit> castRay(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray);

/// Whether there is any hit. Quicker than castRay.
OSGCOLLIDE_API bool intersects(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray);

/// One hit for each crossing, nearest first, even where that is on an edge or a corner of several triangles.
OSGCOLLIDE_API std::vector<RayHit> castRayAll(const Mesh& mesh, const osg::Matrixd& pose, const Ray& ray);

/// castRay for each ray, on up to `threads` threads (0 for all cores).
OSGCOLLIDE_API std::vector<std::optional<RayHit>> castRays(const Mesh& mesh, const osg::Matrixd& pose,
                                                           const std::vector<Ray>& rays, unsigned threads = 0);

} // namespace osgcollide
