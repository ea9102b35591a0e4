#pragma once

#include "core/queries/NearPair.h"
#include "osgcollide/internal/Access.h"

namespace osgcollide {

/// What a PairCache holds besides its witness.
struct PairMemory {
    core::NearPair near;
    std::any front; ///< For the published trees.

    static PairMemory& of(PairCache& cache) {
        std::any& held = Access::front(cache);
        auto* const known = std::any_cast<PairMemory>(&held);
        return known ? *known : held.emplace<PairMemory>();
    }
};

/// core::bodiesWithin, with a cache that may be null.
inline bool cachedIsWithin(const core::BodyPair& pair, double distance, PairCache* cache) {
    Access::Witness witness(cache);
    const auto query = [&](core::TestCounts* counts) { return core::bodiesWithin(pair, distance, witness, counts); };
    const auto bodies = [&]() -> const core::BodyPair& { return pair; };
    return cache ? PairMemory::of(*cache).near.isWithin(bodies, distance, query) : query(nullptr);
}

} // namespace osgcollide
