#pragma once

#include "core/contact/ContactShape.h"

#include <optional>

namespace osgcollide::core {

/// Where a point is against a sheet.
struct SignedDistance {
    double distance = kInfinity;
    Vec3 foot = Vec3::Zero(); ///< The sheet's nearest point...
    std::uint32_t face = 0;   ///< ...which is on this.
    std::optional<Side> side; ///< None beyond the border of an open sheet.

    /// The distance, if the point is on that side, and else zero.
    double depthOn(Side sunk) const { return side == sunk ? distance : 0; }
};

/// The point is in the shape's coordinates.
SignedDistance signedDistance(const ContactShape& shape, std::uint32_t sheet, const Vec3& point);

double distanceToTriangle(const Triangle& triangle, const Vec3& point);

} // namespace osgcollide::core
