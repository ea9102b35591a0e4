#pragma once

#include "core/queries/OverlapSummary.h"

namespace osgcollide::core {

/// Unit axes along which the minimum translation is likely to lie, in either direction. The likeliest come first.
std::vector<Vec3> candidateAxes(const OverlapSummary& overlaps);

} // namespace osgcollide::core
