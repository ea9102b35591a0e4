#pragma once

// The one place where OSG's and Eigen's types meet. OSG's points are rows and its matrices row-major, so their
// memory already is the column-major matrix for column vectors.

#include "core/geometry/Affine.h"

#include <osg/BoundingBox>
#include <osg/Matrixd>
#include <osg/Vec3d>

namespace osgcollide::graph {

inline core::Vec3 toCore(const osg::Vec3d& v) {
    return {v.x(), v.y(), v.z()};
}

inline osg::Vec3d toOsg(const core::Vec3& v) {
    return {v.x(), v.y(), v.z()};
}

inline std::array<osg::Vec3d, 3> toOsg(const core::Triangle& triangle) {
    return {toOsg(triangle[0]), toOsg(triangle[1]), toOsg(triangle[2])};
}

/// Drops any projective part.
inline core::Affine toCore(const osg::Matrixd& matrix) {
    const Eigen::Map<const Eigen::Matrix4d> columns(matrix.ptr());
    return {columns.topLeftCorner<3, 3>(), columns.topRightCorner<3, 1>()};
}

inline osg::Matrixd toOsg(const core::Affine& pose) {
    osg::Matrixd matrix;
    Eigen::Map<Eigen::Matrix4d> columns(matrix.ptr());
    columns.topLeftCorner<3, 3>() = pose.linear;
    columns.topRightCorner<3, 1>() = pose.translation;
    return matrix;
}

inline osg::BoundingBoxd toOsg(const core::Box& box) {
    return box.isEmpty() ? osg::BoundingBoxd() : osg::BoundingBoxd(toOsg(box.min()), toOsg(box.max()));
}

inline bool isAffine(const osg::Matrixd& matrix) {
    // Inverting or multiplying affine matrices in OSG leaves rounding in the last column: a few times 6e-8, if they
    // have passed through an osg::Matrixf.
    constexpr double kLastColumnRounding = 1e-6;
    return std::abs(matrix(0, 3)) + std::abs(matrix(1, 3)) + std::abs(matrix(2, 3)) + std::abs(matrix(3, 3) - 1) <=
           kLastColumnRounding;
}

/// Whether the matrix is affine, and core::faultOf finds no fault. Ordinary poses are settled by a quicker test.
inline bool isUsablePose(const osg::Matrixd& matrix) {
    const osg::Matrixd& m = matrix;
    const auto row = [&](int index) { return Eigen::Map<const Eigen::Array4d>(m.ptr() + 4 * index); };
    const Eigen::Array4d sums = row(0).abs() + row(1).abs() + row(2).abs();
    const double size = sums[0] + sums[1] + sums[2];
    const double determinant = m(0, 0) * (m(1, 1) * m(2, 2) - m(1, 2) * m(2, 1)) +
                               m(0, 1) * (m(1, 2) * m(2, 0) - m(1, 0) * m(2, 2)) +
                               m(0, 2) * (m(1, 0) * m(2, 1) - m(1, 1) * m(2, 0));
    // No axis is longer than `size`. So the determinant is far above its rounding and above faultOf's 1e-14 of the
    // product of the axes' lengths, and no axis is shorter than determinant / size^2, which is over 1e-26.
    const bool isOrdinary = sums[3] == 0 && m(3, 3) == 1 && size > 1e-20 &&
                            size + row(3).abs().sum() < 0.1 * core::kLargestPoseEntry &&
                            std::abs(determinant) > 1e-6 * size * size * size;
    return isOrdinary || (isAffine(matrix) && core::faultOf(toCore(matrix)) == core::PoseFault::None);
}

} // namespace osgcollide::graph
