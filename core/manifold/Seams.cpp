#include "core/manifold/Seams.h"

namespace osgcollide::core {
namespace {

/// Whether the body stands on the plane through `point`, and goes no deeper than `depth` below it.
bool isBarelySunk(const SceneryTouch& touch, const Vec3& point, const Vec3& up, double depth) {
    if (up.dot(touch.poseOfBody(Vec3(touch.body.bounds().center())) - point) <= 0) return false;
    const Volume below = Volume::intersection({{up, up.dot(point) - depth}});
    return std::ranges::none_of(touch.body.pieces(), [&](const Piece& piece) {
        return visitTouching(*piece.mesh, touch.poseOfBody * piece.local, below,
                             [](LeafOrderIndex /*index*/) { return Walk::Stop; }) == Walk::Stop;
    });
}

bool hides(const Triangle& cover, const SceneryTouch& touch, double reach) {
    const double flush = reach / 16;
    Vec3 up = areaNormal(cover).normalized();
    if (up.isZero() || std::abs(up.dot(touch.normal)) > 0.999 ||
        project(cover, touch.normal).max <= touch.normal.dot(touch.point) + flush)
        return false;

    const Interval own = project(shifted(touch.triangle, -cover[0]), up);
    if (own.max > flush && own.min < -flush) return false;
    if (own.max <= flush && own.min >= -flush) return true;
    if (own.max > flush) up = -up;
    return up.dot(touch.pointOnBody - cover[0]) > 0 || isBarelySunk(touch, cover[0], up, reach);
}

} // namespace

bool isAtSeam(const Scene& scene, const BodyFilter& filter, const SceneryTouch& touch, double reach) {
    const Volume around = Volume::capsule(touch.point, touch.point, reach);
    return visitTouching(scene, around, filter, [&](const BodyFeature& found) {
               const PlacedBody& placed = scene[found.first];
               if (!placed.isStatic) return Walk::Continue;
               const TriangleMesh& mesh = *placed.body->pieces()[found.second.piece].mesh;
               const Affine toWorld = mesh.vertexPose(placed.piecePose(found.second.piece));
               const bool hidden = hides(toWorld(mesh.triangleAt(mesh.indexOf(found.second.triangle))), touch, reach);
               return hidden ? Walk::Stop : Walk::Continue;
           }) == Walk::Stop;
}

} // namespace osgcollide::core
