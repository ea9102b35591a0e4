// Points, rays and volumes against all objects.

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/RayCast.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

/// A world's crossings of one ray, as a RayCast::Source.
class WorldCrossings {
public:
    WorldCrossings(const ObjectTable& objects, const QueryFilter& filter, const RayCast& cast)
        : _objects(objects), _filter(objects.checkedFilter(filter)), _cast(cast) {}

    core::Walk operator()(const double& limit, RayCast::Visitor visit) const {
        return core::visitRayCrossings(_objects.scene(), _cast.query(), limit, _filter, visit);
    }

    WorldRayHit hit(const FoundCrossing& found) const {
        return {_cast.hit(found, _objects.scene()[found.body].piecePose(found.feature.piece)),
                _objects[found.body].surface(found.feature)};
    }

private:
    const ObjectTable& _objects;
    core::BodyFilter _filter;
    const RayCast& _cast;
};

core::Walk visitInVolume(const ObjectTable& objects, const Volume& volume, const QueryFilter& filter,
                         core::FunctionRef<core::Walk(const core::BodyFeature&)> visit) {
    return core::visitTouching(objects.scene(), checkedVolume(volume), objects.checkedFilter(filter), visit);
}

} // namespace

std::vector<ObjectId> World::objectsContaining(const osg::Vec3d& point, const QueryFilter& filter) const {
    const ObjectTable& objects = _state->objects;
    return objects.idsOf(
        core::bodiesEnclosing(objects.scene(), checkedPoint(point, "the point"), objects.checkedFilter(filter)));
}

std::optional<WorldRayHit> World::castRay(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    const WorldCrossings crossings(_state->objects, filter, cast);
    const std::optional<FoundCrossing> found = cast.nearest(crossings);
    return found ? std::optional(crossings.hit(*found)) : std::nullopt;
}

bool World::intersects(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    return cast.any(WorldCrossings(_state->objects, filter, cast));
}

std::vector<WorldRayHit> World::castRayAll(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    const WorldCrossings crossings(_state->objects, filter, cast);
    std::vector<WorldRayHit> hits;
    for (const FoundCrossing& found : cast.all(crossings)) hits.push_back(crossings.hit(found));
    return hits;
}

std::vector<std::optional<WorldRayHit>> World::castRays(const std::vector<Ray>& rays, const QueryFilter& filter) const {
    checkRays(rays);
    _state->objects.checkedFilter(filter); // so that an error comes from the caller's thread
    std::vector<std::optional<WorldRayHit>> hits(rays.size());
    _state->workers.forEach(rays.size(), kRayGrain,
                            [&](std::size_t index) { hits[index] = castRay(rays[index], filter); });
    return hits;
}

bool World::intersects(const Volume& volume, const QueryFilter& filter) const {
    return visitInVolume(_state->objects, volume, filter,
                         [](const core::BodyFeature& /*found*/) { return core::Walk::Stop; }) == core::Walk::Stop;
}

std::optional<SurfaceRef> World::firstTriangle(const Volume& volume, const QueryFilter& filter) const {
    std::optional<core::BodyFeature> lowest;
    visitInVolume(_state->objects, volume, filter, [&](const core::BodyFeature& found) {
        lowest = std::min(lowest.value_or(found), found);
        return core::Walk::Continue;
    });
    return lowest ? std::optional(_state->objects[lowest->first].surface(lowest->second)) : std::nullopt;
}

std::vector<SurfaceRef> World::intersectingTriangles(const Volume& volume, const QueryFilter& filter) const {
    std::vector<core::BodyFeature> found;
    visitInVolume(_state->objects, volume, filter, [&](const core::BodyFeature& next) {
        found.push_back(next);
        return core::Walk::Continue;
    });
    std::sort(found.begin(), found.end());
    std::vector<SurfaceRef> triangles;
    triangles.reserve(found.size());
    for (const auto& [object, feature] : found) triangles.push_back(_state->objects[object].surface(feature));
    return triangles;
}

} // namespace osgcollide
