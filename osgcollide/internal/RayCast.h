#pragma once

#include "core/geometry/Rounding.h"
#include "core/scene/SceneQueries.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/Ray.h"

namespace osgcollide {

/// The crossings of a lone mesh have body 0.
using FoundCrossing = core::BodyCrossing;

inline bool comesBefore(const FoundCrossing& a, const FoundCrossing& b) {
    return std::tie(a.enters, a.body, a.feature) < std::tie(b.enters, b.body, b.feature);
}

/// A checked ray, and the ways of collecting its crossings from any source of them.
class RayCast {
public:
    using Visitor = core::FunctionRef<core::Walk(const FoundCrossing&)>;
    /// Visits the crossings up to the parameter `limit`, which the visitor may lower.
    using Source = core::FunctionRef<core::Walk(const double& limit, Visitor visit)>;

    /// The direction is never normalised, which would round it and so turn the ray.
    explicit RayCast(const Ray& ray)
        : _query{graph::toCore(ray.origin), graph::toCore(ray.direction), ray.cullBackFaces}, _length(ray.length),
          _speed(ray.direction.length()) {
        if (!(_speed > 1 / kFastest && _speed < kFastest && ray.origin.length2() < kFarthestSquared && _length >= 0))
            refuseOrRescale(ray);
        _limit = _length / _speed * (1 + core::kShortChainRounding);
    }

    const core::RayQuery& query() const { return _query; }

    bool any(Source source) const;
    std::vector<FoundCrossing> all(Source source) const;

    template <class AnySource>
    std::optional<FoundCrossing> nearest(const AnySource& source) const {
        std::optional<FoundCrossing> best;
        double limit = _limit;
        source(limit, [&](const FoundCrossing& found) {
            if (!best || comesBefore(found, *best)) best = found;
            limit = best->enters;
            return core::Walk::Continue;
        });
        return best;
    }

    /// `pose` is that of the crossing's mesh.
    RayHit hit(const FoundCrossing& found, const core::Affine& pose) const;

private:
    /// A direction that is longer than this, or shorter than its inverse, is rescaled, so that no product overflows.
    static constexpr double kFastest = 1e20;
    /// The square of the largest coordinate that checkedPoint accepts.
    static constexpr double kFarthestSquared = 1e200;

    void refuseOrRescale(const Ray& ray);

    core::RayQuery _query;
    double _length;
    double _speed; ///< Length for each unit of the parameter.
    double _limit = 0;
};

/// Checks all the rays first, so that an error names the ray and comes from the caller's thread.
void checkRays(const std::vector<Ray>& rays);

/// How many rays are worth a thread.
inline constexpr std::size_t kRayGrain = 256;

} // namespace osgcollide
