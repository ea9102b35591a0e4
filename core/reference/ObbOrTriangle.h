#pragma once

// The scalar separating-axis test (SAT) of the reference walks. A gap between two shapes' projections proves them apart
// on any axis at all, so rounding in an axis cannot make the test unsound.

#include "core/geometry/Affine.h"

namespace osgcollide::core::reference {

/// The shape of a node: a triangle, or an oriented bounding box (OBB), which an affine map may have sheared.
struct ObbOrTriangle {
    Vec3 origin; ///< A box's centre, or a triangle's first corner.
    Mat3 edges;  ///< A box's directions, or a triangle's edges in their order.
    Vec3 half;   ///< A box's reach, in multiples of its directions.
    bool isTriangle = false;

    static ObbOrTriangle of(const Triangle& triangle) {
        ObbOrTriangle shape{triangle[0], {}, Vec3::Zero(), true};
        for (int edge = 0; edge < 3; ++edge) shape.edges.col(edge) = edgeOf(triangle, edge);
        return shape;
    }

    ObbOrTriangle mapped(const Affine& map) const { return {map(origin), map.linear * edges, half, isTriangle}; }

    int normalCount() const { return isTriangle ? 1 : 3; }
    Vec3 normal(int index) const { return edges.col(index).cross(edges.col(nextOfThree(index))); }
    Vec3 middle() const { return isTriangle ? origin + (edges.col(0) - edges.col(2)) / 3 : origin; }

    EIGEN_ALWAYS_INLINE Interval projectionOn(const Vec3& axis) const {
        const double base = origin.dot(axis);
        const Vec3 along = edges.transpose() * axis;
        if (isTriangle)
            return {base + std::min({0.0, along[0], -along[2]}), base + std::max({0.0, along[0], -along[2]})};
        const double reach = along.cwiseAbs().dot(half);
        return {base - reach, base + reach};
    }
};

/// Negative where the projections overlap.
EIGEN_ALWAYS_INLINE double gapOn(const Vec3& axis, const ObbOrTriangle& a, const ObbOrTriangle& b) {
    const Interval onA = a.projectionOn(axis);
    const Interval onB = b.projectionOn(axis);
    return std::max(onA.min - onB.max, onB.min - onA.max);
}

/// Whether `test` holds for a normal of either's faces.
template <class Test>
bool anyNormal(const ObbOrTriangle& a, const ObbOrTriangle& b, const Test& test) {
    for (const ObbOrTriangle* shape : {&a, &b}) {
        for (int index = 0; index < shape->normalCount(); ++index) {
            if (test(shape->normal(index))) return true;
        }
    }
    return false;
}

/// Whether it holds for any separating axis: 15 for two boxes, and 13 for a box and a triangle.
template <class Test>
bool anyAxis(const ObbOrTriangle& a, const ObbOrTriangle& b, const Test& test) {
    if (anyNormal(a, b, test)) return true;
    for (int edges = 0; edges < 9; ++edges) {
        if (test(a.edges.col(edges / 3).cross(b.edges.col(edges % 3)))) return true;
    }
    return false;
}

} // namespace osgcollide::core::reference
