#pragma once

#include "core/queries/NearPair.h"

#include <mutex>

namespace osgcollide {

/// A core::NearPair for each pair of objects that stays apart, and is costly to test.
///
/// Most pairs are neither, and cost one lookup. In each step, an eighth of those without an entry are sampled, which
/// also staggers the proofs. A pair that is found apart at some cost gets an entry from the next step on, and loses it
/// when it is no longer tested. An entry checks for itself that its bodies are unchanged, so objects may come and go.
class NearPairTable {
public:
    /// Whether the surfaces of the objects with these indices meet, which `query` says if no proof does. Different
    /// pairs may be asked about on different threads.
    bool meet(std::uint32_t a, std::uint32_t b, const core::BodyPair& bodies, const core::NearPair::Query& query);
    /// After each step's questions.
    void endStep();

private:
    struct Entry {
        std::uint64_t key = 0;
        std::uint64_t lastAsked = 0; ///< The number of a step.
        core::NearPair pair;
    };

    /// The slot that has the key's entry, or else the vacant one at which it belongs.
    std::size_t slotOf(std::uint64_t key) const;

    std::vector<Entry> _entries; ///< Those from `_size` on are spare.
    std::size_t _size = 0;
    std::vector<std::uint32_t> _slots{core::kNoIndex}; ///< A hash table of the entries, with linear probing.
    std::uint64_t _step = 0;
    std::mutex _mutex;
    std::vector<std::uint64_t> _newKeys; ///< Guarded by `_mutex`.
};

} // namespace osgcollide
