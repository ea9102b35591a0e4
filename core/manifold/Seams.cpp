#include "core/manifold/Seams.h"

#include "core/geometry/TriangleDistance.h"
#include "core/kernels/TreeWalk.h"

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
    const auto isNear = [&](const Box& box) { return box.exteriorDistance(touch.point) <= reach ? 0 : kInfinity; };
    const auto isScenery = [&](BodyId id) {
        return scene[id].isStatic && (scene[id].group & filter.mask) != 0 && id != filter.exclude;
    };
    return scene.walk(isNear, 0.0, isScenery, [&](BodyId id) {
        const PlacedBody& placed = scene[id];
        return placed.body->tree().walk(
            [&](const Box& box) { return isNear(placed.pose(box)); }, 0.0,
            [&](std::uint32_t piece) {
                const TriangleMesh& mesh = *placed.body->pieces()[piece].mesh;
                const Affine toWorld = mesh.vertexPose(placed.piecePose(piece));
                const Vec3 own = relativePose(Affine::shift(touch.point), toWorld).translation;
                return wide::walkNearPoint(mesh, own, lengthWeights(toWorld.linear), reach, [&](LeafOrderIndex index) {
                    const Triangle cover = toWorld(mesh.triangleAt(index));
                    const bool hidden =
                        (closestPoint(cover, touch.point) - touch.point).norm() <= reach && hides(cover, touch, reach);
                    return hidden ? Walk::Stop : Walk::Continue;
                });
            });
    }) == Walk::Stop;
}

} // namespace osgcollide::core
