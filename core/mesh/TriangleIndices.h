#pragma once

// The two ways to name a mesh's triangle. They are distinct types, so that one cannot be passed for the other.

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

/// The name that the mesh's maker gave a triangle. It lasts through all edits, and is the public interface's "number".
enum class TriangleId : std::uint32_t {};

/// Where a triangle is stored: its position in the order of the wide BVH's leaves. Any edit may change it, so it must
/// never decide an answer or the order of answers.
enum class LeafOrderIndex : std::uint32_t {};

inline constexpr TriangleId kNoTriangleId{kNoIndex};
inline constexpr LeafOrderIndex kNoLeafOrderIndex{kNoIndex};

constexpr std::uint32_t raw(TriangleId id) {
    return static_cast<std::uint32_t>(id);
}
constexpr std::uint32_t raw(LeafOrderIndex index) {
    return static_cast<std::uint32_t>(index);
}

} // namespace osgcollide::core
