#include "nodevisitors/WatchList.h"

#include "core/support/Workers.h"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace osgcollide::graph {
namespace {

constexpr std::uint32_t kBatchLength = 1024;
/// How many records ahead a node is prefetched, and then what it points to.
constexpr std::size_t kNodesAhead = 16;
constexpr std::size_t kListsAhead = 8;

} // namespace

template <class Visit>
void WatchList::forEachColumn(const Visit& visit) {
    std::uint8_t column = 0;
    std::apply([&](auto&... records) { (visit(records, static_cast<Column>(column++)), ...); }, _columns);
}

WatchList::~WatchList() {
    for (const Observation& observation : _uncommitted) observation.observers->removeObserver(this);
    for (const Entry& entry : _entries) {
        if (entry.observers) entry.observers->removeObserver(this);
    }
}

void WatchList::objectDeleted(void* object) {
    const std::scoped_lock lock(_deletionMutex);
    _deleted.push_back(static_cast<const osg::Referenced*>(object));
}

/// With the mutex held.
void WatchList::retireDeleted() {
    for (const osg::Referenced* node : _deleted) {
        if (const auto known = _entryOfNode.find(node); known != _entryOfNode.end()) retire(known->second);
    }
    _deleted.clear();
}

/// Drops the node's records, and tells whoever still depends on it.
void WatchList::retire(std::uint32_t entry) {
    Entry& retired = _entries[entry];
    notify(retired, aspect::kAll);
    forEachColumn([&](auto& records, Column column) {
        const std::uint32_t place = retired.records[column];
        if (place == kNone) return;
        _entries[records.back().entry].records[column] = place;
        std::swap(records[place], records.back());
        records.pop_back();
        retired.records[column] = kNone;
    });
    _entryOfNode.erase(std::exchange(retired.node, nullptr));
    _uncommitted.push_back({retired.observers, nullptr, false});
    retired.observers = nullptr;
}

void WatchList::commit() {
    // By index, since retiring an entry adds to the list.
    for (std::size_t index = 0; index < _uncommitted.size(); ++index) { // NOLINT(modernize-loop-convert)
        const Observation observation = _uncommitted[index];
        const std::scoped_lock lock(*observation.observers->getObserverSetMutex());
        if (!observation.starts) {
            observation.observers->getObservers().erase(this);
        } else if (observation.observers->getObserverdObject()) {
            observation.observers->getObservers().insert(this);
        } else if (const auto known = _entryOfNode.find(observation.node);
                   known != _entryOfNode.end() && _entries[known->second].observers == observation.observers) {
            retire(known->second);
        }
    }
    _uncommitted.clear();
}

void WatchList::addRecord(std::uint32_t entry, Column column) {
    Entry& owner = _entries[entry];
    if (owner.records[column] != kNone) return;
    forEachColumn([&](auto& records, Column each) {
        if (each != column) return;
        owner.records[column] = static_cast<std::uint32_t>(records.size());
        records.push_back({owner.node, entry});
        records.back().stamp.renew(*owner.node, _departures);
    });
}

std::uint32_t WatchList::entryOf(osg::Node& node) {
    if (const auto known = _entryOfNode.find(&node); known != _entryOfNode.end()) {
        // Otherwise the entry is of a node that had this address, and was deleted before it came to be observed.
        if (_entries[known->second].observers == node.getObserverSet()) return known->second;
        retire(known->second);
    }
    if (_freeEntries.empty()) {
        _freeEntries.push_back(static_cast<std::uint32_t>(_entries.size()));
        _entries.emplace_back();
    }
    const std::uint32_t entry = _freeEntries.back();
    _freeEntries.pop_back();
    _entries[entry].node = &node;
    _entries[entry].observers = node.getOrCreateObserverSet();
    _entryOfNode.emplace(&node, entry);
    _uncommitted.push_back({_entries[entry].observers, &node, true});
    addRecord(entry, node.asDrawable()             ? Drawables
                     : TransformStamp::suits(node) ? Transforms
                     : ChoiceStamp::suits(node)    ? Choices
                                                   : Groups);
    return entry;
}

void WatchList::countMatrixDependant(Watcher watcher, const Subscription& subscription, bool comes) {
    if ((subscription.aspects & aspect::kMatrix) == 0) return;
    Entry& entry = _entries[subscription.entry];
    entry.matrixDependants = comes ? entry.matrixDependants + 1 : entry.matrixDependants - 1;
    entry.carriedSum ^= subscription.carries ? watcher : kNone;
    if (const std::uint32_t place = entry.records[Transforms]; place != kNone)
        std::get<Transforms>(_columns)[place].carried = entry.matrixDependants == 1 ? entry.carriedSum : kNone;
}

