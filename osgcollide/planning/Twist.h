#pragma once

#include "core/geometry/Affine.h"

#include <span>

namespace osgcollide::planning {

/// A small rigid move: a shift, and then a turn's axis times its angle times the radius of what turns. Its length is
/// thus about as far as the points of that go.
using Twist = Eigen::Matrix<double, 6, 1>;

inline Twist twistOf(const core::Vec3& shift, const core::Vec3& turn) {
    return (Twist() << shift, turn).finished();
}

/// The twist x must satisfy normal . x >= least.
struct TwistConstraint {
    Twist normal;
    double least;
};

/// The twist nearest to `wanted` that satisfies the constraints, or a compromise if they contradict each other.
Twist projected(const Twist& wanted, std::span<const TwistConstraint> constraints);

/// The unit twist x with the least sum of weight * (normal . x)^2, where the normals that fit badly count for less.
Twist leastHinderedTwist(std::span<const std::pair<Twist, double>> weightedNormals);

} // namespace osgcollide::planning
