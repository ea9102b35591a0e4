#pragma once

#include <algorithm>

namespace osgcollide::core {

// The allowance is at most these shares of the smaller part's diagonal and of its thinnest wall.
inline constexpr double kAllowanceOfDiagonal = 0.005;
inline constexpr double kAllowanceOfWall = 0.25;

/// How far two surfaces may cross and still be merely in contact, before the errors of their floats and facets are
/// added. `tolerance` is its ceiling, and the other two are measures of the smaller part.
constexpr double nominalAllowance(double tolerance, double diagonal, double wall) {
    return std::min({tolerance, kAllowanceOfDiagonal * diagonal, kAllowanceOfWall * wall});
}

} // namespace osgcollide::core
