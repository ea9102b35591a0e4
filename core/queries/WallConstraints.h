#pragma once

#include "core/queries/OverlapSummary.h"

namespace osgcollide::core {

/// The shortest translation of B that takes it off several faces of A at once, as out of the corner of a room.
///
/// Each face that a piece of B crosses is a *wall*: the piece must end wholly on the side of its plane on which the
/// middle of B is. That is one linear constraint on the translation, and the shortest translation that meets them all
/// is a quadratic program in three unknowns. Inside a convex skin it is the minimum translation, once all the walls
/// that matter have been added. Elsewhere it is a guess, which the caller must test.
class WallConstraints {
public:
    /// The piece is to end `margin` away from each wall. A translation of `limit` or more is of no use.
    WallConstraints(const BodyPair& pair, double margin, double limit);

    /// Adds the walls of these overlaps, which may be from another position of B. Returns whether that has changed the
    /// translation to one that is still shorter than the limit.
    bool add(const OverlapSummary& overlaps);

    const Vec3& translation() const { return _translation; }

private:
    /// The constraint normal . translation >= distance.
    struct Wall {
        Vec3 normal;
        double distance;
    };

    double depthBehind(const Vec3& normal, const Vec3& onPlane, std::uint32_t piece) const;
    bool isBroken(const Wall& wall) const;
    bool solveOnLastWall();

    const BodyPair& _pair;
    double _margin;
    double _limit;
    Vec3 _middle;
    std::vector<Wall> _walls;
    Vec3 _translation = Vec3::Zero();
};

} // namespace osgcollide::core
