#pragma once

#include "core/solid/ShellSet.h"

namespace osgcollide::core {

/// Where a shell stands among the others.
struct Nest {
    /// A shell that this one is taken out of.
    struct Host {
        std::uint32_t shell;
        /// False if both are wound the same way, as a solid insert and its host are too.
        bool certain;
    };

    std::vector<Host> hosts; ///< Empty unless it is a cavity.

    bool isCavity() const { return !hosts.empty(); }
};

/// One for each shell. `parts` gives the part of each shell, or kNoIndex for one that belongs to no single part.
std::vector<Nest> nestShells(const Skin& skin, std::span<const Shell> shells, const ShellSet& set,
                             std::span<const std::uint32_t> parts);

} // namespace osgcollide::core
