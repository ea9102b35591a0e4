// The program is solved incrementally, as in Seidel's algorithm for linear programs. The invariant is that the
// translation is the shortest one that meets all walls so far. If a new wall is broken, the new optimum lies on it, so
// the same argument is applied within its plane, and then along a line.

#include "core/queries/WallConstraints.h"

#include "core/queries/Dispatch.h"

namespace osgcollide::core {

WallConstraints::WallConstraints(const BodyPair& pair, double margin, double limit)
    : _pair(pair), _margin(margin), _limit(limit), _middle(pair.bToNear()(Vec3(pair.b().bounds().center()))) {}

/// How far the piece of B reaches behind a plane. It may stop counting at the limit.
double WallConstraints::depthBehind(const Vec3& normal, const Vec3& onPlane, std::uint32_t piece) const {
    const Piece& own = _pair.b().pieces()[piece];
    const Affine toNear = own.mesh->vertexPose(_pair.bToNear() * own.local);
    const HalfSpace behind{toNear.linear.transpose() * normal, normal.dot(onPlane - toNear.translation)};
    double depth = 0;
    walkRegion(*own.mesh, std::span(&behind, 1), [&](LeafOrderIndex index) {
        depth = std::max(depth, behind.offset - project(own.mesh->triangleAt(index), behind.normal).min);
        return depth < _limit ? Walk::Continue : Walk::Stop;
    });
    return depth;
}

bool WallConstraints::isBroken(const Wall& wall) const {
    return wall.normal.dot(_translation) < wall.distance - 0.25 * _margin;
}

/// Returns false if the walls leave no room within the limit.
bool WallConstraints::solveOnLastWall() {
    // Moves the translation onto a wall, along a direction that is square to the walls that it is already on.
    const auto slideOnto = [&](const Wall& wall, const Vec3& along) {
        const double rate = wall.normal.dot(along);
        const double gap = wall.distance - wall.normal.dot(_translation);
        if (!(std::abs(gap) * along.norm() < 2 * _limit * std::abs(rate))) return false;
        _translation += gap / rate * along;
        return _translation.norm() < _limit;
    };
    const Wall& last = _walls.back();
    _translation = last.distance * last.normal;
    for (auto second = _walls.begin(); second + 1 != _walls.end(); ++second) {
        if (!isBroken(*second)) continue;
        const Vec3 line = last.normal.cross(second->normal);
        _translation = last.distance * last.normal;
        if (!slideOnto(*second, line.cross(last.normal))) return false;
        for (auto third = _walls.begin(); third != second; ++third) {
            if (isBroken(*third) && !slideOnto(*third, line)) return false;
        }
    }
    return std::none_of(_walls.begin(), _walls.end(), [&](const Wall& wall) { return isBroken(wall); });
}

bool WallConstraints::add(const OverlapSummary& overlaps) {
    const std::span<const OverlapSummary::Member> sample = overlaps.sample();
    bool changed = false;
    for (auto member = sample.begin(); member != sample.end(); ++member) {
        const auto isSameWall = [&](const OverlapSummary::Member& other) {
            return other.pieces == member->pieces && other.a == member->a;
        };
        Vec3 normal = areaNormal(member->a).normalized();
        if (!(normal.squaredNorm() > 0.5) || std::any_of(sample.begin(), member, isSameWall)) continue;
        if (normal.dot(_middle - member->a[0]) < 0) normal = -normal;
        const Wall wall{normal, depthBehind(normal, member->a[0], member->pieces.b) + _margin};
        if (wall.distance >= _limit) return false;
        _walls.push_back(wall);
        if (!isBroken(wall)) continue;
        if (!solveOnLastWall()) return false;
        changed = true;
    }
    return changed;
}

} // namespace osgcollide::core
