#pragma once

#include "core/geometry/LocalRay.h"
#include "core/geometry/Rounding.h"

namespace osgcollide::core {

/// The slab test: the parameter at which a ray enters an AABB, grown by its rounding; infinite if it never does.
class RayEntry {
public:
    explicit RayEntry(const LocalRay& ray)
        : _origin(ray.origin()), _inverse(ray.direction().unaryExpr(&inverseOf)), _rounding(marginOf(_origin)) {}

    // A box is grown by a margin for its own coordinates, and by one for those of the ray's origin.
    static double marginOf(const Box& box) { return kRounding * largestMagnitude(farthestCorner(box)); }
    static double marginOf(const Vec3& origin) { return kRounding * largestMagnitude(origin) + kLeastMargin; }
    /// It is capped, so that no product with it is NaN.
    static double inverseOf(double rate) { return std::max(std::min(1 / rate, 1e300), -1e300); }

    double operator()(const Box& box) const {
        const Vec3 margin = Vec3::Constant(marginOf(box) + _rounding);
        const Vec3 low = (box.min() - _origin - margin).cwiseProduct(_inverse);
        const Vec3 high = (box.max() - _origin + margin).cwiseProduct(_inverse);
        const double enters = std::max(low.cwiseMin(high).maxCoeff(), 0.0);
        return enters <= low.cwiseMax(high).minCoeff() ? enters : kInfinity;
    }

private:
    /// Two sums, an inverse and a product take 4 u. The rest is a generous margin for the ray's having been mapped here
    /// by another route than to the triangles.
    static constexpr double kRounding = 4 * kAffineMapRounding;
    /// Keeps a ray that lies in a face of the box at zero from multiplying 0 by the capped inverse.
    static constexpr double kLeastMargin = 1e-150;

    Vec3 _origin;
    Vec3 _inverse;
    double _rounding;
};

} // namespace osgcollide::core
