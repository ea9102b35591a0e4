// Points, rays and volumes against all objects: through the octree, each object's tree of pieces, and their meshes.

#include "core/geometry/RayEntry.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/RayCast.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

using State = Access::WorldState;

struct WorldCrossings {
    const State& state;
    const QueryFilter& filter;
    const RayCast& cast;

    core::Walk operator()(const double& limit, RayCast::Visitor visit) const {
        const core::RayQuery& ray = cast.query();
        return state.walkObjects(filter, core::RayEntry({ray.origin, ray.direction}), limit, [&](const Object& object) {
            // Starting from the object's position keeps its pieces precise far from the origin.
            const core::RayQuery near{ray.origin - object.pose.translation, ray.direction, ray.cullBackFaces};
            const core::Affine turn = object.pose.withoutTranslation();
            return object.body->tree().walk(core::RayEntry(near.before(turn)), limit, [&](std::uint32_t index) {
                const core::Piece& piece = object.body->pieces()[index];
                return core::visitRayCrossings(*piece.mesh, turn * piece.local, near, limit,
                                               [&](core::LeafOrderIndex triangle, const core::RayCrossing& crossing) {
                                                   return visit(
                                                       {crossing, object.id.index,
                                                        object.body->feature(index, piece.mesh->idAt(triangle)),
                                                        piece.mesh.get(), triangle});
                                               });
            });
        });
    }

    WorldRayHit hit(const FoundCrossing& found) const {
        const Object& object = state.objects[found.object];
        return {cast.hit(found, object.piecePose(found.feature.piece)), object.surface(found.feature)};
    }
};

using ObjectFeature = std::pair<std::uint32_t, core::Feature>;

core::Walk visitInVolume(const State& state, const Volume& given, const QueryFilter& filter,
                         core::FunctionRef<core::Walk(const ObjectFeature&)> visit) {
    const core::Volume volume = checkedVolume(given);
    const auto boundUnder = [&](const core::Affine& pose) {
        return [&volume, toVolume = core::relativePose(pose, volume.frame())](const core::Box& box) {
            return volume.mayTouch(toVolume, box) ? 0 : core::kInfinity;
        };
    };
    return state.walkObjects(filter, boundUnder({}), 0.0, [&](const Object& object) {
        return object.body->tree().walk(boundUnder(object.pose), 0.0, [&](std::uint32_t piece) {
            const core::TriangleMesh& mesh = *object.body->pieces()[piece].mesh;
            return core::visitTouching(mesh, object.piecePose(piece), volume, [&](core::LeafOrderIndex index) {
                return visit({object.id.index, object.body->feature(piece, mesh.idAt(index))});
            });
        });
    });
}

} // namespace

std::vector<ObjectId> World::objectsContaining(const osg::Vec3d& point, const QueryFilter& filter) const {
    const core::Affine at = core::Affine::shift(checkedPoint(point, "the point"));
    std::vector<ObjectId> found;
    _state->walkObjects(
        filter, [&](const core::Box& box) { return box.contains(at.translation) ? 0 : core::kInfinity; }, 0.0,
        [&](const Object& object) {
            const core::Affine inObject = core::relativePose(at, object.pose);
            const auto enclosesIt = [&](const core::Piece& solid) {
                return core::encloses(*solid.mesh,
                                      core::relativePose(inObject, solid.local).translation - solid.mesh->origin());
            };
            if (std::any_of(object.body->solids().begin(), object.body->solids().end(), enclosesIt))
                found.push_back(object.id);
            return core::Walk::Continue;
        });
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<WorldRayHit> World::castRay(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    const WorldCrossings crossings{*_state, filter, cast};
    const std::optional<FoundCrossing> found = cast.nearest(crossings);
    return found ? std::optional(crossings.hit(*found)) : std::nullopt;
}

bool World::intersects(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    return cast.any(WorldCrossings{*_state, filter, cast});
}

std::vector<WorldRayHit> World::castRayAll(const Ray& ray, const QueryFilter& filter) const {
    const RayCast cast(ray);
    const WorldCrossings crossings{*_state, filter, cast};
    std::vector<WorldRayHit> hits;
    for (const FoundCrossing& found : cast.all(crossings)) hits.push_back(crossings.hit(found));
    return hits;
}

std::vector<std::optional<WorldRayHit>> World::castRays(const std::vector<Ray>& rays, const QueryFilter& filter) const {
    checkRays(rays);
    std::vector<std::optional<WorldRayHit>> hits(rays.size());
    _state->workers.forEach(rays.size(), kRayGrain,
                            [&](std::size_t index) { hits[index] = castRay(rays[index], filter); });
    return hits;
}

bool World::intersects(const Volume& volume, const QueryFilter& filter) const {
    return visitInVolume(*_state, volume, filter, [](const ObjectFeature& /*found*/) { return core::Walk::Stop; }) ==
           core::Walk::Stop;
}

std::optional<SurfaceRef> World::firstTriangle(const Volume& volume, const QueryFilter& filter) const {
    std::optional<ObjectFeature> lowest;
    visitInVolume(*_state, volume, filter, [&](const ObjectFeature& found) {
        lowest = std::min(lowest.value_or(found), found);
        return core::Walk::Continue;
    });
    return lowest ? std::optional(_state->objects[lowest->first].surface(lowest->second)) : std::nullopt;
}

std::vector<SurfaceRef> World::intersectingTriangles(const Volume& volume, const QueryFilter& filter) const {
    std::vector<ObjectFeature> found;
    visitInVolume(*_state, volume, filter, [&](const ObjectFeature& next) {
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
