#pragma once

#include "core/queries/BodyQueries.h"
#include "osgcollide/WorldTypes.h"

namespace osgcollide {

/// Two objects that touch.
struct Touch {
    ObjectPair objects;
    core::BodyWitness witness;
    std::vector<ContactEvent> begun; ///< Those that have not ended.
    std::uint64_t lastTested = 0;    ///< The number of a step.
};

/// The touching pairs, reached from either object in time that follows that object's own touches.
class TouchTable {
public:
    /// kNoIndex if the objects with these indices do not touch.
    std::uint32_t find(std::uint32_t a, std::uint32_t b) const;
    std::span<const std::uint32_t> touchesOf(std::uint32_t object) const {
        return object < _byObject.size() ? std::span(_byObject[object]) : std::span<const std::uint32_t>();
    }

    Touch& operator[](std::uint32_t touch) { return _entries[touch].touch; }
    const Touch& operator[](std::uint32_t touch) const { return _entries[touch].touch; }

    std::uint32_t insert(const ObjectPair& objects);
    void erase(std::uint32_t touch);

    /// The pairs as of the last `publish`.
    const std::vector<ObjectPair>& sorted() const { return _sorted; }
    void publish();

private:
    struct Entry {
        Touch touch;
        std::array<std::uint32_t, 2> places{}; ///< In the lists of its two objects.
    };

    std::vector<Entry> _entries;
    std::vector<std::uint32_t> _free;
    std::vector<std::vector<std::uint32_t>> _byObject;
    std::vector<ObjectPair> _sorted;
    std::vector<ObjectPair> _inserted;
    std::vector<ObjectPair> _erased;
    std::vector<ObjectPair> _scratch;
};

} // namespace osgcollide
