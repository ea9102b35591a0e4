#include "core/scene/SceneRays.h"

#include "core/geometry/RayEntry.h"
#include "core/queries/Dispatch.h"

#include <bit>
#include <utility>

namespace osgcollide::core {
namespace {

/// A ray through the broad phase loses about as much time as it takes to refresh the index for so many bodies.
constexpr std::size_t kBodiesPerRay = 16;

// Rays are taken from their body's position, which keeps its pieces precise far from the origin. A piece's VertexFrame
// is then that of the body's turn times the piece's own pose. Most pieces are turned only as their body is, and share
// its inverse.

bool turnsWithBody(const Body& body, const Piece& piece) {
    return body.isPlain() || piece.local.isShift();
}

/// What the VertexFrame of such a piece makes of an origin.
Vec3 inVerticesOfPiece(const PlacedBody& placed, const InverseTurn& inverse, const Piece& piece, const Vec3& origin) {
    return inverse(origin -
                   (placed.pose.direction(piece.mesh->origin()) + placed.pose.direction(piece.local.translation)));
}

/// Visits the pieces of one body that the ray may meet, each with the ray in its vertex coordinates.
template <class Visit>
Walk walkPiecesOf(const PlacedBody& placed, const InverseTurn& inverse, const RayQuery& ray, const double& limit,
                  const Visit& visit) {
    const Body& body = *placed.body;
    const Vec3 origin = ray.origin - placed.pose.translation;
    const Vec3 direction = inverse(ray.direction);
    const auto enter = [&](std::uint32_t index) {
        const Piece& piece = body.pieces()[index];
        if (turnsWithBody(body, piece))
            return visit(index, LocalRay(inVerticesOfPiece(placed, inverse, piece, origin), direction));
        const VertexFrame frame(*piece.mesh, placed.pose.withoutTranslation() * piece.local);
        return visit(index, frame({origin, ray.direction}));
    };
    if (body.pieces().size() == 1) return enter(0);
    return wide::walkRay(body.rayTree(), inverse(origin), direction, limit, enter);
}

/// Takes the crossing if it comes before `best`, beyond whose parameter it must not be.
void offerCrossing(const Scene& scene, const NearestBodyCrossing& found, NearestBodyCrossing& best) {
    if (found.enters < best.enters || !best.isFound() ||
        std::pair(found.body, featureOf(scene, found)) < std::pair(best.body, featureOf(scene, best)))
        best = found;
}

void searchPiece(const Scene& scene, BodyId id, std::uint32_t piece, const LocalRay& ray, bool cullBackFaces,
                 NearestBodyCrossing& best) {
    RaySearch search(ray, cullBackFaces, best.enters);
    findNearestCrossing(*scene[id].body->pieces()[piece].mesh, search);
    if (search.nearest.isFound()) offerCrossing(scene, {search.nearest, id, piece}, best);
}

/// Whether there are enough rays, from one origin and close enough together, to gain from a fan.
bool formFan(std::span<const RayQuery> rays) {
    constexpr std::size_t kFewestRays = 4;
    constexpr double kWidestSpread = 0.5;
    if (rays.size() < kFewestRays) return false;
    const RayQuery& middle = rays[rays.size() / 2];
    const double widest = kWidestSpread * kWidestSpread * middle.direction.squaredNorm();
    return std::all_of(rays.begin(), rays.end(), [&](const RayQuery& ray) {
        return ray.origin == middle.origin && ray.cullBackFaces == middle.cullBackFaces &&
               (ray.direction - middle.direction).squaredNorm() <= widest;
    });
}

/// The nearest crossings of one fan's rays, body by body.
class FanSearch {
public:
    FanSearch(const Scene& scene, std::span<const RayQuery> rays, std::span<NearestBodyCrossing> answers)
        : _scene(scene), _answers(answers) {
        _fan.origin = rays[0].origin;
        _fan.cullBackFaces = rays[0].cullBackFaces;
        for (std::uint32_t ray = 0; ray < kFanSize; ++ray) {
            const std::size_t source = std::min<std::size_t>(ray, rays.size() - 1);
            _fan.setDirection(ray, rays[source].direction);
            _limits[ray] = answers[source].enters;
        }
    }

    const RayFan& fan() const { return _fan; }
    const FanValues& limits() const { return _limits; }

