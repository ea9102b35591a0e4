#pragma once

#include "core/body/Body.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// Rules out the pieces of a small body that cannot reach a much larger one, as most parts of a car cannot the terrain.
///
/// The trees of pieces cannot tell that, since all of the car is within the terrain's box. This lists the large body's
/// few triangles around the small one, and tests the pieces' boxes against their planes. Where there are many such
/// triangles, or the sizes are alike, it is of no use.
class PieceScreen {
public:
    /// The small body takes any pose that is a linear blend of the two. `reach` is along the large body's axes.
    PieceScreen(const Body& large, const Body& small, const std::array<Affine, 2>& smallToLarge, const Vec3& reach);

    /// Whether it has triangles to test against. If so, `forEachReaching` is quicker than a walk of both trees of
    /// pieces.
    bool isUsable() const { return _isUsable; }
    /// Visits the small body's pieces that may reach the large one, each with the large one's pieces near it.
    Walk forEachReaching(FunctionRef<Walk(std::uint32_t ofLarge, std::uint32_t ofSmall)> visit) const;

private:
    static constexpr std::size_t kMostTriangles = 48;

    struct Plane {
        Box bounds;
        std::array<Vec3, 2> normals; ///< At both ends, in the small body's coordinates.
        std::array<double, 2> offsets;
        double reach;
    };

    Box sweptImageOf(const Box& box) const;
    bool mayReach(const Box& box) const;

    const Body& _large;
    const Body& _small;
    std::array<Affine, 2> _smallToLarge;
    Vec3 _reach;
    std::array<Plane, kMostTriangles> _planes;
    std::size_t _count = 0;
    bool _isUsable = false;
};

} // namespace osgcollide::core
