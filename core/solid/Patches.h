#pragma once

#include "core/solid/Skin.h"

namespace osgcollide::core {

/// Some triangles of a skin, cut into manifold patches, with the closed surfaces that those can be put together to.
///
/// A *cycle* is a set of patches in which every edge has an even number of faces. A box is one cycle, and a box with an
/// inner wall has three: each half, and the whole.
struct Patches {
    struct Patch {
        /// Bit k tells whether the patch belongs to the k-th of 64 cycles that together have every patch of any cycle.
        /// So it is zero for an open patch, and a ray that starts in a cycle crosses patches whose bits do not cancel.
        std::uint64_t cycles = 0;
        /// The lowest of the patches that it depends on to be closed. Patches of different groups share no cycle that
        /// cannot be split between them.
        std::uint32_t group = 0;
        /// Whether its faces cannot all be turned to agree, as in a Klein bottle.
        bool twisted = false;
    };

    struct Member {
        std::uint32_t patch;
        int turn;      ///< 1 or -1: what makes the triangle, as the mesh winds it, agree with the rest of its patch.
        bool repeated; ///< Whether an earlier member is a copy of the same face.
    };

    std::vector<Patch> patches;
    std::vector<Member> members; ///< One for each of the copies that were given.

    /// `copies` are indices into the skin's.
    static Patches of(const Skin& skin, std::span<const std::uint32_t> copies);
};

} // namespace osgcollide::core
