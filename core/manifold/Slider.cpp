#include "core/manifold/Slider.h"

#include "core/manifold/Manifolds.h"
#include "core/queries/SweptDistance.h"

namespace osgcollide::core {
namespace {

constexpr double kCastShareOfSkin = 0.9;

Body segmentUpTo(float length) {
    const std::array<Vec3f, 2> ends{Vec3f::Zero(), Vec3f(0, 0, length)};
    const std::array<Face, 1> faces{{{0, 1, 1}}};
    return Body(std::make_shared<const TriangleMesh>(VertexSet{{ends.begin(), ends.end()}, Vec3::Zero()}, faces));
}

std::vector<BodyId> bodiesInBox(const Scene& scene, const BodyFilter& filter, BodyId own, const Box& box) {
    std::vector<BodyId> found;
    scene.forEachInBox(box, [&](BodyId id) {
        if ((scene[id].group & filter.mask) != 0 && id != filter.exclude && id != own) found.push_back(id);
    });
    std::sort(found.begin(), found.end());
    return found;
}

/// With the other body as A, so that normals point toward the mover.
PersistentManifolds manifoldsOn(const PlacedBody& other, const RoundedBody& mover, double margin) {
    PersistentManifolds found;
    found.update({*other.body, other.pose, mover.body, mover.pose},
                 {margin, [](const Parts& /*parts*/) { return true; }});
    return found;
}

/// The nearest move to `move` that goes into none of the planes.
Vec3 alongPlanes(const Vec3& move, std::span<const Vec3> normals) {
    const double slack = 1e-9 * move.norm();
    Vec3 best = Vec3::Zero();
    const auto offer = [&](const Vec3& way) {
        if (way.squaredNorm() > best.squaredNorm() &&
            std::ranges::all_of(normals, [&](const Vec3& normal) { return normal.dot(way) >= -slack; }))
            best = way;
    };
    for (std::size_t first = 0; first < normals.size(); ++first) {
        offer(move - std::min(normals[first].dot(move), 0.0) * normals[first]);
        for (std::size_t second = 0; second < first; ++second) {
            const Vec3 crease = normals[first].cross(normals[second]).normalized();
            offer(crease * crease.dot(move));
        }
    }
    return best;
}

class Slider {
public:
    Slider(const Scene& scene, const BodyFilter& filter, const RoundedBody& mover, const SlideRule& rule)
        : _scene(scene), _filter(filter), _mover(mover), _rule(rule) {}

    Slid run(const Vec3& move) {
        restoreSkin();
        if (_rule.ground) {
            walk(move);
        } else {
            slide(move, Mode::Free);
        }
        return std::move(_now.slid);
    }

private:
    enum class Mode { Free, Across, Down };
    struct State {
        Slid slid;
        double clearance = 0; ///< With which it is cast. It is less in a gap that has no room for the skin.
    };

    RoundedBody here(double grownBy) const {
        return {_mover.body, _mover.pose.shifted(_now.slid.moved), _mover.radius + grownBy, _mover.own};
    }
    const Vec3& up() const { return _rule.ground->up; }
    bool isWalkable(const Vec3& normal) const { return normal.dot(up()) >= _rule.ground->leastCosine; }

    std::optional<CastHit> cast(const Vec3& move) const {
        return castMover(_scene, _filter, here(std::max(_now.clearance, -_mover.radius)), move);
    }

    void restoreSkin() {
        constexpr int kMostPushes = 4;
        for (int push = 0;; ++push) {
            const RoundedBody mover = here(2 * _rule.skin);
            std::vector<MoveBound> bounds;
            double least = _rule.skin;
            for (const BodyId id :
                 bodiesInBox(_scene, _filter, mover.own, grown(mover.pose(mover.body.bounds()), mover.radius))) {
                const PersistentManifolds found = manifoldsOn(_scene[id], mover, mover.radius);
                for (const Manifold& face : found.manifolds()) {
                    for (const ManifoldPoint& point : face.points()) {
                        least = std::min(least, point.separation - _mover.radius);
                        bounds.push_back({face.normal, _rule.skin + _mover.radius - point.separation});
                    }
                }
            }
            _now.clearance = least - (1 - kCastShareOfSkin) * std::abs(least);
            if (least > 0.97 * _rule.skin || push == kMostPushes) return;
            _now.slid.moved += shortestMoveWithin(withRoomShared(std::move(bounds)));
        }
    }

