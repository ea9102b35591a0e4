#pragma once

#include "core/body/Body.h"
#include "core/queries/MeshQueries.h"
#include "osgcollide/Ray.h"

namespace osgcollide {

struct FoundCrossing : core::RayCrossing {
    std::uint32_t object;
    core::Feature feature;
    const core::TriangleMesh* mesh;
    std::uint32_t place;
};

/// A checked ray, and the ways of collecting its crossings from any source of them.
class RayCast {
public:
    using Visitor = core::FunctionRef<core::Walk(const FoundCrossing&)>;
    /// Visits the crossings up to the parameter `limit`, which the visitor may lower.
    using Source = core::FunctionRef<core::Walk(const double& limit, Visitor visit)>;

    explicit RayCast(const Ray& ray);

    const core::RayQuery& query() const { return _query; }

    bool any(Source source) const;
    std::optional<FoundCrossing> nearest(Source source) const;
    std::vector<FoundCrossing> all(Source source) const;

    /// `pose` is that of the crossing's mesh.
    RayHit hit(const FoundCrossing& found, const core::Affine& pose) const;

private:
    core::RayQuery _query;
    double _length;
    double _speed; ///< Length for each unit of the parameter.
    double _limit;
};

/// Checks all the rays first, so that an error names the ray and comes from the caller's thread.
void checkRays(const std::vector<Ray>& rays);

/// How many rays are worth a thread.
inline constexpr std::size_t kRayGrain = 256;

} // namespace osgcollide
