#include "core/impact/Touches.h"

#include "core/geometry/RelativeMotion.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/geometry/TriangleOverlap.h"
#include "core/queries/Dispatch.h"
#include "core/queries/Impacts.h"
#include "core/queries/MeshPairQueries.h"

#include <set>
#include <unordered_map>

namespace osgcollide::core {
namespace {

/// Faces that are both within the allowance of the other piece, and meet at less than this slope, are only rubbing.
constexpr double kRubbingSlope = 0.1;

/// A plane still parts two faces that overlap by this share of the allowance, as those of a file with few digits do.
constexpr double kFlushShare = 0.125;

/// A triangle of each piece, by Party.
using FacePair = std::array<LeafOrderIndex, 2>;

/// A piece of the mover and a piece of the obstacle.
class PieceTouches {
public:
    PieceTouches(const BodyApproach& approach, const PiecePair& pieces)
        : _approach(approach), _pieces{pieces.a, pieces.b}, _meshes{&approach[Mover].meshOf(pieces.a),
                                                                    &approach[Obstacle].meshOf(pieces.b)},
          _ground(approach[Obstacle].ruleOf(pieces.b).ground) {}

    /// Whether the pieces keep their places, or slide along a side of the obstacle's bounds that parts them.
    bool onlySlide() const {
        const Box moverBox = _meshes[Mover]->tree().bounds.cast<double>();
        const Box obstacleBox = _meshes[Obstacle]->tree().bounds.cast<double>();
        Vec3 gaps = Vec3::Constant(kInfinity);
        Vec3 speeds = Vec3::Zero();
        for (const double time : {0.0, 0.5, 1.0}) {
            const Affine toObstacle = poseOf(Obstacle, time).inverse();
            const Vec3 lengths = toObstacle.linear.rowwise().norm().cwiseInverse();
            const Box seen = (toObstacle * poseOf(Mover, time))(moverBox);
            gaps = gaps.cwiseMin(
                (seen.min() - obstacleBox.max()).cwiseMax(obstacleBox.min() - seen.max()).cwiseProduct(lengths));
            const Affine velocity = toObstacle.withoutTranslation() * velocityAt(time) * poseOf(Mover, time);
            speeds = speeds.cwiseMax(farthestCorner(velocity(moverBox)).cwiseProduct(lengths));
        }
        const Eigen::Array<bool, 3, 1> still = speeds.array() <= _approach.rounding();
        return still.all() || (still && gaps.array() >= -_approach.rounding()).any();
    }

    void addStanding(double time, std::vector<Touch>& touches) {
        const auto meshPose = [&](Party party) {
            return poseOf(party, time) * Affine::shift(-_meshes[party]->origin());
        };
        const MeshPair pair(*_meshes[Mover], meshPose(Mover), *_meshes[Obstacle], meshPose(Obstacle));
        const std::array poses{poseOf(Mover, time), poseOf(Obstacle, time)};
        walkNearPairs(pair, _approach.allowance(), [&](const LeafOrderPair& indices) {
            const FacePair faces{indices[pair.roleOfA()], indices[pair.roleOfB()]};
            const std::array marks{&_marks[Mover][faces[Mover]], &_marks[Obstacle][faces[Obstacle]]};
            const auto isBetter = [&](Party party, Party other, bool isFlush) {
                return Rank(isFlush, _meshes[other]->idAt(faces[other])) < marks[party]->rank;
            };
            if (!isBetter(Mover, Obstacle, false) && !isBetter(Obstacle, Mover, false)) return Walk::Continue;
            const Triangle own = posed(Mover, faces, poses);
            const Triangle face = posed(Obstacle, faces, poses);
            const bool isFlush = partingAlong(areaNormal(face), own, face, Vec3::Zero()) ||
                                 partingAlong(areaNormal(own), own, face, Vec3::Zero());
            if (!isBetter(Mover, Obstacle, isFlush) && !isBetter(Obstacle, Mover, isFlush)) return Walk::Continue;
            const double gap = pair.meet(indices) ? 0 : gapBetween(faces, poses);
            for (const auto& [party, other] : {std::pair(Mover, Obstacle), std::pair(Obstacle, Mover)}) {
                if (gap <= _approach.rounding() && isBetter(party, other, isFlush))
                    *marks[party] = {true, {isFlush, _meshes[other]->idAt(faces[other])}, faces};
                marks[party]->isNear = marks[party]->isNear || gap <= _approach.allowance();
            }
            return Walk::Continue;
        });

        std::set<FacePair> chosen;
        for (const auto& marks : _marks) {
            for (const auto& [face, mark] : marks) {
                if (mark.touches()) chosen.insert(mark.faces);
            }
        }
        for (const FacePair& faces : chosen) append(faces, time, touches);
        _anyStanding = !chosen.empty();
    }

