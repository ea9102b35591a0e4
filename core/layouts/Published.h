// Building the published trees: all kinds but the wide one.
#pragma once

#include "core/layouts/Skeleton.h"

namespace osgcollide::core {

/// Splits top-down on the longest axis, and reorders `faces` and their `numbers` alike. There must be some.
Skeleton buildSkeleton(LayoutKind kind, std::span<const Vec3f> vertices, std::span<Face> faces,
                       std::span<std::uint32_t> numbers);

std::shared_ptr<const Layout> encodeAs(LayoutKind kind, const Skeleton& skeleton);

} // namespace osgcollide::core
