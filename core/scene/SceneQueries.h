#pragma once

// Precise queries against all the bodies of a scene. Each descends the broad phase, then each body's BVH of pieces,
// and then the pieces' meshes. Of equal answers, that with the lowest id is given, whatever the order of the walk.
// Rays are in SceneRays.h.

#include "core/queries/BodyQueries.h"
#include "core/queries/Impacts.h"
#include "core/queries/MeshQueries.h"
#include "core/scene/Scene.h"

namespace osgcollide::core {

/// Which bodies a query sees: those whose group shares a bit with the mask, less one.
struct BodyFilter {
    std::uint32_t mask = ~0U;
    BodyId exclude = kNoIndex;
};

/// An answer for a pair, with the other body of that pair.
template <class Answer>
struct WithBody {
    BodyId body;
    Answer answer;
};

/// The body that is nearest to `own`, if any is within `limit`. Side A is `own`.
std::optional<WithBody<BodyNearest>> nearestBody(const Scene& scene, BodyId own, double limit,
                                                 const BodyFilter& filter);
/// In rising order.
std::vector<BodyId> bodiesNear(const Scene& scene, BodyId own, double distance, const BodyFilter& filter);
/// What `own` would meet first on its way to the pose `to`, with the others standing still. The poses must be joinable.
std::optional<WithBody<BodyImpact>> firstImpactOf(const Scene& scene, BodyId own, const Affine& to, double tolerance,
                                                  const BodyFilter& filter);

/// Those with a closed part that encloses the point, in rising order.
std::vector<BodyId> bodiesEnclosing(const Scene& scene, const Vec3& point, const BodyFilter& filter);

using BodyFeature = std::pair<BodyId, Feature>;

/// Visits the triangles that touch the volume, in no fixed order.
Walk visitTouching(const Scene& scene, const Volume& volume, const BodyFilter& filter,
                   FunctionRef<Walk(const BodyFeature&)> visit);

} // namespace osgcollide::core
