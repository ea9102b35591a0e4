// Finds the blows among the touches of one step.
//
// Every pair of faces that comes into contact is found by a sweep, so nothing tunnels. The touches are then taken in
// the order of time, and each is judged against the earlier ones, which begin with those that stand at the step's
// start. A touch is a blow unless one of these holds:
//
// - It has no closing speed, or its face is ground that carries.
// - It continues a surface that carries the mover (Rolling.h). That may be the surface of a third body.
// - It is part of a blow that is still going on: the mover is *ploughing* into the same wall.
//
// The invariant is that the earlier touches hold every face that has been in contact during the step. They are rebuilt
// from the poses in each step, so the answer needs no history, and a run may be taken up at any frame.

#include "core/impact/Blows.h"

#include "core/geometry/TriangleDistance.h"
#include "core/impact/LocalShell.h"
#include "core/impact/Rolling.h"

#include <deque>

namespace osgcollide::core {
namespace {

/// A closing speed below this share of the speed is the rounding of a normal.
constexpr double kLeastClosingShare = 1e-3;
/// A face that is tilted by more than 60 degrees from one that is being ploughed is another wall.
constexpr double kSameWallCosine = 0.5;
/// Two places are on one wall if it comes within this share of their distance of the point between them.
constexpr double kSameWallSag = 0.25;

double closingOf(const Touch& touch) {
    return -touch.velocity.dot(touch.normal);
}

/// The normal of the obstacle's face, on the side that the mover comes from.
Vec3 facingMotion(const Touch& touch) {
    return touch.velocity.dot(touch.up) > 0 ? -touch.up : touch.up;
}

class BlowFinder {
public:
    BlowFinder(const Collider& a, const Collider& b, const BlowContext& context, bool strict)
        : _aMoves(strict || BodyApproach::isMover(a, b)), _strict(strict),
          _approach(_aMoves ? a : b, _aMoves ? b : a, context.tolerance), _context(context) {}

    std::vector<BodyImpact> find() {
        StepTouches touches = touchesDuring(_approach, !_strict);
        std::vector<Touch> pressing;
        for (const Touch& touch : withStraddlingAsCrossing(std::move(touches.standing))) {
            if (isPressing(touch)) {
                pressing.push_back(touch);
            } else {
                remember(touch, touch.axis == SeparatingAxis::None ? facingMotion(touch) : touch.normal);
                mark(touch);
            }
        }
        judgeTogether(pressing);

        std::span<Touch> rest = touches.arising;
        while (!rest.empty() && (!_strict || _blows.empty())) {
            // Touches are at the same time if only rounding parts them.
            const double end = rest[0].time + 2 * _approach.rounding() / rest[0].velocity.norm();
            std::size_t count = 1;
            while (count < rest.size() && rest[count].time <= std::min(end, rest[0].time + kLongestInstant)) ++count;
            judgeTogether(rest.first(count));
            rest = rest.subspan(count);
        }
        return std::move(_blows);
    }

private:
    static constexpr double kLongestInstant = 1e-3;

    /// An earlier touch.
    struct Known {
        Touch touch;
        Box bounds = {}; ///< Of its face, with the allowance.
        /// The side from which its face is being run into, and how fast. They are zero for a touch that rolls on.
        Vec3 front = Vec3::Zero();
        double closing = 0;
        // These are worked out when they are first needed.
        std::optional<bool> isBuried = {};
        std::optional<bool> isHidden = {};
    };

    bool isClosingOn(const Touch& touch, const Vec3& normal) const {
        return -touch.velocity.dot(normal) > std::max(_approach.rounding(), kLeastClosingShare * touch.velocity.norm());
    }
    bool isClosing(const Touch& touch) const { return isClosingOn(touch, touch.normal); }

