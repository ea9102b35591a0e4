#pragma once

#include "core/geometry/Affine.h"

namespace osgcollide::core {

/// Undoes the linear part of a pose. Every ray is mapped through one of these, so that it comes out as the same
/// doubles whether the inverse was kept or has just been worked out.
class InverseTurn {
public:
    InverseTurn() = default;
    explicit InverseTurn(const Affine& pose) : _isIdentity(pose.isShift()) {
        if (!_isIdentity) _linear = pose.linear.inverse();
    }

    EIGEN_ALWAYS_INLINE Vec3 operator()(const Vec3& v) const {
        if (_isIdentity) return v;
        return _linear.col(0) * v[0] + _linear.col(1) * v[1] + _linear.col(2) * v[2];
    }

private:
    bool _isIdentity = true;
    Mat3 _linear = Mat3::Identity();
};

} // namespace osgcollide::core
