#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace osgcollide::core {

using Vec3 = Eigen::Vector3d;
using Vec3f = Eigen::Vector3f;
using Mat3 = Eigen::Matrix3d;
using Box = Eigen::AlignedBox3d; ///< An axis-aligned bounding box (AABB).

/// A closed set: with no area, it is the segment or point that it covers.
using Triangle = std::array<Vec3, 3>;
using Segment = std::array<Vec3, 2>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr std::uint32_t kNoIndex = std::numeric_limits<std::uint32_t>::max();

/// The points x with normal . x <= offset. The normal may have any length.
struct HalfSpace {
    Vec3 normal;
    double offset;
};

struct Interval {
    double min;
    double max;
};

constexpr int nextOfThree(int index) {
    return index == 2 ? 0 : index + 1;
}

inline Vec3 edgeOf(const Triangle& triangle, int from) {
    return triangle[nextOfThree(from)] - triangle[from];
}

/// Twice the area long, and toward the side from which the corners run anticlockwise.
inline Vec3 areaNormal(const Triangle& triangle) {
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
}

inline Interval project(const Triangle& triangle, const Vec3& axis) {
    const double a = axis.dot(triangle[0]);
    const double b = axis.dot(triangle[1]);
    const double c = axis.dot(triangle[2]);
    return {std::min({a, b, c}), std::max({a, b, c})};
}

inline Triangle shifted(const Triangle& triangle, const Vec3& by) {
    return {triangle[0] + by, triangle[1] + by, triangle[2] + by};
}

inline Box boundsOf(const Triangle& triangle) {
    return {triangle[0].cwiseMin(triangle[1]).cwiseMin(triangle[2]),
            triangle[0].cwiseMax(triangle[1]).cwiseMax(triangle[2])};
}

inline Box grown(const Box& box, double margin) {
    return {box.min() - Vec3::Constant(margin), box.max() + Vec3::Constant(margin)};
}

/// Box::intersects without its branches, for boxes that are not empty.
inline bool overlap(const Box& a, const Box& b) {
    return (a.min() - b.max()).cwiseMax(b.min() - a.max()).maxCoeff() <= 0;
}

/// Box::contains without its branches, for boxes that are not empty.
inline bool boxContains(const Box& outer, const Box& inner) {
    return (outer.min() - inner.min()).cwiseMax(inner.max() - outer.max()).maxCoeff() <= 0;
}

inline double largestMagnitude(const Vec3& vector) {
    return vector.cwiseAbs().maxCoeff();
}

inline Vec3 farthestCorner(const Box& box) {
    return box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs());
}

inline bool lexicallyBefore(const Vec3& a, const Vec3& b) {
    return std::lexicographical_compare(a.data(), a.data() + 3, b.data(), b.data() + 3);
}

/// The same value for every winding and first corner.
inline Triangle withSortedCorners(Triangle triangle) {
    if (lexicallyBefore(triangle[1], triangle[0])) std::swap(triangle[0], triangle[1]);
    if (lexicallyBefore(triangle[2], triangle[1])) std::swap(triangle[1], triangle[2]);
    if (lexicallyBefore(triangle[1], triangle[0])) std::swap(triangle[0], triangle[1]);
    return triangle;
}

} // namespace osgcollide::core
