#pragma once

#include "core/geometry/Affine.h"
#include "core/geometry/Rounding.h"

namespace osgcollide::core {

/// An AABB in the form that is quickest to map and to compare. The fourth lane is zero.
struct CentredBox {
    using Lanes = Eigen::Array4d;

    Lanes centre = Lanes::Zero();
    Lanes half = Lanes::Zero();

    static Lanes lanesOf(const Vec3& vector) { return {vector.x(), vector.y(), vector.z(), 0}; }

    static CentredBox around(const Box& box) {
        // The centre, the half extent and the sum below each round once, by at most u times the farthest corner.
        constexpr double kCentringRounding = 4 * kDoubleRounding;
        return {lanesOf(box.center()), lanesOf(0.5 * box.sizes() + kCentringRounding * farthestCorner(box))};
    }
};

/// Maps the boxes that lie within known bounds to boxes that contain their images, rounding included.
class BoxMap {
public:
    BoxMap(const Affine& map, const Box& bounds, double margin = 0)
        : _translation(CentredBox::lanesOf(map.translation)),
          _margin(CentredBox::lanesOf(
              kRounding * (map.linear.cwiseAbs() * farthestCorner(bounds) + map.translation.cwiseAbs()) +
              Vec3::Constant(margin))) {
        for (int axis = 0; axis < 3; ++axis) {
            _columns[axis] = CentredBox::lanesOf(map.linear.col(axis));
            _magnitudes[axis] = _columns[axis].abs();
        }
    }

    EIGEN_ALWAYS_INLINE CentredBox operator()(const CentredBox& box) const {
        const auto& [centre, half] = box;
        return {_columns[0] * centre[0] + _columns[1] * centre[1] + (_columns[2] * centre[2] + _translation),
                _magnitudes[0] * half[0] + _magnitudes[1] * half[1] + (_magnitudes[2] * half[2] + _margin)};
    }

private:
    /// The map of the box, and as much again for the comparison that follows.
    static constexpr double kRounding = 2 * kAffineMapRounding;

    std::array<CentredBox::Lanes, 3> _columns;
    std::array<CentredBox::Lanes, 3> _magnitudes;
    CentredBox::Lanes _translation;
    CentredBox::Lanes _margin;
};

/// Along each axis; negative where the boxes overlap.
EIGEN_ALWAYS_INLINE CentredBox::Lanes gapsBetween(const CentredBox& a, const CentredBox& b) {
    return (a.centre - b.centre).abs() - (a.half + b.half);
}

} // namespace osgcollide::core
