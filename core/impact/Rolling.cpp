#include "core/impact/Rolling.h"

#include "core/geometry/Polygon.h"
#include "core/geometry/TriangleDistance.h"

#include <cmath>

namespace osgcollide::core {
namespace {

/// The greatest closing speed of rolling, as a share of the speed of travel. Each facet of an octagon comes down at
/// 0.83 of it, and the side of a cube that topples at 2.
constexpr double kRollingSlope = 0.9;
/// What lies deeper than the allowance under a support is out of the way only if the mover keeps this level with it.
constexpr double kLevelSlope = 0.2;
constexpr double kGentleSlope = 0.7; ///< The tangent that goes with kAlikeCosine.

// Shares of the mover's size.
constexpr double kReachOfSupport = 0.02; ///< A support reaches this far beyond its face, over the gap to the next tile.
constexpr double kSamePlace = 0.1;       ///< Touches this near are at one place, as the blocks of a tread are.
constexpr double kGlancingRadius = 0.05; ///< The surfaces this near to a touch decide whether it is a glancing one.

} // namespace

double Rolling::speedAlong(const Vec3& normal) const {
    return std::max(_touch.velocity.cross(normal).norm(), _touch.centreVelocity.cross(normal).norm());
}

bool Rolling::travelsAlong(const Vec3& normal) const {
    if (_strict) return -_touch.velocity.dot(normal) <= _approach.allowance();
    return std::abs(_touch.velocity.dot(normal)) <= kRollingSlope * speedAlong(normal);
}

/// A face that the mover has only reached by an edge, such as the top of a kerb, does not carry it.
bool Rolling::isSupport(const Touch& support) const {
    if (support.carries) return true;
    const bool isEdgeOn =
        support.axis != SeparatingAxis::None && std::abs(support.normal.dot(support.up)) < kAlikeCosine;
    return !isEdgeOn && travelsAlong(support.up);
}

bool Rolling::isGentleAgainst(const Touch& support) const {
    const bool leavesGround = support.carries && _touch.isGround && !_touch.carries;
    return std::abs(_touch.up.dot(support.up)) >= kAlikeCosine && !leavesGround;
}

Vec3 Rolling::topAlong(const Vec3& up) const {
    const Vec3 across = _touch.up.cross(up).normalized();
    std::vector<Vec3> strip(_touch.face.begin(), _touch.face.end());
    std::vector<Vec3> scratch;
    for (const double side : {1.0, -1.0})
        clipPolygon(strip, {side * across, side * across.dot(_touch.point) + _approach.allowance()}, scratch);
    strip.push_back(_touch.point);
    return *std::max_element(strip.begin(), strip.end(),
                             [&](const Vec3& left, const Vec3& right) { return left.dot(up) < right.dot(up); });
}

/// Beyond the support's face, its surface may rise at `slope`.
bool Rolling::isUnder(const Vec3& point, const Touch& support, double slope) const {
    const double height = (point - support.face[0]).dot(support.up);
    const double reach = _approach.allowance() + kReachOfSupport * _approach.moverSize();
    if (height > _approach.allowance() + slope * reach) return false;
    const Vec3 foot = point - height * support.up;
    const double beyond = (closestPoint(support.face, foot) - foot).norm();
    const double level = _approach.allowance() + slope * beyond;
    if (beyond > reach || height > level) return false;
    return height >= -level || support.carries ||
           std::abs(_touch.centreVelocity.dot(support.up)) <= kLevelSlope * speedAlong(support.up);
}

/// Where the ground bends by an angle, a wheel meets the next facet some way round its rim. The chord between the two
/// places then stays within an eighth of that angle, times its length, of the rim.
bool Rolling::isAtPlaceOf(const Touch& support) const {
    const Triangle resting = _approach.stateOf(Mover, support.mover.piece, _touch.time).pose(support.moverFace);
    const Vec3 nearest = closestPoint(resting, _touch.point);
    const double length = (nearest - _touch.point).norm();
    if (length <= kSamePlace * _approach.moverSize()) return true;
    if (support.mover.piece != _touch.mover.piece) return false;

    bool joined = false;
    const double sag = _approach.allowance() + length * _touch.up.cross(support.up).norm() / 4;
    _approach.forEachFaceNear(Mover, _touch.mover.piece, _touch.time, (nearest + _touch.point) / 2, sag,
                              [&](const Triangle& /*face*/) {
                                  joined = true;
                                  return Walk::Stop;
                              });
    return joined;
}

bool Rolling::isBuriedBy(const Touch& support) const {
    return !isGentleAgainst(support) && isAtLevelOf(support) && isUnder(topAlong(support.up), support, 0);
}

bool Rolling::continues(const Touch& support) const {
    if (!isGentleAgainst(support)) {
        return isSupport(support) && (_touch.point - support.face[0]).dot(support.up) <= _approach.allowance() &&
               isUnder(topAlong(support.up), support, 0);
    }
    if (!isSupport(support) || !travelsAlong(_touch.up.dot(support.up) < 0 ? -_touch.up : _touch.up)) return false;
    return (_touch.normal.dot(support.up) >= kAlikeCosine || isUnder(_touch.point, support, kGentleSlope)) &&
           isAtPlaceOf(support);
}

std::optional<Vec3> Rolling::glancingNormal() const {
    const std::array pieces{_touch.mover.piece, _touch.obstacle.piece};
    const double radius = 2 * _approach.allowance() + kGlancingRadius * _approach.moverSize();
    std::array<std::vector<Triangle>, 2> around;
    std::vector<Vec3> candidates;
    for (const Party party : {Mover, Obstacle}) {
        _approach.forEachFaceNear(party, pieces[party], _touch.time, _touch.point, radius, [&](const Triangle& face) {
            around[party].push_back(face);
            const bool isBeside = (closestPoint(face, _touch.point) - _touch.point).norm() <= 2 * _approach.allowance();
            if (const Vec3 normal = areaNormal(face); isBeside && !normal.isZero(0))
                candidates.insert(candidates.end(), {normal.normalized(), -normal.normalized()});
            return Walk::Continue;
        });
    }
    const auto closingOn = [&](const Vec3& normal) { return -_touch.velocity.dot(normal); };
    std::sort(candidates.begin(), candidates.end(), [&](const Vec3& left, const Vec3& right) {
        return closingOn(left) != closingOn(right) ? closingOn(left) < closingOn(right) : lexicallyBefore(left, right);
    });
    for (const Vec3& normal : candidates) {
        if (closingOn(normal) > closingOn(_touch.normal) / 2) break;
        double top = -kInfinity;
        for (const Triangle& face : around[Obstacle]) top = std::max(top, project(face, normal).max);
        const auto isAbove = [&](const Triangle& face) {
            return project(face, normal).min >= top - _approach.allowance();
        };
        if (std::all_of(around[Mover].begin(), around[Mover].end(), isAbove)) return normal;
    }
    return std::nullopt;
}

} // namespace osgcollide::core