    /// Between two walls with too little room for the skin, the mover keeps to the middle.
    static std::vector<MoveBound> withRoomShared(std::vector<MoveBound> bounds) {
        const std::vector<MoveBound> wished = bounds;
        for (std::size_t one = 0; one < bounds.size(); ++one) {
            for (const MoveBound& other : wished) {
                if (wished[one].normal.dot(other.normal) < -0.99)
                    bounds[one].least = std::min(bounds[one].least, (wished[one].least - other.least) / 2);
            }
        }
        return bounds;
    }

    /// The rim of a walkable face carries too, as the nose of a stair does a capsule.
    bool isGround(const CastHit& hit) const {
        if (isWalkable(hit.normal)) return true;
        if (hit.normal.dot(up()) < 0.02) return false;
        const Volume around = Volume::capsule(hit.point, hit.point, _rule.skin / 8);
        return visitTouching(_scene, around, _filter, [&](const BodyFeature& found) {
                   if (found.first == _mover.own) return Walk::Continue;
                   const PlacedBody& placed = _scene[found.first];
                   const TriangleMesh& mesh = *placed.body->pieces()[found.second.piece].mesh;
                   const Vec3 normal =
                       frontNormal(mesh, placed.piecePose(found.second.piece), mesh.indexOf(found.second.triangle));
                   return isWalkable(normal) || isWalkable(-normal) ? Walk::Stop : Walk::Continue;
               }) == Walk::Stop;
    }

    std::optional<CastHit> groundWithin(double drop) const {
        const std::optional<CastHit> hit = cast(-drop * up());
        return hit && isGround(*hit) ? hit : std::nullopt;
    }

    /// It stops a whole skin above. A push along the normal would make it creep down a slope.
    void land(const CastHit& ground) {
        const double early = (_rule.skin - _now.clearance) / ground.normal.dot(up());
        _now.slid.moved -= std::max(ground.distance - early, 0.0) * up();
        _now.slid.onGround = true;
    }

    /// Returns whether anything but walkable ground was in the way.
    bool slide(Vec3 move, Mode mode) {
        constexpr int kMostHits = 8;
        std::vector<Vec3> planes;
        bool blocked = false;
        for (int count = 0; count < kMostHits && move.norm() > 1e-6 * _rule.skin; ++count) {
            const std::optional<CastHit> hit = cast(move);
            if (!hit) {
                _now.slid.moved += move;
                break;
            }
            _now.slid.hits.push_back(*hit);
            if (mode == Mode::Down && count == 0 && isGround(*hit)) {
                land(*hit);
                break;
            }
            const Vec3 made = move.normalized() * hit->distance;
            _now.slid.moved += made;
            move -= made;
            restoreSkin();
            if (mode == Mode::Down && isGround(*hit)) break;

            Vec3 normal = hit->normal;
            if (mode == Mode::Across && isWalkable(normal)) {
                move -= std::min(normal.dot(move), 0.0) / normal.dot(up()) * up(); // it keeps its heading
            } else {
                blocked = true;
                // What is too steep is a wall, which gives no lift.
                if (mode == Mode::Across && normal.dot(up()) > 0)
                    normal = (normal - normal.dot(up()) * up()).normalized();
            }
            planes.push_back(normal);
            move = alongPlanes(move, planes);
            // A plane that it has gone on along may have ended, as on a curved wall.
            if (planes.size() == 3) planes.erase(planes.begin());
        }
        return blocked;
    }