    /// After addStanding for time 0.
    void addArising(bool withoutCarrying, std::vector<Touch>& touches) const {
        std::array<Motion, 2> motions;
        std::array<Box, 2> bounds;
        for (const Party party : {Mover, Obstacle}) {
            motions[party] =
                _approach[party].moving.motionOf(_pieces[party]).carrying(Affine::shift(_meshes[party]->origin()));
            bounds[party] = _meshes[party]->tree().bounds.cast<double>();
        }
        // The larger mesh is the host: in a small one's turning frame, its far corners would whirl.
        const bool moverHosts = motions[Mover].radiusOf(bounds[Mover]) > motions[Obstacle].radiusOf(bounds[Obstacle]);
        const Party host = moverHosts ? Mover : Obstacle;
        const Party guest = moverHosts ? Obstacle : Mover;
        const RelativeMotion relative(motions[host], bounds[host], motions[guest], bounds[guest]);
        const Start start{{poseOf(Mover, 0), poseOf(Obstacle, 0)}, velocityAt(0), _approach.moverCentreAt(0)};
        const std::array endPoses{poseOf(Mover, 1), poseOf(Obstacle, 1)};

        std::set<FacePair> found;
        const int spanCount = relative.spanCount();
        for (int index = 0; index < spanCount; ++index) {
            const Interval span{static_cast<double>(index) / spanCount, static_cast<double>(index + 1) / spanCount};
            const RelativeMotion::Chord chord = relative.chord(span, _approach.rounding());
            const auto visit = [&](const LeafOrderPair& indices) {
                const FacePair faces{indices[moverHosts ? Host : Guest], indices[moverHosts ? Guest : Host]};
                if (isOld(faces, start) || (withoutCarrying && isCarrying(faces, start)) || found.contains(faces))
                    return Walk::Continue;
                const auto met =
                    relative.timeOfImpact(_meshes[host]->triangleAt(faces[host]),
                                          _meshes[guest]->triangleAt(faces[guest]), span, _approach.rounding());
                if (met || (span.max == 1 && gapBetween(faces, endPoses) <= _approach.rounding())) {
                    found.insert(faces);
                    append(faces, met ? met->time : 1, touches);
                }
                return Walk::Continue;
            };
            walkSweptPairs({{_meshes[host], _meshes[guest]}, chord.secondToFirst, chord.chordDeviation}, 1, visit);
        }
    }

private:
    /// Of the faces that one face touches, it keeps the first in this order: those that cross it, then the lowest id.
    using Rank = std::pair<bool, TriangleId>;

    /// What is known of one face.
    struct Mark {
        bool isNear = false; ///< It is within the allowance of the other piece.
        Rank rank{true, kNoTriangleId};
        FacePair faces{};

        bool touches() const { return rank.second != kNoTriangleId; }
    };

    struct Start {
        std::array<Affine, 2> poses;
        Affine velocity;
        Vec3 moverCentre;
    };

    const Affine& poseOf(Party party, double time) const { return _approach.stateOf(party, _pieces[party], time).pose; }
    Affine velocityAt(double time) const { return _approach.relativeVelocity(_pieces[Mover], _pieces[Obstacle], time); }
    Triangle posed(Party party, const FacePair& faces, const std::array<Affine, 2>& poses) const {
        return poses[party](_meshes[party]->triangleAt(faces[party]));
    }

    /// For faces that do not cross.
    double gapBetween(const FacePair& faces, const std::array<Affine, 2>& poses) const {
        return std::sqrt(
            closestPointsApart(posed(Mover, faces, poses), posed(Obstacle, faces, poses)).squaredDistance());
    }

    bool isOld(const FacePair& faces, const Start& start) const {
        if (!_anyStanding) return false;
        const auto own = _marks[Mover].find(faces[Mover]);
        const auto other = _marks[Obstacle].find(faces[Obstacle]);
        if (own == _marks[Mover].end() || other == _marks[Obstacle].end()) return false;
        if (own->second.touches() && other->second.touches()) return true;
        if (!own->second.isNear || !other->second.isNear) return false;
        const Vec3 normal = areaNormal(posed(Obstacle, faces, start.poses));
        const Vec3 velocity = start.velocity(posed(Mover, faces, start.poses)[0]);
        return std::abs(velocity.dot(normal)) <= kRubbingSlope * velocity.norm() * normal.norm();
    }

    bool isGentle(const Vec3& up, double time) const {
        return _ground && _approach.frameAt(time).direction(up).dot(_ground->up) >= _ground->leastCosine;
    }

    bool isCarrying(const FacePair& faces, const Start& start) const {
        if (!_ground) return false;
        const Triangle face = posed(Obstacle, faces, start.poses);
        const Vec3 normal = areaNormal(face).normalized();
        return isGentle(normal.dot(start.moverCentre - face[0]) < 0 ? -normal : normal, 0);
    }

    /// `axis` or its opposite, if a plane across that has the mover's face before it and the obstacle's behind. Of
    /// faces in one plane, the mover's is on the side of `likelySide`.
    std::optional<Vec3> partingAlong(const Vec3& axis, const Triangle& own, const Triangle& face,
                                     const Vec3& likelySide) const {
        if (axis.isZero(0)) return std::nullopt;
        const Vec3 likely = (axis.dot(likelySide) < 0 ? -axis : axis).normalized();
        const double overlap = std::max(_approach.rounding(), kFlushShare * _approach.allowance());
        for (const Vec3& side : {likely, Vec3(-likely)}) {
            if (project(face, side).max - project(own, side).min <= overlap) return side;
        }
        return std::nullopt;
    }

