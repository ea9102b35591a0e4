#pragma once

#include "core/geometry/Primitives.h"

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
    LocalRay(const Vec3& origin, const Vec3& direction) : _origin(origin), _direction(direction) {
        // Without branches, which a stream of random rays would mispredict.
        const Vec3 size = direction.cwiseAbs();
        _z = static_cast<int>(size.y() > size.x());
        _z += static_cast<int>(size.z() > size[_z]) * (2 - _z);
        _x = (_z + 1 + static_cast<int>(direction[_z] > 0)) % 3;
        _y = 3 - _x - _z;
    }

    const Vec3& origin() const { return _origin; }
    const Vec3& direction() const { return _direction; }

    /// The last is the one along which the direction is largest.
    std::array<int, 3> axes() const { return {_x, _y, _z}; }

    std::optional<RayCrossing> cross(const Triangle& triangle) const {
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

    std::optional<RayCrossing> crossWithin(const Triangle& seen, const Vec3& weights) const;
    std::optional<RayCrossing> crossEdgeOn(const Triangle& seen) const;

    Vec3 _origin;
    Vec3 _direction;
    int _x = 0;
    int _y = 0;
    int _z = 0;
};

} // namespace osgcollide::core