void WatchList::subscribe(Watcher watcher, Side side, const Dependency& dependency) {
    const std::uint32_t entry = entryOf(*dependency.node);
    if ((dependency.aspects & aspect::kName) != 0) addRecord(entry, Names);
    if ((dependency.aspects & aspect::kTop) != 0) addRecord(entry, Tops);
    std::vector<Dependant>& dependants = _entries[entry].dependants[side];
    std::vector<Subscription>& own = _subscriptions[watcher][side];
    own.push_back({entry, static_cast<std::uint32_t>(dependants.size()), dependency.aspects, dependency.carries});
    dependants.push_back({watcher, static_cast<std::uint32_t>(own.size() - 1), dependency.aspects});
    countMatrixDependant(watcher, own.back(), true);
}

void WatchList::unsubscribe(Watcher watcher, Side side, const Subscription& subscription) {
    countMatrixDependant(watcher, subscription, false);
    Entry& entry = _entries[subscription.entry];
    std::vector<Dependant>& dependants = entry.dependants[side];
    const Dependant last = dependants[subscription.place] = dependants.back();
    _subscriptions[last.watcher][side][last.place].place = subscription.place;
    dependants.pop_back();
    if (!entry.dependants[Above].empty() || !entry.dependants[Below].empty()) return;
    if (entry.node) retire(subscription.entry);
    _freeEntries.push_back(subscription.entry);
}

void WatchList::watch(Watcher watcher, Side side, std::span<const Dependency> dependencies) {
    if (watcher >= _subscriptions.size() && dependencies.empty()) return;
    if (watcher >= _subscriptions.size()) _subscriptions.resize(watcher + 1);
    if (watcher >= _marks.size()) _marks.resize(watcher + 1);
    {
        const std::scoped_lock lock(_deletionMutex);
        retireDeleted();
    }
    std::vector<Subscription>& own = _subscriptions[watcher][side];
    const auto isSame = [&](const Subscription& known, const Dependency& wanted) {
        const Entry& entry = _entries[known.entry];
        return entry.node == wanted.node && entry.observers == wanted.node->getObserverSet() &&
               known.aspects == wanted.aspects && known.carries == wanted.carries;
    };
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(own, dependencies, isSame).in1 - own.begin());

    // The new ones come before the old ones go, so that a node that is in both keeps its entry.
    const std::size_t known = own.size();
    own.reserve(known + dependencies.size() - same);
    for (const Dependency& dependency : dependencies.subspan(same)) subscribe(watcher, side, dependency);
    for (std::size_t place = same; place < known; ++place) unsubscribe(watcher, side, own[place]);
    own.erase(own.begin() + static_cast<std::ptrdiff_t>(same), own.begin() + static_cast<std::ptrdiff_t>(known));
    for (std::size_t place = same; place < own.size(); ++place)
        _entries[own[place].entry].dependants[side][own[place].place].place = static_cast<std::uint32_t>(place);
}

void WatchList::narrow(Watcher watcher, Side side, Aspects kept) {
    if (watcher < _marks.size()) _marks[watcher][side] &= kept;
    if (watcher >= _subscriptions.size()) return;
    std::vector<Subscription>& own = _subscriptions[watcher][side];
    std::uint32_t count = 0;
    for (Subscription& subscription : own) {
        if ((subscription.aspects & kept) == 0) {
            unsubscribe(watcher, side, subscription);
            continue;
        }
        countMatrixDependant(watcher, subscription, false);
        subscription.aspects &= kept;
        countMatrixDependant(watcher, subscription, true);
        _entries[subscription.entry].dependants[side][subscription.place] = {watcher, count, subscription.aspects};
        own[count++] = subscription;
    }
    own.resize(count);
}

void WatchList::mark(Watcher watcher, Side side, Aspects aspects) {
    if (aspects == 0) return;
    if (watcher >= _marks.size()) _marks.resize(watcher + 1);
    if (_marks[watcher] == Marks{}) _marked.push_back(watcher);
    _marks[watcher][side] |= aspects;
}

void WatchList::takeMarks(core::FunctionRef<void(Watcher, Marks)> visit) {
    _taken.insert(_taken.end(), _marked.begin(), _marked.end());
    _marked.clear();
    if (!std::ranges::is_sorted(_taken)) std::ranges::sort(_taken);
    _taken.erase(std::unique(_taken.begin(), _taken.end()), _taken.end());
    for (const Watcher watcher : _taken) {
        const Marks marks = std::exchange(_marks[watcher], {});
        try {
            if (marks != Marks{}) visit(watcher, marks);
        } catch (...) {
            _marks[watcher] = marks; // it stays in the list, with those that come after it
            throw;
        }
    }
    _taken.clear();
}

