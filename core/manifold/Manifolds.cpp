#include "core/manifold/Manifolds.h"

#include "core/body/CanonicalOrder.h"
#include "core/manifold/ContactNormals.h"
#include "core/queries/Contacts.h"

#include <bit>
#include <stdexcept>

namespace osgcollide::core {
namespace {

constexpr double kReusedShareOfMargin = 1.0 / 64;
/// The triangles of a face have their closest points within 37 degrees of its normal.
constexpr double kMemberCosine = 0.8;

double diagonalOf(const Body& body, const Affine& pose) {
    return (pose.linear * body.bounds().sizes().asDiagonal()).norm();
}

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29U;
}

/// Corners are told by their positions, so that all triangles that share one give it the same name.
std::uint64_t hashOfFeature(const Body& body, std::uint32_t piece, LeafOrderIndex index, std::uint8_t feature) {
    const TriangleMesh& mesh = *body.pieces()[piece].mesh;
    const auto ofCorner = [&](int corner) {
        std::uint64_t hash = piece + 1;
        for (const float number : mesh.vertices()[mesh.faceAt(index)[corner]])
            hash = mixed(hash, std::bit_cast<std::uint32_t>(number + 0.0F));
        return hash;
    };
    if (feature < SupportPoint::kCornerOrEdge) return ofCorner(feature);
    if (feature == SupportPoint::kFace) return mixed(piece + 1, raw(mesh.idAt(index)));
    const int from = feature - SupportPoint::kCornerOrEdge;
    return ofCorner(from) + ofCorner(nextOfThree(from));
}

/// A corner keeps its id while it slides from one triangle to the next.
std::uint64_t idOf(const BodyPair& pair, const SupportPoint& point) {
    const NearTriangles& source = *point.source;
    const bool cornerOfA = point.features[0] < SupportPoint::kCornerOrEdge;
    const bool cornerOfB = point.features[1] < SupportPoint::kCornerOrEdge;
    const std::uint64_t ofA = hashOfFeature(pair.a(), source.pieces.a, source.indices[0], point.features[0]);
    const std::uint64_t ofB = hashOfFeature(pair.b(), source.pieces.b, source.indices[1], point.features[1]);
    return mixed(mixed(1, cornerOfB ? 0 : ofA), cornerOfA ? 0 : ofB);
}

BodyPair withBShrunk(const BodyPair& pair, double share) {
    return pair.withBMappedBy({Mat3::Identity() * (1 - share), pair.b().bounds().center() * share});
}

/// The move that the general search for a parting move finds for the wanted parts.
std::optional<Vec3> partingMove(const BodyPair& pair, PartsFilter wanted, double gap) {
    std::array<std::vector<bool>, 2> counts{std::vector<bool>(pair.a().pieces().size()),
                                            std::vector<bool>(pair.b().pieces().size())};
    for (std::uint32_t a = 0; a < counts[0].size(); ++a) {
        for (std::uint32_t b = 0; b < counts[1].size(); ++b) {
            if (wanted(pair.parts({a, b}))) counts[0][a] = counts[1][b] = true;
        }
    }
    std::array<std::vector<Piece>, 2> pieces;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t piece = 0; piece < counts[side].size(); ++piece) {
            if (counts[side][piece]) pieces[side].push_back((side == 0 ? pair.a() : pair.b()).pieces()[piece]);
        }
    }
    const std::array bodies{Body(std::move(pieces[0])), Body(std::move(pieces[1]))};
    const BodyPair counted = pair.withBodies(bodies[0], bodies[1]);
    if (const std::optional<BodyContact> contact = boundedContact(counted))
        return contact->normal * (contact->depth + gap);
    BodyWitness witness;
    const std::optional<BodyNearest> nearest = nearestPoints(counted, gap, witness);
    if (!nearest) return std::nullopt;
    return (nearest->points.onB - nearest->points.onA).normalized() * gap;
}

/// The lists of a search, which each thread keeps for the next.
struct Workspace {
    std::vector<NearTriangles> near;
    std::vector<const NearTriangles*> sorted;
    std::vector<const NearTriangles*> normals;
    std::vector<std::uint32_t> faceOf; ///< As `sorted`.
    SupportPoints points;

    void sort() {
        sorted.clear();
        for (const NearTriangles& triangles : near) sorted.push_back(&triangles);
        std::sort(sorted.begin(), sorted.end(), [](const NearTriangles* p, const NearTriangles* q) {
            if (p->distance != q->distance) return p->distance < q->distance;
            return std::tie(p->pieces.a, p->pieces.b, p->ids) < std::tie(q->pieces.a, q->pieces.b, q->ids);
        });
    }