    void searchBody(BodyId id, const InverseTurn& inverse, FanMask rays) {
        const PlacedBody& placed = _scene[id];
        const Body& body = *placed.body;
        const Vec3 origin = _fan.origin - placed.pose.translation;
        const RayFan inBody = turned(inverse, origin);
        const auto enter = [&](std::uint32_t index, FanMask entering) {
            const Piece& piece = body.pieces()[index];
            if (turnsWithBody(body, piece)) {
                const Vec3 start = inVerticesOfPiece(placed, inverse, piece, origin);
                return searchMesh(id, index, {start, inBody.directions, inBody.cullBackFaces}, entering);
            }
            const Affine pose = placed.pose.withoutTranslation() * piece.local;
            searchMesh(id, index, turned(InverseTurn(pose), origin - pose(piece.mesh->origin())), entering);
        };
        if (body.pieces().size() == 1) return enter(0, rays);
        wide::walkFan(body.rayTree(), inBody, rays, _limits, enter);
    }

private:
    RayFan turned(const InverseTurn& inverse, const Vec3& origin) const {
        RayFan fan;
        fan.origin = inverse(origin);
        fan.cullBackFaces = _fan.cullBackFaces;
        for (std::uint32_t ray = 0; ray < kFanSize; ++ray) fan.setDirection(ray, inverse(_fan.direction(ray)));
        return fan;
    }

    void searchMesh(BodyId id, std::uint32_t piece, const RayFan& fan, FanMask rays) {
        const TriangleMesh& mesh = *_scene[id].body->pieces()[piece].mesh;
        if (!hasReferenceTree(mesh) && wide::suitsFan(mesh, fan.origin)) {
            const auto offer = [&](std::uint32_t ray, LeafOrderIndex index, const RayCrossing& crossing) {
                offerCrossing(_scene, {{crossing.enters, index, crossing.facing}, id, piece}, _answers[ray]);
                _limits[ray] = crossing.enters;
            };
            return wide::walkFan(mesh, fan, rays, _limits, offer);
        }
        for (; rays != 0; rays &= rays - 1) {
            const auto ray = static_cast<std::uint32_t>(std::countr_zero(rays));
            searchPiece(_scene, id, piece, {fan.origin, fan.direction(ray)}, fan.cullBackFaces, _answers[ray]);
            _limits[ray] = _answers[ray].enters;
        }
    }

    const Scene& _scene;
    std::span<NearestBodyCrossing> _answers;
    RayFan _fan;
    FanValues _limits; ///< The answers' parameters, side by side.
};

} // namespace

SceneRays::SceneRays(const Scene& scene, const BodyFilter& filter, std::size_t count)
    : _scene(scene), _filter(filter), _index(scene.rayIndexAfter(count * kBodiesPerRay)) {}

template <class Visit>
Walk SceneRays::walkPieces(const RayQuery& ray, const double& limit, const Visit& visit) const {
    const auto enter = [&](BodyId id, const InverseTurn& inverse) {
        return walkPiecesOf(_scene[id], inverse, ray, limit,
                            [&](std::uint32_t piece, const LocalRay& local) { return visit(id, piece, local); });
    };
    if (_index) {
        return wide::walkRay(_index->tree(), ray.origin, ray.direction, limit, [&](BodyId id) {
            return isWanted(id) ? enter(id, _index->inverseOf(id)) : Walk::Continue;
        });
    }
    return _scene.walk(
        RayEntry({ray.origin, ray.direction}), limit, [&](BodyId id) { return isWanted(id); },
        [&](BodyId id) { return enter(id, InverseTurn(_scene[id].pose)); });
}

NearestBodyCrossing SceneRays::nearest(const RayQuery& ray, double limit) const {
    NearestBodyCrossing best{{limit}};
    walkPieces(ray, best.enters, [&](BodyId id, std::uint32_t piece, const LocalRay& local) {
        searchPiece(_scene, id, piece, local, ray.cullBackFaces, best);
        return Walk::Continue;
    });
    return best;
}

void SceneRays::findNearest(std::span<const RayQuery> rays, std::span<NearestBodyCrossing> answers) const {
    OSGCOLLIDE_ASSERT(rays.size() <= kFanSize && answers.size() == rays.size());
    if (!_index || !formFan(rays)) {
        for (std::size_t ray = 0; ray < rays.size(); ++ray) answers[ray] = nearest(rays[ray], answers[ray].enters);
        return;
    }
    FanSearch search(_scene, rays, answers);
    const FanMask all = (1U << rays.size()) - 1;
    wide::walkFan(_index->tree(), search.fan(), all, search.limits(), [&](BodyId id, FanMask entering) {
        if (isWanted(id)) search.searchBody(id, _index->inverseOf(id), entering);
    });
}

Walk SceneRays::visitCrossings(const RayQuery& ray, const double& limit,
                               FunctionRef<Walk(const BodyCrossing&)> visit) const {
    return walkPieces(ray, limit, [&](BodyId id, std::uint32_t piece, const LocalRay& local) {
        const Body& body = *_scene[id].body;
        const TriangleMesh& mesh = *body.pieces()[piece].mesh;
        const auto report = [&](LeafOrderIndex index, const RayCrossing& crossing) {
            return visit({crossing, id, body.feature(piece, mesh.idAt(index)), &mesh, index});
        };
        return visitRayCrossings(mesh, local, ray.cullBackFaces, limit, report);
    });
}

} // namespace osgcollide::core
