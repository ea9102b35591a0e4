#pragma once

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

/// x -> linear * x + translation. Products are spelt out term by term, and the build forbids fused
/// multiply-add, so a pose moves a vertex to the same double on every processor.
struct Affine {
    Mat3 linear = Mat3::Identity();
    Vec3 translation = Vec3::Zero();

    static Affine shift(const Vec3& by) { return {Mat3::Identity(), by}; }

    EIGEN_ALWAYS_INLINE Vec3 direction(const Vec3& v) const {
        return linear.col(0) * v[0] + linear.col(1) * v[1] + linear.col(2) * v[2];
    }
    EIGEN_ALWAYS_INLINE Vec3 operator()(const Vec3& point) const { return direction(point) + translation; }
    Triangle operator()(const Triangle& t) const { return {(*this)(t[0]), (*this)(t[1]), (*this)(t[2])}; }

    /// An AABB that contains the image of `box`, rounding included.
    Box operator()(const Box& box) const;

    /// `inner` first, then this.
    Affine operator*(const Affine& inner) const {
        Affine product;
        for (int column = 0; column < 3; ++column) product.linear.col(column) = direction(inner.linear.col(column));
        product.translation = (*this)(inner.translation);
        return product;
    }
    bool operator==(const Affine& other) const { return translation == other.translation && linear == other.linear; }

    bool isShift() const {
        const Mat3& m = linear;
        return m(0, 0) == 1 && m(1, 1) == 1 && m(2, 2) == 1 && m(0, 1) == 0 && m(0, 2) == 0 && m(1, 0) == 0 &&
               m(1, 2) == 0 && m(2, 0) == 0 && m(2, 1) == 0;
    }
    Affine withoutTranslation() const { return {linear, Vec3::Zero()}; }
    Affine shifted(const Vec3& by) const { return {linear, translation + by}; }
    Affine inverse() const;
};

/// Maps `from`'s local coordinates to `to`'s. Equal poses give the exact identity, and the distance of
/// both from the origin costs no precision.
Affine relativePose(const Affine& from, const Affine& to);

/// The greatest distance between where the two maps send a point of the box.
double farthestMove(const Affine& from, const Affine& to, const Box& box);

/// An arbitrary but fixed order, for choices that must not depend on the order of arguments.
bool lexicallyBefore(const Affine& a, const Affine& b);

enum class PoseFault { None, NotFinite, TooLarge, Singular };

/// Entries beyond this could overflow the products that queries form.
inline constexpr double kLargestPoseEntry = 1e30;

PoseFault faultOf(const Affine& pose);

/// Factors w such that |linear * x| >= |w * x| (element-wise) for every x. Tight unless there is shear.
Vec3 lengthWeights(const Mat3& linear);

} // namespace osgcollide::core
