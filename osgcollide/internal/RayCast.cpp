#include "osgcollide/internal/RayCast.h"

#include "osgcollide/internal/Access.h"
#include "osgcollide/internal/Checks.h"

#include <atomic>
#include <exception>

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

core::Vec3 RayCast::checkedAndRescaled(const Ray& ray) {
    checkedPoint(ray.origin, "the ray's origin");
    checkedLength(ray.length, "the ray's length");
    const double largest = core::largestMagnitude(checkedPoint(ray.direction, "the ray's direction"));
    if (largest == 0) throw Error("the ray's direction has zero length");
    return toCore(ray.direction).unaryExpr([&](double value) { return std::ldexp(value, -std::ilogb(largest)); });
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

void castInRanges(const core::Workers& workers, const std::vector<Ray>& rays,
                  core::FunctionRef<void(std::size_t, std::size_t)> cast) {
    std::atomic<bool> isRefused = false;
    std::exception_ptr refusal;
    // Interleaved rays run down at the end of each range, so ranges are long where that leaves enough to share out.
    const std::size_t grains = std::clamp<std::size_t>(rays.size() / (8 * kRayGrain * workers.count()), 1, 4);
    workers.forRanges(rays.size(), grains * kRayGrain, [&](std::size_t begin, std::size_t end) {
        try {
            if (!isRefused.load(std::memory_order_relaxed)) cast(begin, end);
        } catch (const Error&) {
            if (!isRefused.exchange(true, std::memory_order_relaxed)) refusal = std::current_exception();
        }
    });
    if (!refusal) return;
    for (std::size_t index = 0; index < rays.size(); ++index) {
        try {
            static_cast<void>(RayCast(rays[index]));
        } catch (const Error& error) {
            throw Error("ray " + std::to_string(index) + ": " + error.what());
        }
    }
    std::rethrow_exception(refusal);
}

} // namespace osgcollide
