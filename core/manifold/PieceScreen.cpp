#include "core/manifold/PieceScreen.h"

#include "core/kernels/TreeWalk.h"

namespace osgcollide::core {

Box PieceScreen::sweptImageOf(const Box& box) const {
    const Box image = _smallToLarge[0](box).extend(_smallToLarge[1](box));
    return {image.min() - _reach, image.max() + _reach};
}

PieceScreen::PieceScreen(const Body& large, const Body& small, const std::array<Affine, 2>& smallToLarge,
                         const Vec3& reach)
    : _large(large), _small(small), _smallToLarge(smallToLarge), _reach(reach) {
    constexpr std::size_t kLeastPieces = 3;
    if (small.pieces().size() < kLeastPieces) return;
    const Box around = sweptImageOf(small.bounds());
    if (large.bounds().sizes().norm() < 3 * around.sizes().norm()) return;
    _reach.array() += 1e-9 * (largestMagnitude(farthestCorner(large.bounds())) + around.sizes().norm());
    const Box wanted = sweptImageOf(small.bounds());

    const auto addPiece = [&](std::uint32_t index) {
        const Piece& piece = large.pieces()[index];
        const Affine toLarge = piece.mesh->vertexPose(piece.local);
        const Box own = toLarge.inverse()(wanted);
        std::array<HalfSpace, 6> region;
        for (int axis = 0; axis < 3; ++axis) {
            region[axis] = {Vec3::Unit(axis), own.max()[axis]};
            region[3 + axis] = {-Vec3::Unit(axis), -own.min()[axis]};
        }
        return wide::walkRegion(*piece.mesh, region, [&](LeafOrderIndex leafIndex) {
            const Triangle triangle = toLarge(piece.mesh->triangleAt(leafIndex));
            if (!overlap(boundsOf(triangle), wanted)) return Walk::Continue;
            if (_count == kMostTriangles) return Walk::Stop;
            // The interval holds the triangle even where its normal is mostly rounding.
            const Vec3 normal = areaNormal(triangle);
            const Interval heights = project(triangle, normal);
            Plane& plane = _planes[_count++];
            plane.bounds = boundsOf(triangle);
            plane.reach = normal.cwiseAbs().dot(_reach) + (heights.max - heights.min);
            for (std::size_t end = 0; end < 2; ++end) {
                plane.normals[end] = smallToLarge[end].linear.transpose() * normal;
                plane.offsets[end] = normal.dot(smallToLarge[end].translation) - heights.min;
            }
            return Walk::Continue;
        });
    };
    _isUsable = large.tree().walk([&](const Box& node) { return overlap(node, wanted) ? 0 : kInfinity; }, 0,
                                  addPiece) == Walk::Continue;
}

bool PieceScreen::mayReach(const Box& box) const {
    const Box image = sweptImageOf(box);
    const Vec3 centre = box.center();
    const Vec3 half = box.sizes() / 2;
    return std::any_of(_planes.begin(), _planes.begin() + static_cast<std::ptrdiff_t>(_count), [&](const Plane& plane) {
        if (!overlap(image, plane.bounds)) return false;
        int sides = 0;
        for (std::size_t end = 0; end < 2; ++end) {
            const double height = plane.normals[end].dot(centre) + plane.offsets[end];
            if (std::abs(height) <= plane.normals[end].cwiseAbs().dot(half) + plane.reach) return true;
            sides += height > 0 ? 1 : -1;
        }
        return sides == 0;
    });
}

Walk PieceScreen::forEachReaching(FunctionRef<Walk(std::uint32_t, std::uint32_t)> visit) const {
    return _small.tree().walk([&](const Box& node) { return mayReach(node) ? 0 : kInfinity; }, 0,
                              [&](std::uint32_t ofSmall) {
                                  const Box image = sweptImageOf(_small.boundsOf(ofSmall));
                                  return _large.tree().walk(
                                      [&](const Box& node) { return overlap(node, image) ? 0 : kInfinity; }, 0,
                                      [&](std::uint32_t ofLarge) { return visit(ofLarge, ofSmall); });
                              });
}

} // namespace osgcollide::core
