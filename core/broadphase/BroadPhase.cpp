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
    if (id >= _boxes.size()) {
        _boxes.resize(id + 1);
        _proxies.resize(id + 1);
        _states.resize(id + 1);
    }
    Proxy& proxy = _proxies[id];
    State& state = _states[id];
    if (state.present && (box.isEmpty() || attribute != proxy.attribute)) {
        _octree.remove(id);
        state.present = false;
        --_presentCount;
    }
    if (box.isEmpty()) return;

    if (!state.present) {
        proxy.roomy = box;
        proxy.attribute = attribute;
        proxy.sleepersKnown = false;
        _octree.insert({box, id, attribute});
        state.present = true;
        ++_presentCount;
    } else if (!proxy.roomy.contains(box) || proxy.roomy.sizes().sum() > 16 * box.sizes().sum()) {
        proxy.roomy = withRoom(box, _boxes[id]);
        proxy.sleepersKnown = false;
        _octree.move(id, proxy.roomy);
    }
    _boxes[id] = box;
    state.callsAwake = fixed ? 1 : kCallsAwake;
    if (!std::exchange(state.changed, true)) _changed.push_back(id);
}

void BroadPhase::updateSweep() {
    _fallenAsleep.clear();
    _sweep.removeIf([&](std::uint32_t id) {
        State& state = _states[id];
        if (state.present && (state.changed || --state.callsAwake > 0)) return false;
        state.inSweep = false;
        --_awakeCount;
        if (state.present) _fallenAsleep.push_back(id);
        return true;
    });
    for (const std::uint32_t id : _changed) {
        if (!_states[id].present || std::exchange(_states[id].inSweep, true)) continue;
        _sweep.add(id);
        ++_awakeCount;
        _proxies[id].sleepersKnown = false;
    }

    // The lists that a new sleeper belongs in are made again. When there are many, it is cheaper to remake them all.
    if (_fallenAsleep.size() > _awakeCount) {
        _sweep.forEach([&](std::uint32_t id) { _proxies[id].sleepersKnown = false; });
        return;
    }
    for (const std::uint32_t id : _fallenAsleep) {
        _octree.forEachOverlapping(_boxes[id],
                                   [&](const LooseOctree::Entry& near) { _proxies[near.id].sleepersKnown = false; });
    }
}

void BroadPhase::findSleepers(std::uint32_t id) {
    Proxy& proxy = _proxies[id];
    proxy.sleepersNear.clear();
    proxy.sleepersKnown = true;
    _octree.forEachOverlapping(proxy.roomy, [&](const LooseOctree::Entry& near) {
        if (!_states[near.id].inSweep) proxy.sleepersNear.push_back(near.id);
    });
}

void BroadPhase::findPairs(std::vector<IdPair>& pairs) {
    pairs.clear();
    updateSweep();
    if (_changed.empty()) return;
    _sweep.findPairs(_boxes, pairs);
    std::erase_if(pairs, [&](const IdPair& pair) {
        return !(_states[pair.a].changed || _states[pair.b].changed) || !overlap(_boxes[pair.a], _boxes[pair.b]);
    });
    for (const std::uint32_t id : _changed) {
        _states[id].changed = false;
        if (!_states[id].present || _awakeCount == _presentCount) continue;
        if (!_proxies[id].sleepersKnown) findSleepers(id);
        for (const std::uint32_t near : _proxies[id].sleepersNear) {
            if (overlap(_boxes[id], _boxes[near]) && _states[near].present && !_states[near].inSweep)
                pairs.push_back({id, near});
        }
    }
    _changed.clear();
    for (IdPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
}

} // namespace osgcollide::core
