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

} // namespace osgcollide::graph
