#pragma once

#include <algorithm>

namespace osgcollide::core {

/// How far two surfaces may cross and still be merely in contact, before the errors of their floats and facets are
/// added. `tolerance` is its ceiling, and the others are the smaller part's diagonal and thinnest wall.
constexpr double nominalAllowance(double tolerance, double diagonal, double wall) {
    constexpr double kShareOfDiagonal = 0.005;
    constexpr double kShareOfWall = 0.25;
    return std::min({tolerance, kShareOfDiagonal * diagonal, kShareOfWall * wall});
}

} // namespace osgcollide::core
