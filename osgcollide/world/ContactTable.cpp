#include "osgcollide/world/ContactTable.h"

namespace osgcollide {

std::uint32_t ContactTable::find(std::uint32_t a, std::uint32_t b) const {
    const std::span<const std::uint32_t> ofA = entriesOf(a);
    const std::span<const std::uint32_t> ofB = entriesOf(b);
    for (const std::uint32_t index : ofA.size() <= ofB.size() ? ofA : ofB) {
        const ObjectPair& objects = _entries[index].contacts.objects;
        if (objects.a.index == a && objects.b.index == b) return index;
    }
    return core::kNoIndex;
}

std::uint32_t ContactTable::insert(const ObjectPair& objects) {
    if (_free.empty()) {
        _free.push_back(static_cast<std::uint32_t>(_entries.size()));
        _entries.emplace_back();
    }
    const std::uint32_t index = _free.back();
    _free.pop_back();
    Entry& entry = _entries[index];
    entry.contacts.objects = objects;
    if (objects.b.index >= _byObject.size()) _byObject.resize(objects.b.index + 1);
    for (std::size_t side = 0; side < 2; ++side) {
        std::vector<std::uint32_t>& list = _byObject[side == 0 ? objects.a.index : objects.b.index];
        entry.positions[side] = static_cast<std::uint32_t>(list.size());
        list.push_back(index);
    }
    _inserted.push_back(objects);
    return index;
}

void ContactTable::erase(std::uint32_t index) {
    Entry& entry = _entries[index];
    for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t object = side == 0 ? entry.contacts.objects.a.index : entry.contacts.objects.b.index;
        std::vector<std::uint32_t>& list = _byObject[object];
        Entry& last = _entries[list.back()];
        list[entry.positions[side]] = list.back();
        last.positions[last.contacts.objects.a.index == object ? 0 : 1] = entry.positions[side];
        list.pop_back();
    }
    _erased.push_back(entry.contacts.objects);
    entry.contacts.begun.clear();
    _free.push_back(index);
}

void ContactTable::publish() {
    _nearPairs.endStep();
    if (_inserted.empty() && _erased.empty()) return;
    std::sort(_inserted.begin(), _inserted.end());
    std::sort(_erased.begin(), _erased.end());
    _scratch.clear();
    std::merge(_sorted.begin(), _sorted.end(), _inserted.begin(), _inserted.end(), std::back_inserter(_scratch));
    _sorted.clear();
    std::set_difference(_scratch.begin(), _scratch.end(), _erased.begin(), _erased.end(), std::back_inserter(_sorted));
    _inserted.clear();
    _erased.clear();
}

} // namespace osgcollide