    /// A step may start just as an edge of one surface passes through the other. The faces on both sides of that edge
    /// then seem only to touch, the ones arriving and the others leaving, though the surfaces cross.
    std::vector<Touch> withStraddlingAsCrossing(std::vector<Touch> standing) const {
        std::array<std::vector<Touch*>, 2> passing;
        for (Touch& touch : standing) {
            if (touch.axis != SeparatingAxis::None && std::abs(closingOf(touch)) > _approach.allowance())
                passing[closingOf(touch) > 0 ? 0 : 1].push_back(&touch);
        }
        for (Touch* arriving : passing[0]) {
            for (Touch* leaving : passing[1]) {
                if (arriving->normal.dot(leaving->normal) < -kAlikeCosine &&
                    std::abs((arriving->point - leaving->point).dot(arriving->normal)) <= _approach.allowance())
                    arriving->axis = leaving->axis = SeparatingAxis::None;
            }
        }
        for (Touch& touch : standing) {
            if (touch.axis != SeparatingAxis::None) continue;
            const bool facesCentre = touch.up.dot(_approach.moverCentreAt(0) - touch.point) >= 0;
            touch.normal = touch.up = facesCentre ? touch.up : Vec3(-touch.up);
        }
        return standing;
    }

    /// Whether faces that rest against each other at the start are now driven together.
    bool isPressing(const Touch& touch) const {
        if (closingOf(touch) <= _approach.allowance()) return false;
        return _strict ||
               (touch.axis != SeparatingAxis::None && !Rolling(_approach, touch, false).travelsAlong(touch.normal));
    }

    void remember(const Touch& touch, const Vec3& front) {
        _known.push_back(
            {touch, grown(boundsOf(touch.face), _approach.allowance()), front, -touch.velocity.dot(front)});
    }
    /// A face that is rolled onto becomes a support, however it was first met. One that is buried does not.
    void rememberRolling(Touch touch, const Touch& support) {
        if (std::abs(touch.up.dot(support.up)) >= kAlikeCosine) {
            touch.normal = touch.up = touch.up.dot(support.up) < 0 ? Vec3(-touch.up) : touch.up;
            remember(touch, Vec3::Zero());
        }
    }
    void mark(const Touch& touch) {
        _touched[Mover].insert(touch.mover);
        _touched[Obstacle].insert(touch.obstacle);
    }

    /// Those that roll on go first, since they are the supports of the others. The rest follow with the surest normal
    /// first, and once one is a blow, the others on its wall are ploughing.
    void judgeTogether(std::span<Touch> touches) {
        std::vector<Touch> open;
        for (const Touch& touch : touches) {
            const bool isOld = _touched[Mover].contains(touch.mover) && _touched[Obstacle].contains(touch.obstacle);
            if (isOld && touch.time > 0) continue;
            if (!isClosing(touch) || (touch.carries && !_strict)) {
                remember(touch, Vec3::Zero());
            } else if (isPloughingBeside(touch)) {
                remember(touch, touch.normal);
            } else if (const Touch* support = supportOf(touch, _known)) {
                rememberRolling(touch, *support);
            } else {
                open.push_back(touch);
            }
        }
        std::ranges::stable_sort(open, {}, [&](const Touch& touch) {
            return std::pair(touch.axis, !isClosingOn(touch, facingMotion(touch)));
        });
        for (const Touch& touch : open) judge(touch);
        for (const Touch& touch : touches) mark(touch);
    }

    void judge(Touch touch) {
        if (isPloughing(touch)) return remember(touch, touch.normal);
        if (const Touch* support = supportOf(touch, _known)) return rememberRolling(touch, *support);
        const Rolling rolling(_approach, touch, _strict);
        if (const std::optional<Vec3> glancing = rolling.glancingNormal()) touch.normal = *glancing;
        if (!isClosing(touch)) return remember(touch, Vec3::Zero());
        if (const Touch* support = supportOf(touch, supportsBefore(touch))) return rememberRolling(touch, *support);
        touch.normal = normalOf(touch);
        if (!isPloughing(touch) && !leavesWall(touch) && !wasReported(touch)) report(touch);
        remember(touch, touch.normal);
    }

    /// How far the mover's piece reaches behind the face.
    double depthBehind(const Touch& touch, std::uint32_t piece) const {
        const Affine& pose = _approach.stateOf(Mover, piece, touch.time).pose;
        const Vec3 up = pose.linear.transpose() * touch.up;
        double lowest = kInfinity;
        for (const Vec3f& vertex : _approach[Mover].meshOf(piece).vertices())
            lowest = std::min(lowest, vertex.cast<double>().dot(up));
        return (touch.face[0] - pose.translation).dot(touch.up) - lowest;
    }