    void assignFaces() {
        faceOf.assign(sorted.size(), kNoIndex);
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            const Vec3 direction = sorted[index]->direction();
            double best = kMemberCosine;
            for (std::uint32_t face = 0; face < normals.size(); ++face) {
                const double cosine = direction.dot(normals[face]->direction());
                if (cosine <= best) continue;
                best = cosine;
                faceOf[index] = face;
            }
        }
    }

    /// `toTrue` leads from where B was searched to where it is.
    void gatherPoints(std::uint32_t face, const std::optional<Affine>& toTrue, double rounding) {
        const Vec3 normal = normals[face]->direction();
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            if (faceOf[index] != face) continue;
            const NearTriangles& triangles = *sorted[index];
            const double least = points.addOutline(triangles, toTrue ? (*toTrue)(triangles.b) : triangles.b);
            // A corner against a corner or an edge has no outline.
            const PointPair closest{triangles.closest.onA,
                                    toTrue ? (*toTrue)(triangles.closest.onB) : triangles.closest.onB};
            if (least > normal.dot(closest.onB - closest.onA) + 4 * rounding &&
                normal.dot(triangles.direction()) > 1 - 1e-9)
                points.addPoint(triangles, closest);
        }
    }
};

} // namespace

/// Hildreth's method: each bound keeps the push that it has given, and may take it back.
Vec3 shortestMoveWithin(std::span<const MoveBound> bounds) {
    constexpr int kRounds = 16;
    thread_local std::vector<double> pushes;
    pushes.assign(bounds.size(), 0);
    Vec3 move = Vec3::Zero();
    for (int round = 0; round < kRounds; ++round) {
        const Vec3 before = move;
        for (std::size_t index = 0; index < bounds.size(); ++index) {
            const double push = std::max(bounds[index].least - bounds[index].normal.dot(move), -pushes[index]);
            pushes[index] += push;
            move += push * bounds[index].normal;
        }
        if (move == before) break;
    }
    return move;
}

/// Infinite if A has been scaled since.
double PersistentManifolds::travelSinceSearch(const BodyPair& pair) const {
    const Affine toLengths = pair.aToNear().withoutTranslation();
    if (!(toLengths.linear.transpose() * toLengths.linear).isApprox(_metricOfA, 1e-6)) return kInfinity;
    return farthestMove(toLengths * _bToA, toLengths * pair.bToA(), pair.b().bounds());
}

/// The ways are tried from the cheapest on. The last normals keep a body on the side of a sheet that it came from.
/// Shrinking clears shallow contacts in all directions at once, as in a slot that has no play.
std::optional<BodyPair> PersistentManifolds::backOff(const BodyPair& pair, FunctionRef<bool(const BodyPair&)> isApart,
                                                     PartsFilter wanted, double gap) const {
    if (!_local.empty() && travelSinceSearch(pair) < diagonalOf(pair.b(), pair.bToNear()) / 2) {
        thread_local std::vector<MoveBound> bounds;
        const Affine poseA = pair.aToNear();
        const Affine poseB = pair.bToNear();
        for (const double clearance : {gap, 8 * gap, 48 * gap}) {
            bounds.clear();
            for (const Manifold& face : _local) {
                const Vec3 normal = poseA.direction(face.normal).normalized();
                for (const ManifoldPoint& point : face.points())
                    bounds.push_back({normal, clearance - normal.dot(poseB(point.places[1]) - poseA(point.places[0]))});
            }
            const Vec3 move = shortestMoveWithin(bounds);
            if (!move.isZero(0) && isApart(pair.withBMovedBy(move))) return pair.withBMovedBy(move);
        }
    }
    // Shrinking would put one of two copies inside the other.
    const bool coincide =
        (pair.bToA()(pair.b().bounds()).sizes().array() > 0.9 * pair.a().bounds().sizes().array()).all() &&
        grown(pair.a().bounds(), 0.03 * pair.a().bounds().sizes().norm()).contains(pair.bToA()(pair.b().bounds()));
    for (const double share : {1e-4, 2e-3, 3e-2}) {
        if (coincide) break;
        if (isApart(withBShrunk(pair, share))) return withBShrunk(pair, share);
    }
    constexpr int kMostPartings = 12;
    BodyPair moved = pair;
    for (int attempt = 0; attempt < kMostPartings; ++attempt) {
        const std::optional<Vec3> move = partingMove(moved, wanted, std::ldexp(gap, attempt));
        if (move) moved = moved.withBMovedBy(*move);
        if (isApart(moved)) return moved;
    }
    return std::nullopt;
}

