#pragma once

#include "core/queries/BodyQueries.h"
#include "osgcollide/WorldTypes.h"
#include "osgcollide/world/NearPairTable.h"

namespace osgcollide {

/// The standing contacts of two objects.
struct PairContacts {
    ObjectPair objects;
    core::BodyWitness witness;
    std::vector<ContactEvent> begun; ///< The Begin events that have had no End yet.
    std::uint64_t lastTested = 0;    ///< The number of a step.
};

/// An entry for each pair of objects in contact.
///
/// Each object lists its own entries, and each entry knows its position in both lists, so inserting and erasing take
/// constant time, and finding takes as long as the shorter list. The sorted list of pairs is brought up to date once a
/// step, by merging in that step's changes.
class ContactTable {
public:
    /// The entry of the objects with these indices, of which `a` is the lower; or kNoIndex.
    std::uint32_t find(std::uint32_t a, std::uint32_t b) const;
    std::span<const std::uint32_t> entriesOf(std::uint32_t object) const {
        return object < _byObject.size() ? std::span(_byObject[object]) : std::span<const std::uint32_t>();
    }

    PairContacts& operator[](std::uint32_t index) { return _entries[index].contacts; }
    const PairContacts& operator[](std::uint32_t index) const { return _entries[index].contacts; }

    std::uint32_t insert(const ObjectPair& objects);
    void erase(std::uint32_t index);

    /// The pairs as of the last `publish`.
    const std::vector<ObjectPair>& sorted() const { return _sorted; }
    void publish();

    /// What is known of the pairs that are near but not in contact. `publish` ends its step too.
    NearPairTable& nearPairs() { return _nearPairs; }

private:
    struct Entry {
        PairContacts contacts;
        std::array<std::uint32_t, 2> positions{}; ///< In the lists of its two objects.
    };

    std::vector<Entry> _entries;
    std::vector<std::uint32_t> _free;
    std::vector<std::vector<std::uint32_t>> _byObject;
    std::vector<ObjectPair> _sorted;
    std::vector<ObjectPair> _inserted;
    std::vector<ObjectPair> _erased;
    std::vector<ObjectPair> _scratch;
    NearPairTable _nearPairs;
};

} // namespace osgcollide
