#include "core/geometry/LocalRay.h"

namespace osgcollide::core {

/// The triangle is seen as a segment on a line through the ray: the ray meets it where its edges pass by.
std::optional<RayCrossing> LocalRay::crossEdgeOn(const Triangle& seen) const {
    const Vec3 reach = farthestCorner(boundsOf(seen));
    const int along = reach.x() >= reach.y() ? 0 : 1;
    Interval met{kInfinity, -kInfinity};
    for (int i = 0; i < 3; ++i) {
        const double from = seen[i][along];
        const double to = seen[nextOfThree(i)][along];
        if (from != 0 && !(from < 0 && to > 0) && !(from > 0 && to < 0)) continue;
        const double depth = seen[i].z() + (from == 0 ? 0 : from / (from - to) * edgeOf(seen, i).z());
        met = {std::min(met.min, depth / _direction[_z]), std::max(met.max, depth / _direction[_z])};
    }
    if (met.max < 0) return std::nullopt;
    return RayCrossing{std::max(met.min, 0.0), met.max, 0, true};
}

} // namespace osgcollide::core
