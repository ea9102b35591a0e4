#pragma once

// A distance in the world, as the float kernels see it in one tree's unit coordinates.
//
// The offsets of at most that length fill an ellipsoid. It lies within the one whose axes are the tree's own, and whose
// radii are the distance over lengthWeights. A separating-axis test then only has to allow for that ellipsoid's reach
// along its axis. The reach takes at most 6 roundings, and adding it to a projection and comparing at most 8 more, each
// relative to the reach. kMarginRounding covers those, and the slack of UnitMap.h covers the rest of the test as
// before.

#include "core/kernels/UnitMap.h"

namespace osgcollide::core {

inline constexpr double kMarginRounding = 32 * kFloatRounding;

struct UnitMargin {
    std::array<float, 3> radii{};
    std::array<float, 3> weights{1, 1, 1}; ///< The least radius over each one: they make the ellipsoid a ball...
    float squaredRadius = 0;               ///< ...of this size.

    /// The radii of an ellipsoid that holds all offsets x with |toLengths * x| <= distance. Some may be infinite.
    static Vec3 radiiOf(const Mat3& toLengths, double distance) {
        return distance == 0 ? Vec3(Vec3::Zero()) : Vec3(distance * lengthWeights(toLengths).cwiseInverse());
    }

    /// Whether floats can hold the radii and their ratios.
    static bool canHold(const Vec3& radii) { return radii.sum() < kLargestRadius; }

    /// `error` is that of the map that brings the offsets here, for each unit of their length.
    static UnitMargin around(const Vec3& exact, double error) {
        const Vec3 grown = (exact.array() + (error * exact.maxCoeff() + kLeastRadius)) * (1 + kMarginRounding);
        const double least = grown.minCoeff();
        UnitMargin margin;
        for (int axis = 0; axis < 3; ++axis) {
            margin.radii[axis] = static_cast<float>(grown[axis]);
            margin.weights[axis] = static_cast<float>(least / grown[axis]);
        }
        margin.squaredRadius = static_cast<float>(least * least);
        return margin;
    }

private:
    static constexpr double kLargestRadius = 0x1p20;
    static constexpr double kLeastRadius = 0x1p-26; ///< Far below any slack. It keeps squares from underflowing.
};

} // namespace osgcollide::core
