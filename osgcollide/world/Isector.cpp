#include "osgcollide/Isector.h"

#include "osgcollide/internal/Checks.h"

namespace osgcollide {
namespace {

const osg::Vec3d kUp(0, 0, 1);

osg::Quat turnedBy(double degrees, const osg::Vec3d& axis) {
    return {osg::DegreesToRadians(degrees), axis};
}

/// The attitude that keeps the heading and stands on a plane with this normal.
Attitude attitudeOn(osg::Vec3d normal, double heading) {
    normal = turnedBy(-heading, kUp) * (normal.z() < 0 ? -normal : normal);
    return {heading, osg::RadiansToDegrees(std::atan2(-normal.y(), normal.z())),
            osg::RadiansToDegrees(std::atan2(normal.x(), std::hypot(normal.y(), normal.z())))};
}

Stance stanceAt(const osg::Vec3d& position, const Attitude& attitude, const WorldRayHit& ground,
                const osg::Matrixd& localToWorld = {}) {
    return {position, attitude,
            osg::Matrixd::rotate(attitude.rotation()) * localToWorld * osg::Matrixd::translate(position), ground};
}

double checkedSpan(double span, std::string_view what) {
    if (checkedSize(span, what) == 0) throw Error(std::string(what) + " is zero");
    return span;
}

} // namespace

osg::Quat Attitude::rotation() const {
    return turnedBy(roll, {0, 1, 0}) * turnedBy(pitch, {1, 0, 0}) * turnedBy(heading, kUp);
}

Isector::Isector(const World& world, const QueryFilter& filter) : _world(&world), _filter(filter) {}

Isector::Isector(Mesh mesh, const osg::Matrixd& pose) : _mesh(std::move(mesh)), _pose(pose) {
    checkedPose(pose, "the pose");
}

SurfaceRef Isector::surfaceOf(std::uint32_t triangle) const {
    const TriangleSource source = _mesh.source(triangle);
    return {{}, 0, source.part, source.drawable, triangle, 0};
}

std::optional<WorldRayHit> Isector::cast(const Ray& ray) const {
    if (_world) return _world->castRay(ray, _filter);
    const std::optional<RayHit> hit = castRay(_mesh, _pose, ray);
    return hit ? std::optional(WorldRayHit{*hit, surfaceOf(hit->triangle)}) : std::nullopt;
}

std::optional<WorldRayHit> Isector::z(double x, double y, double ceiling) const {
    // A ray needs an origin. With no ceiling, one is found above the last surface over height zero.
    if (ceiling == kNoCeiling) {
        const Ray upward{{x, y, 0}, kUp};
        const auto top = [](const auto& hits) { return hits.empty() ? 1 : 2 * hits.back().distance + 1; };
        ceiling = _world ? top(_world->castRayAll(upward, _filter)) : top(castRayAll(_mesh, _pose, upward));
    }
    return cast({{x, y, ceiling}, -kUp});
}

std::optional<WorldRayHit> Isector::groundAlong(const osg::Vec3d& point, const osg::Vec3d& up, double deepest) const {
    const std::optional<WorldRayHit> below = cast({point, -up, deepest});
    return below ? below : cast({point, up});
}

std::optional<HeightAboveTerrain> Isector::hat(const osg::Vec3d& point) const {
    const std::optional<WorldRayHit> ground = groundAlong(point, kUp, std::numeric_limits<double>::infinity());
    return ground ? std::optional(HeightAboveTerrain{point.z() - ground->point.z(), *ground}) : std::nullopt;
}

std::optional<Stance> Isector::zpr(double x, double y, double heading, double ceiling) const {
    checkedFinite(heading, "the heading");
    const std::optional<WorldRayHit> ground = z(x, y, ceiling);
    return ground ? std::optional(stanceAt(ground->point, attitudeOn(ground->normal, heading), *ground)) : std::nullopt;
}

std::optional<Stance> Isector::tripod(double x, double y, double heading, double width, double length,
                                      double ceiling) const {
    const osg::Quat turn = turnedBy(checkedFinite(heading, "the heading"), kUp);
    const osg::Vec3d right = turn * osg::Vec3d(checkedSpan(width, "the tripod's width") / 2, 0, 0);
    const osg::Vec3d ahead = turn * osg::Vec3d(0, checkedSpan(length, "the tripod's length") / 2, 0);
    const auto probe = [&](const osg::Vec3d& offset) { return z(x + offset.x(), y + offset.y(), ceiling); };
    const std::optional<WorldRayHit> front = probe(ahead);
    const std::optional<WorldRayHit> rearLeft = probe(-ahead - right);
    const std::optional<WorldRayHit> rearRight = probe(right - ahead);
    if (!front || !rearLeft || !rearRight) return std::nullopt;
    const osg::Vec3d normal = (rearRight->point - rearLeft->point) ^ (front->point - rearLeft->point);
    const double height = (2 * front->point.z() + rearLeft->point.z() + rearRight->point.z()) / 4;
    return stanceAt({x, y, height}, attitudeOn(normal, heading), *front);
}

std::optional<Stance> Isector::xyzhpr(const osg::Vec3d& point, double heading, const osg::EllipsoidModel& earth) const {
    checkedFinite(heading, "the heading");
    checkedPoint(point, "the point");
    osg::Matrixd localToWorld;
    earth.computeLocalToWorldTransformFromXYZ(point.x(), point.y(), point.z(), localToWorld);
    localToWorld.setTrans(0, 0, 0);
    const osg::Vec3d up = kUp * localToWorld;
    // Straight down ends at the earth's centre: beyond it is the terrain of the antipodes.
    const std::optional<WorldRayHit> ground = groundAlong(point, up, point.length());
    if (!ground) return std::nullopt;
    return stanceAt(ground->point, attitudeOn(osg::Matrixd::transform3x3(localToWorld, ground->normal), heading),
                    *ground, localToWorld);
}

std::optional<WorldRayHit> Isector::los(const osg::Vec3d& eye, const Attitude& attitude, double range) const {
    checkedPoint({attitude.heading, attitude.pitch, attitude.roll}, "the attitude");
    return cast({eye, attitude.rotation() * osg::Vec3d(0, 1, 0), range});
}

Bumps Isector::bump(const osg::Matrixd& pose, double width, double length, double height) const {
    checkedPose(pose, "the body's pose");
    const osg::Vec3d size(checkedSize(width, "the width"), checkedSize(length, "the length"),
                          checkedSize(height, "the height"));
    const auto along = [&](int axis, double sign) {
        const osg::Vec3d direction(pose(axis, 0), pose(axis, 1), pose(axis, 2));
        return cast({pose.getTrans(), direction * sign, direction.length() * size[axis] / 2});
    };
    return {along(0, 1), along(0, -1), along(1, 1), along(1, -1), along(2, 1), along(2, -1)};
}

std::vector<SurfaceRef> Isector::volume(const Volume& volume) const {
    if (_world) return _world->intersectingTriangles(volume, _filter);
    std::vector<SurfaceRef> found;
    for (const std::uint32_t triangle : intersectingTriangles(_mesh, _pose, volume))
        found.push_back(surfaceOf(triangle));
    return found;
}

} // namespace osgcollide
