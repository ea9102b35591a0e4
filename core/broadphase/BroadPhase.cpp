#include "core/broadphase/BroadPhase.h"

namespace osgcollide::core {
namespace {

/// So that something which moves in fits does not fall asleep, at the cost of a search, between them.
constexpr std::uint8_t kCallsAwake = 16;
constexpr double kMovesAhead = 24;
constexpr double kMostAheadInSizes = 2;
constexpr double kMarginInSizes = 0.1;

/// With room for the box to go on as it has come from `before`.
Box withRoom(const Box& box, const Box& before) {
    const double size = box.sizes().maxCoeff();
    Vec3 ahead = kMovesAhead * (box.center() - before.center());
    if (const double far = largestMagnitude(ahead); far > kMostAheadInSizes * size)
        ahead *= kMostAheadInSizes * size / far;
    return grown({box.min() + ahead.cwiseMin(0.0), box.max() + ahead.cwiseMax(0.0)}, kMarginInSizes * size);
}

} // namespace

void BroadPhase::set(std::uint32_t id, const Box& box, std::uint32_t attribute, bool fixed) {
    if (id >= _states.size()) {
        _boxes.resize(id + 1);
        _roomy.resize(id + 1);
        _sleepersNear.resize(id + 1);
        _states.resize(id + 1);
    }
    State& state = _states[id];
    const bool empty = box.isEmpty();
    if (state.present && (empty || attribute != state.attribute)) {
        _octree.remove(id);
        state.present = false;
        --_presentCount;
    }
    if (empty) return;

    if (!state.present) {
        _octree.insert({_roomy[id] = box, id, attribute});
        state.attribute = attribute;
        state.sleepersKnown = false;
        state.present = true;
        ++_presentCount;
    } else if (!holds(_roomy[id], box) || _roomy[id].sizes().sum() > 16 * box.sizes().sum()) {
        _octree.move(id, _roomy[id] = withRoom(box, _boxes[id]));
        state.sleepersKnown = false;
    }
    _boxes[id] = box;
    state.callsAwake = fixed ? 1 : kCallsAwake;
    if (!std::exchange(state.changed, true)) _changed.push_back(id);
}

void BroadPhase::updateAwake() {
    _fallenAsleep.clear();
    _awake.removeIf([&](std::uint32_t id) {
        State& state = _states[id];
        if (state.present && (state.changed || --state.callsAwake > 0)) return false;
        if (state.present) _fallenAsleep.push_back(id);
        return true;
    });
    for (const std::uint32_t id : _changed) {
        if (!_states[id].present || _awake.has(id)) continue;
        _awake.add(id, _boxes[id]);
        _states[id].sleepersKnown = false;
    }

    // The lists that a new sleeper belongs in are made again. When there are many, it is cheaper to remake them all.
    if (_fallenAsleep.size() > _awake.size()) {
        _awake.forEach([&](std::uint32_t id) { _states[id].sleepersKnown = false; });
        return;
    }
    for (const std::uint32_t id : _fallenAsleep) {
        _octree.forEachOverlapping(_boxes[id],
                                   [&](const LooseOctree::Entry& near) { _states[near.id].sleepersKnown = false; });
    }
}

void BroadPhase::findSleepers(std::uint32_t id) {
    _sleepersNear[id].clear();
    _states[id].sleepersKnown = true;
    _octree.forEachOverlapping(_roomy[id], [&](const LooseOctree::Entry& near) {
        if (!_awake.has(near.id)) _sleepersNear[id].push_back(near.id);
    });
}

void BroadPhase::findPairs(std::vector<IdPair>& pairs) {
    pairs.clear();
    updateAwake();
    if (_changed.empty()) return;

    _awake.findPairs(_boxes, _changed, _octree, pairs);
    std::erase_if(pairs, [&](const IdPair& pair) { return !_states[pair.a].changed && !_states[pair.b].changed; });
    for (const std::uint32_t id : _changed) {
        _states[id].changed = false;
        if (_awake.size() == _presentCount || !_states[id].present) continue;
        if (!_states[id].sleepersKnown) findSleepers(id);
        for (const std::uint32_t near : _sleepersNear[id]) {
            if (overlap(_boxes[id], _boxes[near]) && _states[near].present && !_awake.has(near))
                pairs.push_back({id, near});
        }
    }
    _changed.clear();
    for (IdPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
}

} // namespace osgcollide::core
