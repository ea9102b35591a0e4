#pragma once

#include <osgcollide/World.h>

#include <osg/CoordinateSystemNode>

namespace osgcollide {

/// In degrees, for a body with x to its right, y ahead and z up. Heading turns it to the left from +y, pitch raises
/// its nose, and roll lowers its right side.
struct Attitude {
    double heading = 0;
    double pitch = 0;
    double roll = 0;

    OSGCOLLIDE_API osg::Quat rotation() const;
};

/// How a body stands on the ground.
struct Stance {
    osg::Vec3d position;
    Attitude attitude;
    osg::Matrixd pose;  ///< Both together, ready for a MatrixTransform.
    WorldRayHit ground; ///< What it stands on; for a tripod, under the front probe.
};

struct HeightAboveTerrain {
    double height = 0; ///< Negative if the point is under all terrain.
    WorldRayHit ground;
};

/// What each of six segments from a body's origin meets first.
struct Bumps {
    std::optional<WorldRayHit> right, left, front, back, top, bottom;

    bool any() const { return right || left || front || back || top || bottom; }
};

/// The eight isectors of VEGA, on a world or on one mesh. Each gives nothing when it hits nothing.
///
/// The vertical ones find the highest surface that is not above `ceiling`: set that to drive under a bridge.
class OSGCOLLIDE_API Isector {
public:
    static constexpr double kNoCeiling = std::numeric_limits<double>::infinity();

    explicit Isector(const World& world, const QueryFilter& filter = {});
    /// Its hits have a null object.
    explicit Isector(Mesh mesh, const osg::Matrixd& pose = {});

    /// Z: the terrain at (x, y). Its height is the hit's point.z().
    std::optional<WorldRayHit> z(double x, double y, double ceiling = kNoCeiling) const;

    /// HAT: the height above the surface below the point or, failing that, above the nearest one over it.
    std::optional<HeightAboveTerrain> hat(const osg::Vec3d& point) const;

    /// ZPR: flat on the triangle at (x, y).
    std::optional<Stance> zpr(double x, double y, double heading, double ceiling = kNoCeiling) const;

    /// TRIPOD: on the plane through three probes: one `length` / 2 ahead of (x, y), and two as far behind it and
    /// `width` apart. All three must hit.
    std::optional<Stance> tripod(double x, double y, double heading, double width, double length,
                                 double ceiling = kNoCeiling) const;

    /// XYZHPR: as ZPR on a round earth, along the vertical through a geocentric point, and with the surface chosen as
    /// in HAT. The attitude is against the local east, north and up.
    std::optional<Stance> xyzhpr(const osg::Vec3d& point, double heading, const osg::EllipsoidModel& earth) const;

    /// LOS: the first point ahead of an eye. Its range is the hit's distance.
    std::optional<WorldRayHit> los(const osg::Vec3d& eye, const Attitude& attitude,
                                   double range = std::numeric_limits<double>::infinity()) const;

    /// BUMP: half of `width`, `length` and `height` each way along the body's x, y and z, in the body's own units.
    Bumps bump(const osg::Matrixd& pose, double width, double length, double height) const;

    /// VOLUME: the triangles that touch it.
    std::vector<SurfaceRef> volume(const Volume& volume) const;

private:
    OSGCOLLIDE_HIDDEN std::optional<WorldRayHit> cast(const Ray& ray) const;
    OSGCOLLIDE_HIDDEN SurfaceRef surfaceOf(std::uint32_t triangle) const;
    OSGCOLLIDE_HIDDEN std::optional<WorldRayHit> groundAlong(const osg::Vec3d& point, const osg::Vec3d& up,
                                                             double deepest) const;

    osg::ref_ptr<const World> _world;
    QueryFilter _filter;
    Mesh _mesh;
    osg::Matrixd _pose;
};

} // namespace osgcollide