    /// Up, across and down again. Returns false if that does not end on ground within the step's height of `floor`.
    bool stepUp(const Vec3& across, double floor) {
        const std::optional<CastHit> ceiling = cast(_rule.stepHeight * up());
        const double rise = ceiling ? ceiling->distance : _rule.stepHeight;
        _now.slid.moved += rise * up();
        restoreSkin();
        slide(across, Mode::Across);
        const std::optional<CastHit> tread = groundWithin(rise + 2 * _rule.skin);
        if (!tread || tread->point.dot(up()) > floor + _rule.stepHeight + _rule.skin / 8) return false;
        land(*tread);
        return true;
    }

    void walk(const Vec3& move) {
        const double rise = move.dot(up());
        const Vec3 across = move - rise * up();
        const std::optional<CastHit> floor = groundWithin(2 * _rule.skin);
        State other = _now;
        if (slide(across, Mode::Across) && floor && _rule.stepHeight > 0) {
            std::swap(_now, other);
            if (!stepUp(across, floor->point.dot(up())) ||
                (_now.slid.moved - other.slid.moved).dot(across) <= 1e-3 * across.squaredNorm())
                _now = std::move(other);
        }
        _now.slid.onGround = false;
        slide(rise * up(), rise > 0 ? Mode::Free : Mode::Down);
        if (rise > 0 || _now.slid.onGround) return;

        // It keeps to the ground down stairs and slopes.
        const double cosine = _rule.ground->leastCosine;
        const double drop = floor ? _rule.stepHeight + across.norm() * std::sqrt(1 - cosine * cosine) / cosine : 0;
        if (const std::optional<CastHit> ground = groundWithin(drop + 2 * _rule.skin)) land(*ground);
    }

    const Scene& _scene;
    const BodyFilter& _filter;
    const RoundedBody& _mover;
    const SlideRule& _rule;
    State _now;
};

} // namespace

RoundedBody RoundedBody::capsule(const Segment& axis, double radius) {
    static const Body point = segmentUpTo(0);
    static const Body segment = segmentUpTo(1);
    const Vec3 along = axis[1] - axis[0];
    if (along.norm() <= 1e-9 * radius) return {point, Affine::shift(axis[0]), radius};
    const Vec3 across = along.unitOrthogonal();
    Affine pose = Affine::shift(axis[0]);
    pose.linear << across * along.norm(), along.cross(across), along;
    return {segment, pose, radius};
}

std::optional<CastHit> castMover(const Scene& scene, const BodyFilter& filter, const RoundedBody& mover,
                                 const Vec3& move) {
    const MovingBody moving(mover.body, mover.pose, mover.pose.shifted(move));
    std::optional<WithBody<double>> first;
    for (const BodyId id : bodiesInBox(scene, filter, mover.own, grown(moving.sweptBounds(), mover.radius))) {
        const std::optional<Approach> approach =
            firstWithin(moving, scene[id].standing(), mover.radius, {0, first ? first->answer : 1});
        if (approach && (!first || approach->time < first->answer)) first = {id, approach->time};
    }
    if (!first) return std::nullopt;

    const PlacedBody& met = scene[first->body];
    const RoundedBody there{mover.body, mover.pose.shifted(first->answer * move)};
    BodyWitness witness;
    const BodyNearest nearest =
        nearestPoints({*met.body, met.pose, there.body, there.pose}, kInfinity, witness).value();
    CastHit hit{first->answer * move.norm(),
                nearest.points.onA,
                (nearest.points.onB - nearest.points.onA).normalized(),
                {first->body, nearest.features.a}};
    if (nearest.distance <= 1e-9 * (move.norm() + mover.radius)) {
        const PersistentManifolds found = manifoldsOn(met, there, 1e-6 * (move.norm() + mover.radius));
        hit.normal = found.manifolds().empty() ? Vec3(-move.normalized()) : found.manifolds().front().normal;
    }
    return hit;
}

Slid moveAndSlide(const Scene& scene, const BodyFilter& filter, const RoundedBody& mover, const Vec3& move,
                  const SlideRule& rule) {
    return Slider(scene, filter, mover, rule).run(move);
}

} // namespace osgcollide::core
