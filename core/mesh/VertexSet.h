#pragma once

#include "core/geometry/Primitives.h"

#include <span>
#include <vector>

namespace osgcollide::core {

bool allFinite(std::span<const Vec3f> points);

/// Positions as float offsets from a double origin.
struct VertexSet {
    std::vector<Vec3f> offsets;
    Vec3 origin = Vec3::Zero();

    /// Keeps values that are floats bit for bit, and moves the origin only for points far from it.
    /// Points that are not finite stay so. Only those that are `used` choose the origin; if that is empty, all do.
    static VertexSet fromDoubles(std::span<const Vec3> points, const std::vector<bool>& used = {});

    bool allFinite() const { return core::allFinite(offsets); }
};

} // namespace osgcollide::core
