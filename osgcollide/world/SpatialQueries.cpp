// Points, rays and volumes against all objects.

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/RayCast.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

/// Rays among a world's objects, for a caller that is about to cast `count` of them.
class WorldRays {
public:
    WorldRays(const ObjectTable& objects, const QueryFilter& filter, std::size_t count)
        : _objects(objects), _rays(objects.scene(), objects.checkedFilter(filter), count) {}

    const core::SceneRays& rays() const { return _rays; }

    /// As a RayCast::Source.
    auto crossingsOf(const RayCast& cast) const {
        return [this, &cast](const double& limit, RayCast::Visitor visit) {
            return _rays.visitCrossings(cast.query(), limit, visit);
        };
    }

    std::optional<WorldRayHit> nearestHit(const RayCast& cast) const {
        const core::NearestBodyCrossing found = _rays.nearest(cast.query(), cast.limit());
        if (!found.isFound()) return std::nullopt;
        return hit(cast, found);
    }

    WorldRayHit hit(const RayCast& cast, const core::NearestBodyCrossing& found) const {
        const core::PlacedBody& placed = _objects.scene()[found.body];
        return {cast.hit(*placed.body->pieces()[found.piece].mesh, placed.piecePose(found.piece), found),
                _objects[found.body].surface(featureOf(_objects.scene(), found))};
    }

private:
    const ObjectTable& _objects;
    core::SceneRays _rays;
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
    return WorldRays(_state->objects, filter, 1).nearestHit(cast);
}

bool World::intersects(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    return cast.any(WorldRays(_state->objects, filter, 1).crossingsOf(cast));
}

std::vector<WorldRayHit> World::castRayAll(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    const WorldRays among(_state->objects, filter, 1);
    std::vector<WorldRayHit> hits;
    for (const FoundCrossing& found : cast.all(among.crossingsOf(cast)))
        hits.push_back(among.hit(cast, {{found.enters, found.index, found.facing}, found.body, found.feature.piece}));
    return hits;
}

std::vector<std::optional<WorldRayHit>> World::castRays(const std::vector<Ray>& rays, const QueryFilter& filter) const {
    const WorldRays among(_state->objects, filter, rays.size());
    std::vector<std::optional<WorldRayHit>> hits(rays.size());
    castInRanges(_state->workers, rays, [&](std::size_t begin, std::size_t end) {
        castInFans(
            among.rays(), begin, end, [&](std::size_t index) -> const Ray& { return rays[index]; },
            [&](std::size_t index, const RayCast& cast, const core::NearestBodyCrossing& found) {
                if (found.isFound()) hits[index] = among.hit(cast, found);
            });
    });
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
