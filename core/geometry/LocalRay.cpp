#include "core/geometry/LocalRay.h"

#include "core/geometry/Rounding.h"

namespace osgcollide::core {
namespace {

/// The area is a sum of six products, none above reachX * reachY. Near zero, only their own rounding counts, which is
/// 6 u of that. The rest is margin.
constexpr double kAreaRounding = 16 * kDoubleRounding;

} // namespace

std::optional<RayCrossing> LocalRay::crossWithin(const Triangle& seen, const Vec3& weights) const {
    const double area = weights.sum();
    const double reachX = std::max({std::abs(seen[0].x()), std::abs(seen[1].x()), std::abs(seen[2].x())});
    const double reachY = std::max({std::abs(seen[0].y()), std::abs(seen[1].y()), std::abs(seen[2].y())});
    const double noise = kAreaRounding * reachX * reachY;
    if (std::abs(area) <= noise) return crossEdgeOn(seen);

    const double depth = (weights[0] * seen[0].z() + weights[1] * seen[1].z() + weights[2] * seen[2].z()) / area;
    const double depthNoise =
        kShortChainRounding * std::max({std::abs(seen[0].z()), std::abs(seen[1].z()), std::abs(seen[2].z())});
    const double parameter = std::abs(depth) <= depthNoise ? 0 : depth / _direction[_z];
    if (parameter < 0) return std::nullopt;
    return RayCrossing{parameter, parameter, area > 0 ? 1 : -1, weights.cwiseAbs().minCoeff() <= noise};
}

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
