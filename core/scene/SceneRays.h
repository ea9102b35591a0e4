#pragma once

#include "core/kernels/FanWalk.h"
#include "core/scene/SceneQueries.h"

namespace osgcollide::core {

/// A ray's crossing of a triangle of some body.
struct BodyCrossing : RayCrossing {
    BodyId body;
    Feature feature;
    const TriangleMesh* mesh;
    LeafOrderIndex index;
};

/// A ray's nearest crossing in a scene. Of equally near ones, it is that of the lowest body, and then feature.
struct NearestBodyCrossing : NearestCrossing {
    BodyId body = kNoIndex;
    std::uint32_t piece = kNoIndex;
};

/// Of a crossing that was found.
inline Feature featureOf(const Scene& scene, const NearestBodyCrossing& found) {
    const Body& body = *scene[found.body].body;
    return body.feature(found.piece, body.pieces()[found.piece].mesh->idAt(found.index));
}

/// Casts rays among the bodies that a filter lets through, for as long as the scene does not change.
///
/// Rays go through the scene's RayIndex. After a change, bringing that up to date takes a pass over all bodies, so
/// rays go through the broad phase, which is slower but always current, until enough have been cast to repay the pass.
/// The answers are the same either way.
class SceneRays {
public:
    /// `count` is how many rays the caller is about to cast.
    SceneRays(const Scene& scene, const BodyFilter& filter, std::size_t count);

    /// Up to the parameter `limit`.
    NearestBodyCrossing nearest(const RayQuery& ray, double limit) const;

    /// The same for up to kFanSize rays, each up to the parameter that its answer starts with. If they share their
    /// origin and point alike, they are cast together.
    void findNearest(std::span<const RayQuery> rays, std::span<NearestBodyCrossing> answers) const;

    /// Visits the crossings up to the parameter `limit`, which the visitor may lower, in no fixed order.
    Walk visitCrossings(const RayQuery& ray, const double& limit, FunctionRef<Walk(const BodyCrossing&)> visit) const;

private:
    bool isWanted(BodyId id) const { return id != _filter.exclude && (_scene[id].group & _filter.mask) != 0; }
    template <class Visit>
    Walk walkPieces(const RayQuery& ray, const double& limit, const Visit& visit) const;

    const Scene& _scene;
    BodyFilter _filter;
    const RayIndex* _index; ///< Null to use the broad phase.
};

} // namespace osgcollide::core
