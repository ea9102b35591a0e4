#pragma once

// Solid convex volumes against a posed mesh. A triangle counts if any point of it is in the volume or on its surface.
// Poses are as in PairQueries.h.

#include <osgcollide/Mesh.h>

#include <osg/Matrixd>
#include <osg/Plane>

#include <optional>
#include <variant>

namespace osgcollide {

struct Sphere {
    osg::Vec3d centre;
    double radius = 0;
};

/// The points within `radius` of a segment.
struct Capsule {
    osg::Vec3d start;
    osg::Vec3d end;
    double radius = 0;
};

struct AlignedBox {
    osg::Vec3d min;
    osg::Vec3d max;
};

/// The box from -halfSize to +halfSize, placed by `pose`.
struct OrientedBox {
    osg::Matrixd pose;
    osg::Vec3d halfSize;
};

/// The points on the positive side of every plane, as in osg::Polytope. It need not be bounded.
struct PlaneSet {
    std::vector<osg::Plane> planes;
};

/// In world space.
using Volume = std::variant<Sphere, Capsule, AlignedBox, OrientedBox, PlaneSet>;

OSGCOLLIDE_API bool intersects(const Mesh& mesh, const osg::Matrixd& pose, const Volume& volume);

/// The lowest triangle that touches the volume.
OSGCOLLIDE_API std::optional<std::uint32_t> firstTriangle(const Mesh& mesh, const osg::Matrixd& pose,
                                                          const Volume& volume);

/// In rising order.
OSGCOLLIDE_API std::vector<std::uint32_t> intersectingTriangles(const Mesh& mesh, const osg::Matrixd& pose,
                                                                const Volume& volume);

} // namespace osgcollide
