#include "core/broadphase/BroadPhase.h"

#include <utility>

namespace osgcollide::core {
namespace {

/// A fat AABB reaches this many moves ahead, but no more than a few times the box's size, and has a margin all round.
constexpr double kMovesAhead = 24;
constexpr double kMostAheadInSizes = 2;
constexpr double kMarginInSizes = 0.1;

/// The fat AABB of a box that goes on as it has come from `before`.
Box fatBoxOf(const Box& box, const Box& before) {
    const double size = box.sizes().maxCoeff();
    Vec3 ahead = kMovesAhead * (box.center() - before.center());
    if (const double far = largestMagnitude(ahead); far > kMostAheadInSizes * size)
        ahead *= kMostAheadInSizes * size / far;
    return grown({box.min() + ahead.cwiseMin(0.0), box.max() + ahead.cwiseMax(0.0)}, kMarginInSizes * size);
}

} // namespace

void BroadPhase::set(std::uint32_t id, const Box& box, bool fixed) {
    if (id >= _states.size()) {
        _boxes.resize(id + 1);
        _fatBoxes.resize(id + 1);
        _sleepersNear.resize(id + 1);
        _states.resize(id + 1);
    }
    State& state = _states[id];
    const bool empty = box.isEmpty();
    if (state.present && empty) {
        _octree.remove(id);
        state.present = false;
        --_presentCount;
    }
    if (empty) return;

    if (!state.present) {
        _octree.insert({_fatBoxes[id] = box, id});
        state.sleepersKnown = false;
        state.present = true;
        ++_presentCount;
    } else if (!suits(_fatBoxes[id], box)) {
        _octree.move(id, _fatBoxes[id] = fatBoxOf(box, _boxes[id]));
        state.sleepersKnown = false;
    }
    finishSlide(id, take(id, box), fixed);
}

BroadPhase::Slide BroadPhase::refatten(std::uint32_t id, const Box& box) {
    const Box fat = fatBoxOf(box, _boxes[id]);
    if (!_octree.moveInCell(id, fat)) return Slide::Refused;
    _fatBoxes[id] = fat;
    _states[id].sleepersKnown = false;
    return take(id, box);
}

void BroadPhase::updateAwake() {
    const auto staysAwake = [&](std::uint32_t id) { return _states[id].present && _awake.has(id); };
    if (_changed.size() == _awake.size() && std::all_of(_changed.begin(), _changed.end(), staysAwake)) return;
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
        for (const std::uint32_t id : _awake.ids()) _states[id].sleepersKnown = false;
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
    _octree.forEachOverlapping(_fatBoxes[id], [&](const LooseOctree::Entry& near) {
        if (!_awake.has(near.id)) _sleepersNear[id].push_back(near.id);
    });
}

void BroadPhase::findPairs(std::vector<IdPair>& pairs, std::span<Sweep> sweeps) {
    for (auto& [id, box] : sweeps) {
        if (!boxContains(_fatBoxes[id], box)) {
            _octree.move(id, _fatBoxes[id].extend(grown(box, kMarginInSizes * _boxes[id].sizes().maxCoeff())));
            _states[id].sleepersKnown = false;
        }
        if (_awake.escapes(id, box)) _awake.markEscaped(id);
        std::swap(_boxes[id], box);
    }
    findChangedPairs(pairs);
    for (auto& [id, box] : sweeps) std::swap(_boxes[id], box);
}

void BroadPhase::findChangedPairs(std::vector<IdPair>& pairs) {
    pairs.clear();
    updateAwake();
    if (_changed.empty()) return;

    _awake.findPairs(_boxes, _octree, pairs);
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
