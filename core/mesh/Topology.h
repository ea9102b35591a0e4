#pragma once

#include "core/geometry/Primitives.h"

#include <span>
#include <vector>

namespace osgcollide::core {

/// How triangles join, with corners matched by position rather than by index.
struct Topology {
    /// Whether every edge borders an even number of triangles, with repeated triangles counted once.
    bool closed = false;
    /// One corner of each connected sheet.
    std::vector<Vec3> sheetCorners;

    static Topology of(std::span<const Triangle> triangles);
};

} // namespace osgcollide::core
