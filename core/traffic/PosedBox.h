#pragma once

#include "core/geometry/Affine.h"
#include "core/geometry/Rounding.h"

namespace osgcollide::core {

/// A body's bounds under its pose: an oriented box (OBB), which may be sheared. The normals of two such boxes' faces
/// are all the separating axes that upright vehicles need, and give a bound for any others.
struct PosedBox {
    Vec3 centre;
    Mat3 halves;     ///< Each column leads from the centre to a face.
    Mat3 normals;    ///< Of those faces, with unit length.
    double rounding; ///< Of any length that is worked out from it.

    PosedBox(const Box& box, const Affine& pose)
        : centre(pose(Vec3(box.center()))), halves(pose.linear * (0.5 * box.sizes()).asDiagonal()),
          rounding(kAffineMapRounding * (largestMagnitude(centre) + largestMagnitude(pose.translation)) +
                   kLongChainRounding * halves.norm()) {
        for (int axis = 0; axis < 3; ++axis) {
            const int next = nextOfThree(axis);
            normals.col(axis) = pose.linear.col(next).cross(pose.linear.col(nextOfThree(next))).normalized();
        }
    }

    double reachAlong(const Vec3& axis) const { return (halves.transpose() * axis).cwiseAbs().sum() + rounding; }
};

/// Calls `test` with each axis, how far `b`'s centre is from `a`'s along it, and how far it may be if they overlap.
/// Stops and returns false as soon as `test` does.
template <class Test>
bool onAllAxes(const PosedBox& a, const PosedBox& b, const Test& test) {
    const Vec3 between = b.centre - a.centre;
    for (const int column : {1, 0, 2}) {
        for (const PosedBox* box : {&a, &b}) {
            const Vec3 axis = box->normals.col(column);
            if (!test(axis, axis.dot(between), a.reachAlong(axis) + b.reachAlong(axis))) return false;
        }
    }
    return true;
}

/// False only if all that is in the one box is farther than that from all that is in the other.
inline bool mayBeWithin(const PosedBox& a, const PosedBox& b, double distance) {
    return onAllAxes(
        a, b, [&](const Vec3& /*axis*/, double offset, double reach) { return std::abs(offset) <= reach + distance; });
}

} // namespace osgcollide::core
