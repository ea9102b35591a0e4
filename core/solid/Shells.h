#pragma once

#include "core/solid/Skin.h"

namespace osgcollide::core {

/// A connected closed surface. It may cross itself and have inner walls.
struct Shell {
    std::vector<std::uint32_t> copies; ///< Indices into the skin's.
    Box bounds;
    int sense = 0;      ///< 1 if the mesh winds it outward, -1 if inward, and 0 if not in one way.
    bool wound = false; ///< Whether its triangles have weights, so that it has a winding number.
};

/// What crossing one triangle means to a ray.
struct ShellLabel {
    std::uint32_t shell = kNoIndex;
    std::uint32_t openPatch = kNoIndex; ///< For a triangle in no shell, unless it repeats another.
    int weight = 0;                     ///< What leaving by its front adds to its shell's winding number.
    std::uint64_t cycles = 0;           ///< The cycles of its shell that it belongs to, as in Patches.
};

struct Shells {
    std::vector<Shell> shells;
    std::vector<ShellLabel> labels; ///< For each of the skin's copies.

    static Shells of(const Skin& skin);
};

} // namespace osgcollide::core
