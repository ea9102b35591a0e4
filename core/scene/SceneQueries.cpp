#include "core/scene/SceneQueries.h"

#include <tuple>

namespace osgcollide::core {
namespace {

auto passing(const Scene& scene, const BodyFilter& filter, BodyId own = kNoIndex) {
    return [&scene, filter, own](BodyId id) {
        return (scene[id].group & filter.mask) != 0 && id != filter.exclude && id != own;
    };
}

/// Visits the other bodies that may be within `limit` of `own`. The visitor may lower `limit`.
void walkNeighbours(const Scene& scene, BodyId own, const BodyFilter& filter, const double& limit,
                    FunctionRef<void(BodyId)> visit) {
    if (!scene[own].present) return;
    const Box& bounds = scene[own].bounds;
    const auto gapTo = [&](const Box& box) { return box.exteriorDistance(bounds); };
    scene.walk(gapTo, limit, passing(scene, filter, own), [&](BodyId other) {
        visit(other);
        return Walk::Continue;
    });
}

} // namespace

std::optional<WithBody<BodyNearest>> nearestBody(const Scene& scene, BodyId own, double limit,
                                                 const BodyFilter& filter) {
    std::optional<WithBody<BodyNearest>> best;
    walkNeighbours(scene, own, filter, limit, [&](BodyId other) {
        BodyWitness witness;
        const std::optional<BodyNearest> found = nearestPoints(bodiesOf(scene[own], scene[other]), limit, witness);
        if (!found || (best && found->distance == limit && best->body < other)) return;
        best = {other, *found};
        limit = found->distance;
    });
    return best;
}

std::vector<BodyId> bodiesNear(const Scene& scene, BodyId own, double distance, const BodyFilter& filter) {
    std::vector<BodyId> found;
    walkNeighbours(scene, own, filter, distance, [&](BodyId other) {
        if (BodyWitness witness; bodiesWithin(bodiesOf(scene[own], scene[other]), distance, witness))
            found.push_back(other);
    });
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<WithBody<BodyImpact>> firstImpactOf(const Scene& scene, BodyId own, const Affine& to, double tolerance,
                                                  const BodyFilter& filter) {
    if (!scene[own].present) return std::nullopt;
    const MovingBody moving(*scene[own].body, scene[own].pose, to);
    const auto wanted = passing(scene, filter, own);
    std::optional<WithBody<BodyImpact>> best;
    scene.forEachInBox(grown(moving.sweptBounds(), tolerance), [&](BodyId other) {
        if (!wanted(other)) return;
        const std::optional<BodyImpact> impact = firstImpact(moving, scene[other].standing(), tolerance);
        if (impact && (!best || std::tie(impact->time, other) < std::tie(best->answer.time, best->body)))
            best = {other, *impact};
    });
    return best;
}

std::vector<BodyId> bodiesEnclosing(const Scene& scene, const Vec3& point, const BodyFilter& filter) {
    const auto wanted = passing(scene, filter);
    std::vector<BodyId> found;
    scene.forEachInBox({point, point}, [&](BodyId id) {
        if (!wanted(id)) return;
        const Affine inBody = relativePose(Affine::shift(point), scene[id].pose);
        if (enclosesPoint(*scene[id].body, inBody.translation)) found.push_back(id);
    });
    std::sort(found.begin(), found.end());
    return found;
}

Walk visitTouching(const Scene& scene, const Volume& volume, const BodyFilter& filter,
                   FunctionRef<Walk(const BodyFeature&)> visit) {
    const auto boundUnder = [&](const Affine& pose) {
        return [&volume, toVolume = relativePose(pose, volume.frame())](const Box& box) {
            return volume.mayTouch(toVolume, box) ? 0 : kInfinity;
        };
    };
    return scene.walk(boundUnder({}), 0.0, passing(scene, filter), [&](BodyId id) {
        const PlacedBody& placed = scene[id];
        return placed.body->tree().walk(boundUnder(placed.pose), 0.0, [&](std::uint32_t piece) {
            const TriangleMesh& mesh = *placed.body->pieces()[piece].mesh;
            return visitTouching(mesh, placed.piecePose(piece), volume, [&](LeafOrderIndex index) {
                return visit({id, placed.body->feature(piece, mesh.idAt(index))});
            });
        });
    });
}

} // namespace osgcollide::core
