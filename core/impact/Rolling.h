#pragma once

// Whether a new touch only continues the surface that already carries the mover.
//
// A *support* is an earlier touch whose face the mover travels along. The faces of the obstacle are judged against it,
// and never the normal between two triangles, which at a seam points straight against the motion.
//
// - A face that is *gentle*, meaning that it is tilted little against the support, is the next facet, provided that it
//   is met at the same place on the mover. A second wheel that lands is another place.
// - A steep face is struck only if it stands above the support. The side of the next tile, which a sunk wheel meets
//   head-on, does not. A kerb does.

#include "core/impact/Touches.h"

namespace osgcollide::core {

/// The cosine of 35 degrees. Two directions that differ by less are *alike*.
inline constexpr double kAlikeCosine = 0.819;

/// One touch to be judged against supports.
class Rolling {
public:
    /// If `strict`, a face carries only if the motion takes the mover no deeper into it than the allowance.
    Rolling(const BodyApproach& approach, const Touch& touch, bool strict)
        : _approach(approach), _touch(touch), _strict(strict) {}

    /// Whether the mover travels along a plane with this normal at the touch, by sliding or by rolling.
    bool travelsAlong(const Vec3& normal) const;
    bool continues(const Touch& support) const;
    /// Whether the face is steep against the support, and does not stand above it.
    bool isBuriedBy(const Touch& support) const;
    /// Whether the touch itself is no higher than the support, and near it.
    bool isAtLevelOf(const Touch& support) const { return isSupport(support) && isUnder(_touch.point, support, 0); }

    /// A normal along which the surfaces about the touch overlap by no more than the allowance, and which they close
    /// on much more slowly than on the touch's own. A flush sill has one, even if nothing carries the mover.
    std::optional<Vec3> glancingNormal() const;

private:
    bool isSupport(const Touch& support) const;
    bool isGentleAgainst(const Touch& support) const;
    bool isAtPlaceOf(const Touch& support) const;
    /// The highest point of the obstacle's face straight above the touch.
    Vec3 topAlong(const Vec3& up) const;
    bool isUnder(const Vec3& point, const Touch& support, double slope) const;
    double speedAlong(const Vec3& normal) const;

    const BodyApproach& _approach;
    const Touch& _touch;
    bool _strict;
};

} // namespace osgcollide::core