    /// A sunk mover also travels along the sides of tiles, under their tops. Each of the two faces lies behind the
    /// other, and the one that carries is the one that the mover is less deep in.
    bool isHidden(Known& known, std::span<const Known> among) const {
        if (known.isHidden) return *known.isHidden;
        const Touch& touch = known.touch;
        const Rolling rolling(_approach, touch, false);
        const auto cover = std::find_if(among.begin(), among.end(),
                                        [&](const Known& other) { return rolling.isBuriedBy(other.touch); });
        return known.isHidden.emplace(cover != among.end() && !touch.carries &&
                                      (cover->touch.carries || depthBehind(cover->touch, touch.mover.piece) <
                                                                   depthBehind(touch, touch.mover.piece)));
    }

    /// One of these touches whose surface the new one continues, or null.
    const Touch* supportOf(const Touch& touch, std::vector<Known>& among) const {
        const Rolling rolling(_approach, touch, _strict);
        const auto found = std::find_if(among.rbegin(), among.rend(), [&](Known& known) {
            return rolling.continues(known.touch) && !isHidden(known, among);
        });
        return found == among.rend() ? nullptr : &found->touch;
    }

    /// All that the mover touches a moment before, on this obstacle and on its neighbours.
    std::vector<Known>& supportsBefore(const Touch& touch) {
        const double time = std::max(0.0, touch.time - 2 * _approach.allowance() / touch.velocity.norm());
        if (_supportsTime && std::abs(time - *_supportsTime) <= (touch.time - time) / 2) return _supports;
        if (!_neighbours) _neighbours.emplace(_context.neighbours(_aMoves));
        _supportsTime = time;
        _supports.clear();
        const auto addFrom = [&](const BodyApproach& approach) {
            for (const Touch& support : touchesAt(approach, time)) _supports.push_back({support});
        };
        addFrom(_approach);
        for (const Collider& neighbour : *_neighbours) addFrom(_approach.against(neighbour));
        return _supports;
    }

    /// Where a face rises out of a support, the mover meets its lower edge. The blow is on the face all the same.
    Vec3 normalOf(const Touch& touch) {
        const Vec3 front = facingMotion(touch);
        if (touch.axis == SeparatingAxis::ObstacleFace || !isClosingOn(touch, front)) return touch.normal;
        const Rolling rolling(_approach, touch, _strict);
        std::vector<Known>& supports = supportsBefore(touch);
        const bool rises = std::any_of(supports.begin(), supports.end(), [&](Known& known) {
            return rolling.isAtLevelOf(known.touch) && !isHidden(known, supports);
        });
        return rises ? front : touch.normal;
    }

    /// Whether the earlier touch is being run into nearly as fast as the new one. A face that is buried under a support
    /// is crossed all the time, and excuses nothing but itself.
    bool isPloughed(Known& known, const Touch& touch) {
        if (known.touch.carries || known.closing <= 0 || known.closing < closingOf(touch) / 2) return false;
        if (known.touch.time > 0 || known.touch.obstacle == touch.obstacle) return true;
        if (!known.isBuried) {
            const Rolling rolling(_approach, known.touch, false);
            known.isBuried = std::any_of(_known.begin(), _known.end(), [&](const Known& support) {
                return support.touch.time == 0 && rolling.isBuriedBy(support.touch);
            });
        }
        return !*known.isBuried;
    }

    bool isPloughing(const Touch& touch) { return isPloughingBeside(touch) || isPloughingLevel(touch); }

    /// Whether the touch is on a face that is being ploughed, or on its border.
    bool isPloughingBeside(const Touch& touch) {
        return std::any_of(_known.rbegin(), _known.rend(), [&](Known& known) {
            return known.bounds.contains(touch.point) &&
                   (closestPoint(known.touch.face, touch.point) - touch.point).norm() <= _approach.allowance() &&
                   isPloughed(known, touch);
        });
    }

