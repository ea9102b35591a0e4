#pragma once

#include "core/geometry/LocalRay.h"

namespace osgcollide::core {

/// The parameter at which a ray comes into a box, or within rounding of it; infinite if it never does.
class RayEntry {
public:
    explicit RayEntry(const LocalRay& ray)
        : _origin(ray.origin()), _inverse(ray.direction().cwiseInverse().cwiseMin(1e300).cwiseMax(-1e300)),
          _rounding(0x1p-46 * largestMagnitude(_origin) + 1e-150) {}

    double operator()(const Box& box) const {
        const Vec3 margin = Vec3::Constant(0x1p-46 * largestMagnitude(farthestCorner(box)) + _rounding);
        const Vec3 low = (box.min() - _origin - margin).cwiseProduct(_inverse);
        const Vec3 high = (box.max() - _origin + margin).cwiseProduct(_inverse);
        const double enters = std::max(low.cwiseMin(high).maxCoeff(), 0.0);
        return enters <= low.cwiseMax(high).minCoeff() ? enters : kInfinity;
    }

private:
    Vec3 _origin;
    Vec3 _inverse;
    double _rounding;
};

} // namespace osgcollide::core
