#pragma once

// One tree against a fan of rays, which are in the coordinates of its vertices or boxes.

#include "core/geometry/LocalRay.h"
#include "core/kernels/RayTree.h"
#include "core/mesh/TriangleMesh.h"

namespace osgcollide::core {

inline constexpr std::uint32_t kFanSize = 16;

/// A bit for each ray of a fan.
using FanMask = std::uint32_t;
/// A number for each ray of a fan.
using FanValues = std::array<double, kFanSize>;

/// A packet of rays from one origin. Those that point alike share the cost of a walk.
struct RayFan {
    Vec3 origin;
    std::array<FanValues, 3> directions; ///< By axis. Rays that are not in use need valid ones too.
    bool cullBackFaces;

    Vec3 direction(std::uint32_t ray) const { return {directions[0][ray], directions[1][ray], directions[2][ray]}; }
    void setDirection(std::uint32_t ray, const Vec3& to) {
        for (int axis = 0; axis < 3; ++axis) directions[axis][ray] = to[axis];
    }
};

namespace wide {

/// Whether the origin is near enough to the mesh for walkFan, which cannot advance it as the walks of single rays do.
inline bool suitsFan(const TriangleMesh& mesh, const Vec3& origin) {
    constexpr double kFarthestInUnits = 1024;
    const UnitFrame& frame = mesh.tree().frame;
    return largestMagnitude(origin - frame.centre.cast<double>()) * frame.scale <= kFarthestInUnits;
}

/// For each of the `rays`, visits all its nearest crossings up to the parameter in `limits`, and perhaps some others.
/// The visitor may lower the limits. The mesh must not be empty, and must suit the fan.
void walkFan(const TriangleMesh& mesh, const RayFan& fan, FanMask rays, const FanValues& limits,
             FunctionRef<void(std::uint32_t ray, LeafOrderIndex index, const RayCrossing&)> visit);

/// Visits every box that any of the `rays` enters up to its limit, and perhaps a few others, with a mask that holds
/// those rays. A box may be visited again for other rays. The visitor may lower the limits.
void walkFan(const RayTree& tree, const RayFan& fan, FanMask rays, const FanValues& limits,
             FunctionRef<void(std::uint32_t id, FanMask rays)> visit);

} // namespace wide

} // namespace osgcollide::core