    /// Whether the touch is elsewhere on a wall that is being ploughed. A second wall is deeper than all of the first.
    bool isPloughingLevel(const Touch& touch) {
        const Touch* nearest = nullptr;
        double least = kInfinity;
        for (Known& known : _known) {
            const Vec3 toKnown = known.touch.point - touch.point;
            const double length = toKnown.norm();
            if (length >= least || known.front.dot(touch.normal) < kSameWallCosine) continue;
            const double hollow = _approach.allowance() + length * known.front.cross(touch.normal).norm() / 2;
            if (toKnown.dot(touch.normal) > hollow || !isPloughed(known, touch)) continue;
            nearest = &known.touch;
            least = length;
        }
        if (!nearest) return false;

        bool joined = false;
        for (const std::uint32_t piece : {touch.obstacle.piece, nearest->obstacle.piece}) {
            _approach.forEachFaceNear(Obstacle, piece, touch.time, (nearest->point + touch.point) / 2,
                                      _approach.allowance() + kSameWallSag * least, [&](const Triangle& face) {
                                          const Vec3 normal = areaNormal(face).normalized();
                                          joined = joined || std::abs(normal.dot(touch.normal)) >= kSameWallCosine;
                                          return joined ? Walk::Stop : Walk::Continue;
                                      });
        }
        return joined;
    }

    /// Whether the touch is on the far side of a closed wall that is being ploughed, from within.
    bool leavesWall(const Touch& touch) {
        const std::uint32_t piece = touch.obstacle.piece;
        const LocalShell* shell = nullptr;
        for (Known& known : _known) {
            if (known.touch.obstacle.piece != piece || known.front.dot(touch.normal) <= 0 || !isPloughed(known, touch))
                continue;
            shell = shell ? shell : &shellOf(touch.obstacle);
            if (!shell->isClosed()) return false;
            if (!shell->has(known.touch.obstacle.triangle)) continue;
            const Vec3 middle = (touch.face[0] + touch.face[1] + touch.face[2]) / 3;
            const Vec3 side = facingMotion(touch);
            const Affine toVertices = _approach.stateOf(Obstacle, piece, touch.time).pose.inverse();
            return shell->encloses(toVertices(Vec3(middle + _approach.rounding() * side)), toVertices.direction(side));
        }
        return false;
    }

    const LocalShell& shellOf(const Feature& face) {
        for (const auto& [piece, shell] : _shells) {
            if (piece == face.piece && shell.has(face.triangle)) return shell;
        }
        return _shells.emplace_back(face.piece, LocalShell(_approach[Obstacle].meshOf(face.piece), face.triangle))
            .second;
    }

    Vec3 normalFromA(const Touch& touch) const {
        return _approach.frameAt(touch.time).direction(_aMoves ? Vec3(-touch.normal) : touch.normal);
    }

    bool wasReported(const Touch& touch) const {
        return touch.time < kLateInStep && touch.time * closingOf(touch) <= 2 * _approach.rounding() &&
               std::any_of(_context.normalsBefore.begin(), _context.normalsBefore.end(),
                           [&](const Vec3& normal) { return normal.dot(normalFromA(touch)) >= kAlikeCosine; });
    }

    void report(const Touch& touch) {
        const Vec3 point = _approach.frameAt(touch.time)(touch.point);
        const FeaturePair features{_aMoves ? touch.mover : touch.obstacle, _aMoves ? touch.obstacle : touch.mover};
        _blows.push_back({touch.time, features, point, point, normalFromA(touch), closingOf(touch)});
    }

    bool _aMoves;
    bool _strict;
    BodyApproach _approach;
    const BlowContext& _context;

    std::vector<Known> _known;
    std::array<std::set<Feature>, 2> _touched; ///< By Party.
    std::deque<std::pair<std::uint32_t, LocalShell>> _shells;
    std::optional<std::vector<Collider>> _neighbours;
    std::optional<double> _supportsTime;
    std::vector<Known> _supports;
    std::vector<BodyImpact> _blows;
};

bool isEarlier(const BodyImpact& left, const BodyImpact& right) {
    return left.time < right.time;
}

} // namespace

std::vector<BodyImpact> blowsBetween(const Collider& a, const Collider& b, const BlowContext& context) {
    std::vector<BodyImpact> blows = BlowFinder(a, b, context, false).find();
    std::stable_sort(blows.begin(), blows.end(), isEarlier);
    return blows;
}

std::optional<BodyImpact> firstObstruction(const Collider& a, const Collider& b, const BlowContext& context) {
    const std::vector<BodyImpact> blows = BlowFinder(a, b, context, true).find();
    return blows.empty() ? std::nullopt : std::optional(*std::min_element(blows.begin(), blows.end(), isEarlier));
}

} // namespace osgcollide::core