    /// Sets the touch's directions. Where either side would do, the mover is on that of its centre, unless it is only
    /// now arriving.
    void orient(Touch& touch, const Triangle& own, const Vec3& normal) const {
        const Vec3 toCentre = _approach.moverCentreAt(touch.time) - touch.point;
        const Vec3 back = -touch.velocity;
        const auto along = [&](const Vec3& axis) {
            const bool arrives = touch.time > 0 && std::abs(back.dot(axis)) > kRubbingSlope * back.norm() * axis.norm();
            return partingAlong(axis, own, touch.face, arrives ? back : toCentre);
        };
        touch.normal = touch.up = normal.dot(toCentre) < 0 ? -normal : normal;
        if (const auto side = along(normal)) {
            touch.axis = SeparatingAxis::ObstacleFace;
            touch.normal = *side;
            if (touch.time == 0) touch.up = *side;
        } else if (const auto ownSide = along(areaNormal(own))) {
            touch.axis = SeparatingAxis::MoverFace;
            touch.normal = *ownSide;
        }
        // Several planes may part two edges or corners. The one that is closed on least is the one that they slide on.
        const auto offer = [&](const Vec3& axis) {
            const auto side = along(axis);
            if (!side || (touch.axis == SeparatingAxis::Edges && back.dot(*side) >= back.dot(touch.normal))) return;
            touch.axis = SeparatingAxis::Edges;
            touch.normal = *side;
        };
        for (int i = 0; i < 3 && touch.axis >= SeparatingAxis::Edges; ++i) {
            for (int j = 0; j < 3; ++j) offer(edgeOf(own, i).cross(edgeOf(touch.face, j)));
            offer(edgeOf(own, i).cross(areaNormal(own)));
            offer(edgeOf(touch.face, i).cross(normal));
        }
    }

    void append(const FacePair& faces, double time, std::vector<Touch>& touches) const {
        const std::array poses{poseOf(Mover, time), poseOf(Obstacle, time)};
        const Triangle own = posed(Mover, faces, poses);
        const Triangle face = posed(Obstacle, faces, poses);
        // A face with no area has no plane. As a wire, it is met across its length.
        const Vec3 area = areaNormal(face).isZero(0) ? areaNormal(own) : areaNormal(face);
        const auto featureOf = [&](Party party) {
            return _approach[party].body().feature(_pieces[party], _meshes[party]->idAt(faces[party]));
        };
        const Vec3 point = trianglesMeet(own, face) ? sharedPoint(own, face) : closestPointsApart(own, face).onB;
        const Affine velocity = velocityAt(time);
        Touch& touch = touches.emplace_back(
            Touch{time, featureOf(Mover), featureOf(Obstacle), _meshes[Mover]->triangleAt(faces[Mover]), face, point,
                  velocity(point), velocity(_approach.stateOf(Mover, _pieces[Mover], time).centre), Vec3::Zero(),
                  Vec3::Zero(), SeparatingAxis::None, _ground.has_value(), false});
        orient(touch, own, area.normalized());
        touch.carries = isGentle(touch.up, time);
    }

    const BodyApproach& _approach;
    std::array<std::uint32_t, 2> _pieces;
    std::array<const TriangleMesh*, 2> _meshes;
    const std::optional<GroundRule>& _ground;
    std::array<std::unordered_map<LeafOrderIndex, Mark>, 2> _marks;
    bool _anyStanding = false;
};

void forEachPiecePair(const BodyApproach& approach, double until, FunctionRef<void(PieceTouches&)> visit) {
    walkSweptPieces(approach[Mover].moving, approach[Obstacle].moving, approach.rounding(), until,
                    [&](const PiecePair& pieces) {
                        if (!approach[Mover].ruleOf(pieces.a).admits(approach[Obstacle].ruleOf(pieces.b))) return;
                        PieceTouches touches(approach, pieces);
                        visit(touches);
                    });
}

void sortTouches(std::vector<Touch>& touches) {
    std::sort(touches.begin(), touches.end(), [](const Touch& left, const Touch& right) {
        return std::tie(left.time, left.obstacle, left.mover) < std::tie(right.time, right.obstacle, right.mover);
    });
}

} // namespace

std::vector<Touch> touchesAt(const BodyApproach& approach, double time) {
    std::vector<Touch> touches;
    forEachPiecePair(approach, time, [&](PieceTouches& pieces) { pieces.addStanding(time, touches); });
    sortTouches(touches);
    return touches;
}

StepTouches touchesDuring(const BodyApproach& approach, bool withoutCarrying) {
    StepTouches touches;
    forEachPiecePair(approach, 1, [&](PieceTouches& pieces) {
        if (pieces.onlySlide()) return;
        pieces.addStanding(0, touches.standing);
        pieces.addArising(withoutCarrying, touches.arising);
    });
    sortTouches(touches.standing);
    sortTouches(touches.arising);
    return touches;
}

} // namespace osgcollide::core
