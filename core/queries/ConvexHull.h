#pragma once

#include "core/body/Body.h"

namespace osgcollide::core {

struct PosedBody {
    const Body* body;
    Affine pose;
};

/// Whether no triangle of the first bodies touches the convex hull of the others. True if there are no others.
bool isClearOfHull(std::span<const PosedBody> bodies, std::span<const PosedBody> others);

} // namespace osgcollide::core
