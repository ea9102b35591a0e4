#pragma once

#include "core/geometry/Primitives.h"
#include "core/geometry/Rounding.h"

#include <optional>

namespace osgcollide::core {

/// Where a ray meets a triangle, by its parameter.
struct RayCrossing {
    double enters;
    double leaves;  ///< Greater than `enters` only if the ray runs in the triangle's plane.
    int facing;     ///< +1 if the corners run anticlockwise as the ray sees them, -1 if clockwise, 0 if edge on.
    bool onOutline; ///< On an edge or a corner, where the triangle's neighbours are met too.
};

/// The points origin + t * direction for t >= 0.
///
/// Its test is watertight (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection"): each corner is sheared
/// into the ray's view on its own, so triangles that share an edge agree on which side of it the ray passes.
class LocalRay {
public:
    EIGEN_ALWAYS_INLINE LocalRay(const Vec3& origin, const Vec3& direction) : _origin(origin), _direction(direction) {
        // Without branches, which a stream of random rays would mispredict, and without indexing, which needs memory.
        const auto bit = [](bool holds) { return static_cast<int>(holds); };
        const double x = std::abs(direction.x());
        const double y = std::abs(direction.y());
        _z = bit(y > x);
        _z += bit(std::abs(direction.z()) > std::max(x, y)) * (2 - _z);
        const int forward = bit(direction.x() > 0) | bit(direction.y() > 0) << 1 | bit(direction.z() > 0) << 2;
        constexpr int kNextAxes = 0b01'00'10'01; // (n + 1) % 3, for n from 3 down to 0
        _x = kNextAxes >> 2 * (_z + (forward >> _z & 1)) & 3;
        _y = 3 - _x - _z;
    }

    const Vec3& origin() const { return _origin; }
    const Vec3& direction() const { return _direction; }

    /// The last is the one along which the direction is largest.
    std::array<int, 3> axes() const { return {_x, _y, _z}; }

    EIGEN_ALWAYS_INLINE std::optional<RayCrossing> cross(const Triangle& triangle) const {
        const Triangle seen{view(triangle[0]), view(triangle[1]), view(triangle[2])};
        const Vec3 weights(side(seen[1], seen[2]), side(seen[2], seen[0]), side(seen[0], seen[1]));
        const double least = weights.minCoeff();
        const double most = weights.maxCoeff();
        if (least < 0 && most > 0) return std::nullopt;
        return crossWithin(seen, weights);
    }

private:
    /// x and y are scaled by the direction's largest component, which spares a division that would round.
    Vec3 view(const Vec3& corner) const {
        const Vec3 offset = corner - _origin;
        return {offset[_x] * _direction[_z] - offset[_z] * _direction[_x],
                offset[_y] * _direction[_z] - offset[_z] * _direction[_y], offset[_z]};
    }
    static double side(const Vec3& from, const Vec3& to) { return from.x() * to.y() - from.y() * to.x(); }

    EIGEN_ALWAYS_INLINE std::optional<RayCrossing> crossWithin(const Triangle& seen, const Vec3& weights) const {
        // The area is a sum of six products, none above reachX * reachY. Near zero, only their own rounding counts,
        // which is 6 u of that. The rest is margin.
        constexpr double kAreaRounding = 16 * kDoubleRounding;
        const auto reach = [&](int axis) {
            return std::max(std::max(std::abs(seen[0][axis]), std::abs(seen[1][axis])), std::abs(seen[2][axis]));
        };
        const double area = weights.sum();
        const double noise = kAreaRounding * reach(0) * reach(1);
        if (std::abs(area) <= noise) return crossEdgeOn(seen);

        const double depth = (weights[0] * seen[0].z() + weights[1] * seen[1].z() + weights[2] * seen[2].z()) / area;
        const double parameter = std::abs(depth) <= kShortChainRounding * reach(2) ? 0 : depth / _direction[_z];
        if (parameter < 0) return std::nullopt;
        return RayCrossing{parameter, parameter, area > 0 ? 1 : -1, weights.cwiseAbs().minCoeff() <= noise};
    }
    std::optional<RayCrossing> crossEdgeOn(const Triangle& seen) const;

    Vec3 _origin;
    Vec3 _direction;
    int _x = 0;
    int _y = 0;
    int _z = 0;
};

} // namespace osgcollide::core
