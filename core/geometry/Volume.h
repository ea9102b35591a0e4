#pragma once

#include "core/geometry/Affine.h"

#include <variant>
#include <vector>

namespace osgcollide::core {

/// A closed convex solid, described in a frame of its own.
class Volume {
public:
    /// The points within `radius` of the segment.
    static Volume capsule(const Vec3& start, const Vec3& end, double radius);
    static Volume box(const Affine& pose, const Box& box);
    static Volume intersection(std::vector<HalfSpace> halfSpaces);

    const Affine& frame() const { return _frame; }

    /// Half-spaces that contain the volume, for points that `toFrame` maps into its frame.
    void enclose(const Affine& toFrame, std::vector<HalfSpace>& halfSpaces) const;
    /// False only if the box, mapped into its frame, is clear of the volume.
    bool mayTouch(const Affine& toFrame, const Box& box) const;
    /// For a triangle in its frame.
    bool touches(const Triangle& triangle) const;

private:
    struct Capsule {
        Vec3 end; ///< It starts at the frame's origin.
        double radius;
    };
    struct Polytope {};

    Affine _frame;
    std::variant<Polytope, Capsule, Box> _shape;
    std::vector<HalfSpace> _halfSpaces; ///< The shape itself, if that is a Polytope.
};

} // namespace osgcollide::core