void PersistentManifolds::search(const BodyPair& pair, const ManifoldQuery& query) {
    thread_local Workspace work;
    const Affine poseA = pair.aToNear();
    const Affine poseB = pair.bToNear();
    const double size = diagonalOf(pair.b(), poseB);
    // Vertices are floats, so surfaces that are meant to join may miss each other by this much.
    const double fromOriginOfA = (poseB.translation - poseA.translation).norm();
    const double rounding = 0x1p-24 * (std::min(fromOriginOfA, diagonalOf(pair.a(), poseA)) + 2 * size + query.margin) +
                            std::numeric_limits<float>::min();
    const double margin = query.margin * (1 + kReusedShareOfMargin) + 16 * rounding;
    const double gap = std::max(query.margin / 16, 64 * rounding);

    double backedBy = 0;
    double limit = margin;
    const auto isApart = [&](const BodyPair& tried) {
        backedBy = farthestMove(poseB, tried.bToNear(), pair.b().bounds());
        // Of a deep overlap, only the deepest places are listed: most of both surfaces would be near otherwise.
        limit = margin + std::min(backedBy, std::max(size / 32, 2 * gap));
        return listNearTriangles(tried, query.wanted, 4 * rounding, limit, work.near);
    };
    std::optional<Affine> toTrue;
    if (!listNearTriangles(pair, query.wanted, 4 * rounding, limit, work.near)) {
        const std::optional<BodyPair> apart = backOff(pair, isApart, query.wanted, gap);
        if (!apart) throw std::runtime_error("two bodies are so entangled that no move was found to part them");
        toTrue = poseB * apart->bToNear().inverse();
        // The move may have overshot.
        for (; work.near.empty() && limit < 2 * (backedBy + margin); limit *= 2)
            listNearTriangles(*apart, query.wanted, 0, 2 * limit, work.near);
    }
    work.sort();

    const auto isHidden = [&](const NearTriangles& near) {
        const Vec3 onA = near.closest.onA + pair.origin();
        const Vec3 onB = (toTrue ? (*toTrue)(near.closest.onB) : near.closest.onB) + pair.origin();
        if (query.isAtSeam[0] && (*query.isAtSeam[0])({shifted(near.a, pair.origin()), onA, near.direction(), onB,
                                                       pair.b(), poseB.shifted(pair.origin())},
                                                      margin))
            return true;
        return query.isAtSeam[1] &&
               (*query.isAtSeam[1])({shifted(toTrue ? (*toTrue)(near.b) : near.b, pair.origin()), onB,
                                     -near.direction(), onA, pair.a(), poseA.shifted(pair.origin())},
                                    margin);
    };
    findContactNormals(work.sorted, rounding, isHidden, work.normals);
    work.assignFaces();

    _local.clear();
    _bToA = pair.bToA();
    _metricOfA = poseA.linear.transpose() * poseA.linear;
    if (work.normals.empty()) return;
    const Affine intoA = poseA.inverse();
    const Affine intoB = poseB.inverse();
    for (std::uint32_t face = 0; face < work.normals.size(); ++face) {
        const Vec3 normal = work.normals[face]->direction();
        work.points.start(normal, {-backedBy - rounding, margin}, rounding);
        work.gatherPoints(face, toTrue, rounding);
        Manifold& manifold = _local.emplace_back();
        manifold.normal = intoA.direction(normal);
        for (const SupportPoint& point : work.points.choose(gap)) {
            manifold.storage[manifold.count++] = {{intoA(point.onA), intoB(point.onB)},
                                                  point.separation,
                                                  pair.features(point.source->pieces, point.source->ids),
                                                  idOf(pair, point)};
        }
    }
}

void PersistentManifolds::measure(const BodyPair& pair, double margin) {
    _inWorld.clear();
    const Affine poseA = pair.aToNear();
    const Affine poseB = pair.bToNear();
    // So that surfaces that touch exactly are within a margin of zero.
    margin += 1e-12 * diagonalOf(pair.b(), poseB);
    for (const Manifold& face : _local) {
        const Vec3 normal = poseA.direction(face.normal).normalized();
        Manifold& manifold = _inWorld.emplace_back();
        manifold.normal = _swapped ? opposite(normal) : normal;
        for (const ManifoldPoint& point : face.points()) {
            std::array<Vec3, 2> places{poseA(point.places[0]), poseB(point.places[1])};
            const double separation = normal.dot(places[1] - places[0]);
            if (separation > margin) continue;
            if (_swapped) std::swap(places[0], places[1]);
            manifold.storage[manifold.count++] = {{places[0] + pair.origin(), places[1] + pair.origin()},
                                                  separation,
                                                  _swapped ? swapped(point.features) : point.features,
                                                  point.id};
        }
        if (manifold.count == 0) _inWorld.pop_back();
    }
}

bool PersistentManifolds::update(const BodyPair& pair, const ManifoldQuery& query) {
    if (pair.a().pieces().empty() || pair.b().pieces().empty()) {
        restart();
        _inWorld.clear();
        return true;
    }
    const bool sameShapes = _stamps[0].matches(pair.a()) && _stamps[1].matches(pair.b());
    // The order is kept while there are manifolds, since that of two equal bodies changes with their poses.
    if (_local.empty() && _swapped == isInCanonicalOrder(pair)) {
        _swapped = !_swapped;
        expire();
    }
    const BodyPair ordered = _swapped ? pair.swapped() : pair;
    const bool searches =
        !sameShapes || query.margin != _margin || travelSinceSearch(ordered) > kReusedShareOfMargin * query.margin;
    if (searches) {
        const auto wanted = [&](const Parts& parts) { return query.wanted(_swapped ? swapped(parts) : parts); };
        expire();
        search(ordered, {query.margin, wanted, {query.isAtSeam[_swapped ? 1 : 0], query.isAtSeam[_swapped ? 0 : 1]}});
        if (!sameShapes) {
            _stamps[0].take(pair.a());
            _stamps[1].take(pair.b());
        }
        _margin = query.margin;
    }
    measure(ordered, query.margin);
    return searches;
}

} // namespace osgcollide::core