void WatchList::notify(const Entry& entry, Aspects changed) {
    // A group may have very many objects below it, and they do not depend on each other's coming and going.
    const bool concernsPaths = (changed & ~(aspect::kChildren | aspect::kTiles | aspect::kArrays)) != 0;
    for (const Side side : {Above, Below}) {
        if (changed == 0 || (side == Above && !concernsPaths)) continue;
        for (const Dependant& dependant : entry.dependants[side])
            mark(dependant.watcher, side, changed & dependant.aspects);
    }
}

void WatchList::renew(std::uint32_t entry) {
    const Entry& owner = _entries[entry];
    Aspects changed = 0;
    forEachColumn([&](auto& records, Column column) {
        if (owner.records[column] != kNone)
            changed |= records[owner.records[column]].stamp.renew(*owner.node, _departures);
    });
    notify(owner, changed);
    for (const osg::Node* child : _departures) {
        if (const auto known = _entryOfNode.find(child); known != _entryOfNode.end())
            notify(_entries[known->second], aspect::kLink);
    }
    _departures.clear();
}

void WatchList::recheck(osg::Node& node) {
    const auto known = _entryOfNode.find(&node);
    if (known != _entryOfNode.end() && _entries[known->second].observers == node.getObserverSet()) renew(known->second);
}

template <class Stamp>
void WatchList::scan(std::vector<Record<Stamp>>& records, Batch& batch) {
    const std::size_t end = std::min<std::size_t>(records.size(), batch.begin + kBatchLength);
    for (std::size_t index = batch.begin; index < end; ++index) {
        if (index + kNodesAhead < end) {
            Stamp::prefetch(*records[index + kNodesAhead].node);
            records[index + kListsAhead].stamp.prefetchFurther(*records[index + kListsAhead].node);
        }
        Record<Stamp>& record = records[index];
        if constexpr (!std::is_same_v<Stamp, TransformStamp>) {
            if (!record.stamp.matches(*record.node)) batch.suspects.push_back(record.entry);
        } else if (!record.stamp.matchesButForMatrix(*record.node)) {
            batch.suspects.push_back(record.entry);
        } else if (record.stamp.renewMatrix(*record.node)) {
            if (record.carried == kNone) {
                batch.moved.push_back(record.entry);
                continue;
            }
            batch.moves.watchers.push_back(record.carried);
            batch.moves.matrices.push_back(&record.stamp.matrix());
        }
    }
}

/// Returns how many there are. Those beyond keep their memory.
std::size_t WatchList::planBatches() {
    std::size_t count = 0;
    forEachColumn([&](const auto& records, Column column) {
        for (std::uint32_t begin = 0; begin < records.size(); begin += kBatchLength) {
            Batch& batch = count < _batches.size() ? _batches[count] : _batches.emplace_back();
            ++count;
            batch.column = column;
            batch.begin = begin;
            batch.suspects.clear();
            batch.moved.clear();
            batch.moves.watchers.clear();
            batch.moves.matrices.clear();
        }
    });
    return count;
}

const WatchList::Moves& WatchList::check() {
    commit();
    const std::scoped_lock lock(_deletionMutex);
    retireDeleted();
    const std::size_t count = planBatches();
    const std::span<Batch> batches = std::span(_batches).first(count);
    const std::size_t grain = _entryOfNode.size() < 2 * std::size_t{kBatchLength} ? ColumnCount + 2 : 1;
    core::Workers::current().forEach(batches.size(), grain, [&](std::size_t index) {
        forEachColumn([&](auto& records, Column column) {
            if (column == batches[index].column) scan(records, batches[index]);
        });
    });
    for (const Batch& batch : batches) {
        for (const std::uint32_t entry : batch.suspects) renew(entry);
        for (const std::uint32_t entry : batch.moved) notify(_entries[entry], aspect::kMatrix);
    }

    _moves.watchers.clear();
    _moves.matrices.clear();
    const bool anyMarked = !_marked.empty() || !_taken.empty();
    for (const Batch& batch : batches) {
        const auto& [watchers, matrices] = batch.moves;
        if (!anyMarked) {
            _moves.watchers.insert(_moves.watchers.end(), watchers.begin(), watchers.end());
            _moves.matrices.insert(_moves.matrices.end(), matrices.begin(), matrices.end());
        }
        // A watcher whose path is to be read again finds the matrix there.
        for (std::size_t index = 0; anyMarked && index < watchers.size(); ++index) {
            if (_marks[watchers[index]][Above] != 0) continue;
            _moves.watchers.push_back(watchers[index]);
            _moves.matrices.push_back(matrices[index]);
        }
    }
    return _moves;
}

} // namespace osgcollide::graph
