#include "osgcollide/world/NearPairTable.h"

#include <bit>

namespace osgcollide {
namespace {

constexpr std::uint64_t kSamplingPeriod = 8;
/// About a microsecond. An entry is seldom in the processor's caches, and most pairs soon meet or part.
constexpr std::uint64_t kEffortWorthAnEntry = 600;
/// How many steps an entry outlasts its last question, for objects that move less often than the world steps.
constexpr std::uint64_t kStepsKept = 4;

std::uint64_t scrambled(std::uint64_t key) {
    return (key ^ key >> 29U) * 0x9e3779b97f4a7c15 >> 32U;
}

} // namespace

std::size_t NearPairTable::slotOf(std::uint64_t key) const {
    const std::size_t mask = _slots.size() - 1;
    std::size_t slot = scrambled(key) & mask;
    while (_slots[slot] != core::kNoIndex && _entries[_slots[slot]].key != key) slot = (slot + 1) & mask;
    return slot;
}

bool NearPairTable::meet(std::uint32_t a, std::uint32_t b, const core::BodyPair& bodies,
                         const core::NearPair::Query& query) {
    const std::uint64_t key = std::uint64_t{a} << 32U | b;
    if (const std::uint32_t index = _slots[slotOf(key)]; index != core::kNoIndex) {
        _entries[index].lastAsked = _step;
        return _entries[index].pair.isWithin([&]() -> const core::BodyPair& { return bodies; }, 0, query);
    }
    if ((scrambled(key) + _step) % kSamplingPeriod != 0) return query(nullptr);

    core::TestCounts counts;
    if (query(&counts)) return true;
    if (counts.effort() >= kEffortWorthAnEntry) {
        const std::scoped_lock lock(_mutex);
        _newKeys.push_back(key);
    }
    return false;
}

void NearPairTable::endStep() {
    ++_step;
    bool changed = !_newKeys.empty();
    for (std::size_t index = _size; index-- > 0;) {
        if (_entries[index].lastAsked + kStepsKept >= _step) continue;
        if (index != --_size) std::swap(_entries[index], _entries[_size]);
        changed = true;
    }
    if (!changed) return;

    if (_entries.size() < _size + _newKeys.size()) _entries.resize(_size + _newKeys.size());
    for (const std::uint64_t key : _newKeys) {
        Entry& entry = _entries[_size++];
        entry.key = key;
        entry.lastAsked = _step;
        entry.pair.restart();
    }
    _newKeys.clear();
    _slots.assign(std::bit_ceil(8 * _size + 1), core::kNoIndex);
    for (std::uint32_t index = 0; index < _size; ++index) _slots[slotOf(_entries[index].key)] = index;
}

} // namespace osgcollide
