#include "osgcollide/internal/RayCast.h"

#include "osgcollide/internal/Access.h"
#include "osgcollide/internal/Checks.h"

#include <atomic>

namespace osgcollide {
namespace {

bool comesBefore(const FoundCrossing& a, const FoundCrossing& b) {
    return std::tie(a.enters, a.body, a.feature) < std::tie(b.enters, b.body, b.feature);
}

/// Whether `next` is the same passage through the surface as `last`: a neighbour's, or a repeated triangle's.
bool continues(const FoundCrossing& last, const FoundCrossing& next) {
    const double rounding = core::kLongChainRounding * next.enters;
    if (next.body != last.body || next.enters > last.leaves + rounding) return false;
    if (last.onOutline || next.onOutline) return true;
    return next.feature.piece == last.feature.piece && core::withSortedCorners(next.mesh->triangleAt(next.index)) ==
                                                           core::withSortedCorners(last.mesh->triangleAt(last.index));
}

} // namespace

void RayCast::refuseOrRescale(const Ray& ray) {
    checkedPoint(ray.origin, "the ray's origin");
    checkedLength(ray.length, "the ray's length");
    const double largest = core::largestMagnitude(checkedPoint(ray.direction, "the ray's direction"));
    if (largest == 0) throw Error("the ray's direction has zero length");
    _query.direction =
        _query.direction.unaryExpr([&](double value) { return std::ldexp(value, -std::ilogb(largest)); });
    _speed = _query.direction.norm();
}

bool RayCast::any(Source source) const {
    return source(_limit, [](const FoundCrossing& /*found*/) { return core::Walk::Stop; }) == core::Walk::Stop;
}

std::vector<FoundCrossing> RayCast::all(Source source) const {
    std::vector<FoundCrossing> found;
    source(_limit, [&](const FoundCrossing& crossing) {
        found.push_back(crossing);
        return core::Walk::Continue;
    });
    std::sort(found.begin(), found.end(), [](const FoundCrossing& a, const FoundCrossing& b) {
        return a.body != b.body ? a.body < b.body : comesBefore(a, b);
    });
    std::vector<FoundCrossing> crossings;
    for (const FoundCrossing& next : found) {
        if (!crossings.empty() && continues(crossings.back(), next)) {
            crossings.back().leaves = std::max(crossings.back().leaves, next.leaves);
        } else {
            crossings.push_back(next);
        }
    }
    std::sort(crossings.begin(), crossings.end(), comesBefore);
    return crossings;
}

RayHit RayCast::hit(const core::TriangleMesh& mesh, const core::Affine& pose,
                    const core::NearestCrossing& found) const {
    core::Vec3 normal = core::frontNormal(mesh, pose, found.index) * (found.facing < 0 ? -1.0 : 1.0);
    if (normal.isZero()) normal = -_query.direction / _speed;
    return {distanceAt(found.enters), toOsg(core::Vec3(_query.origin + found.enters * _query.direction)), toOsg(normal),
            found.facing >= 0, raw(mesh.idAt(found.index))};
}

void castInRanges(const core::Workers& workers, const std::vector<Ray>& rays,
                  core::FunctionRef<void(std::size_t, std::size_t)> cast) {
    std::atomic<bool> isRefused = false;
    workers.forRanges(rays.size(), kRayGrain, [&](std::size_t begin, std::size_t end) {
        try {
            if (!isRefused.load(std::memory_order_relaxed)) cast(begin, end);
        } catch (const Error&) {
            isRefused.store(true, std::memory_order_relaxed);
        }
    });
    if (!isRefused.load(std::memory_order_relaxed)) return;
    for (std::size_t index = 0; index < rays.size(); ++index) {
        try {
            static_cast<void>(RayCast(rays[index]));
        } catch (const Error& error) {
            throw Error("ray " + std::to_string(index) + ": " + error.what());
        }
    }
}

} // namespace osgcollide
