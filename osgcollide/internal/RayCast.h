#pragma once

#include "core/geometry/Rounding.h"
#include "core/scene/SceneRays.h"
#include "core/support/Workers.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/Ray.h"

namespace osgcollide {

/// The crossings of a lone mesh have body 0.
using FoundCrossing = core::BodyCrossing;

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
        const double squared = ray.direction.length2();
        if (!(squared > 1 / kFastestSquared && squared < kFastestSquared && ray.origin.length2() < kFarthestSquared &&
              _length >= 0)) {
            _query.direction = checkedAndRescaled(ray);
            _speed = _query.direction.norm();
        }
        if (_length < core::kInfinity) _limit = _length / _speed * (1 + core::kShortChainRounding);
    }

    const core::RayQuery& query() const { return _query; }
    /// The greatest parameter that counts.
    double limit() const { return _limit; }
    double distanceAt(double parameter) const { return std::min(parameter * _speed, _length); }

    bool any(Source source) const;
    std::vector<FoundCrossing> all(Source source) const;

    /// `pose` is that of the mesh.
    RayHit hit(const core::TriangleMesh& mesh, const core::Affine& pose, const core::NearestCrossing& found) const {
        const core::TriangleId id = mesh.idAt(found.index); // first, since it is seldom in the cache
        core::Vec3 normal = core::frontNormal(mesh, pose, found.index) * (found.facing < 0 ? -1.0 : 1.0);
        if (normal.isZero()) normal = -_query.direction / _speed;
        return {distanceAt(found.enters), graph::toOsg(core::Vec3(_query.origin + found.enters * _query.direction)),
                graph::toOsg(normal), found.facing >= 0, raw(id)};
    }

private:
    /// A direction whose squared length is above this, or below its inverse, is rescaled, so that no product overflows.
    static constexpr double kFastestSquared = 1e40;
    /// The square of the largest coordinate that checkedPoint accepts.
    static constexpr double kFarthestSquared = 1e200;

    /// The direction. It is static, so that a RayCast can stay in registers.
    static core::Vec3 checkedAndRescaled(const Ray& ray);

    core::RayQuery _query;
    double _length;
    double _speed; ///< Length for each unit of the parameter.
    double _limit = core::kInfinity;
};

/// Casts `rayAt(index)` for the indices from `begin` to `end`, and calls `take` with each index, its RayCast and its
/// nearest crossing.
template <class RayAt, class Take>
void castInFans(const core::SceneRays& rays, std::size_t begin, std::size_t end, const RayAt& rayAt, const Take& take) {
    std::array<std::optional<RayCast>, core::kFanSize> casts;
    std::array<core::RayQuery, core::kFanSize> queries;
    std::array<core::NearestBodyCrossing, core::kFanSize> answers;
    for (std::size_t first = begin; first < end; first += core::kFanSize) {
        const std::size_t count = std::min<std::size_t>(core::kFanSize, end - first);
        for (std::size_t ray = 0; ray < count; ++ray) {
            const RayCast& cast = casts[ray].emplace(rayAt(first + ray));
            queries[ray] = cast.query();
            answers[ray] = {{cast.limit()}};
        }
        rays.findNearest(std::span(queries).first(count), std::span(answers).first(count));
        for (std::size_t ray = 0; ray < count; ++ray) take(first + ray, *casts[ray], answers[ray]);
    }
}

/// Calls `cast` for ranges of the rays, on the workers. If it throws an Error for a bad ray, the caller
/// gets one that names the first such ray.
void castInRanges(const core::Workers& workers, const std::vector<Ray>& rays,
                  core::FunctionRef<void(std::size_t begin, std::size_t end)> cast);

/// How many rays are worth a thread.
inline constexpr std::size_t kRayGrain = 512;

} // namespace osgcollide
