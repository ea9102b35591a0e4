#include "core/geometry/Volume.h"

#include "core/geometry/Polygon.h"
#include "core/geometry/Rounding.h"
#include "core/geometry/TriangleDistance.h"
#include "core/geometry/TriangleIntersection.h"

namespace osgcollide::core {
namespace {

Interval projectionOf(const Box& box, const Vec3& axis) {
    const Vec3 low = axis.cwiseProduct(box.min());
    const Vec3 high = axis.cwiseProduct(box.max());
    return {low.cwiseMin(high).sum(), low.cwiseMax(high).sum()};
}

/// The separating-axis test (SAT) on 13 axes.
bool boxTouches(const Box& box, const Triangle& triangle) {
    const auto separates = [&](const Vec3& axis) {
        const Interval ofBox = projectionOf(box, axis);
        const Interval ofTriangle = project(triangle, axis);
        return ofBox.min > ofTriangle.max || ofTriangle.min > ofBox.max;
    };
    if (!box.intersects(boundsOf(triangle)) || separates(areaNormal(triangle))) return false;
    for (int edge = 0; edge < 3; ++edge) {
        for (int axis = 0; axis < 3; ++axis) {
            if (separates(edgeOf(triangle, edge).cross(Vec3::Unit(axis)))) return false;
        }
    }
    return true;
}

} // namespace

Volume Volume::capsule(const Vec3& start, const Vec3& end, double radius) {
    Volume volume;
    volume._frame = Affine::shift(start);
    const Vec3 length = end - start;
    volume._shape = Capsule{length, radius};
    const Vec3 along = length.squaredNorm() > 0 ? length.normalized() : Vec3::UnitX();
    const Vec3 across = along.unitOrthogonal();
    const double rounding = kAffineMapRounding * (length.norm() + radius);
    for (const Vec3& axis : {along, across, along.cross(across)}) {
        volume._halfSpaces.push_back({axis, std::max(axis.dot(length), 0.0) + radius + rounding});
        volume._halfSpaces.push_back({-axis, radius + rounding});
    }
    return volume;
}

Volume Volume::box(const Affine& pose, const Box& box) {
    Volume volume;
    volume._frame = pose;
    volume._shape = box;
    for (int axis = 0; axis < 3; ++axis) {
        volume._halfSpaces.push_back({Vec3::Unit(axis), box.max()[axis]});
        volume._halfSpaces.push_back({-Vec3::Unit(axis), -box.min()[axis]});
    }
    return volume;
}

Volume Volume::intersection(std::vector<HalfSpace> halfSpaces) {
    Volume volume;
    volume._halfSpaces = std::move(halfSpaces);
    return volume;
}

void Volume::enclose(const Affine& toFrame, std::vector<HalfSpace>& halfSpaces) const {
    halfSpaces.clear();
    for (const auto& [normal, offset] : _halfSpaces) {
        const double rounding =
            kAffineMapRounding * (std::abs(offset) + normal.cwiseAbs().dot(toFrame.translation.cwiseAbs()));
        halfSpaces.push_back(
            {toFrame.linear.transpose() * normal, offset - normal.dot(toFrame.translation) + rounding});
    }
}

bool Volume::mayTouch(const Affine& toFrame, const Box& box) const {
    const Box inFrame = toFrame(box);
    return std::none_of(_halfSpaces.begin(), _halfSpaces.end(),
                        [&](const HalfSpace& half) { return projectionOf(inFrame, half.normal).min > half.offset; });
}

bool Volume::touches(const Triangle& triangle) const {
    if (const Box* box = std::get_if<Box>(&_shape)) return boxTouches(*box, triangle);
    if (const Capsule* capsule = std::get_if<Capsule>(&_shape)) {
        const double squared = capsule->radius * capsule->radius;
        if (std::min({triangle[0].squaredNorm(), triangle[1].squaredNorm(), triangle[2].squaredNorm()}) <= squared)
            return true;
        if (Box(Vec3::Zero().eval()).extend(capsule->end).squaredExteriorDistance(boundsOf(triangle)) >
            squared * (1 + kLengthRounding))
            return false;
        const Triangle axis{Vec3::Zero(), capsule->end, capsule->end};
        return closestPointsApart(axis, triangle).squaredDistance() <= squared || trianglesMeet(triangle, axis);
    }
    thread_local std::vector<Vec3> inside;
    thread_local std::vector<Vec3> scratch;
    inside.assign(triangle.begin(), triangle.end());
    for (const HalfSpace& half : _halfSpaces) clipPolygon(inside, half, scratch);
    return !inside.empty();
}

} // namespace osgcollide::core
