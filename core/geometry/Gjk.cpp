// The iteration of Gilbert, Johnson and Keerthi. It keeps a triangle of the set's points, which may be degenerate, and
// that triangle's point nearest to the origin. The set's lowest point along that direction replaces whichever corner
// brings the triangle nearest. The distance falls with every step, and the lowest point bounds it from below.

#include "core/geometry/Gjk.h"

#include "core/geometry/TriangleDistance.h"

namespace osgcollide::core {

std::optional<Vec3> nearestToOrigin(const Vec3& start, FunctionRef<Vec3(const Vec3&)> lowest) {
    constexpr int kMostSteps = 64;
    constexpr double kSettled = 1 - 1e-6; // of the lower bound against the distance

    Triangle simplex{start, start, start};
    Vec3 nearest = start;
    for (int step = 1;; ++step) {
        const Vec3 support = lowest(nearest);
        const double height = support.dot(nearest);
        Triangle best = simplex;
        Vec3 next = nearest;
        for (int corner = 0; corner < 3 && height < kSettled * nearest.squaredNorm(); ++corner) {
            Triangle candidate = simplex;
            candidate[corner] = support;
            const Vec3 point = closestPoint(candidate, Vec3::Zero());
            if (point.squaredNorm() >= next.squaredNorm()) continue;
            best = candidate;
            next = point;
        }
        if (next == nearest || step == kMostSteps) return height > 0 ? std::optional(nearest) : std::nullopt;
        simplex = best;
        nearest = next;
    }
}

} // namespace osgcollide::core
