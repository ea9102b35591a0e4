#include "core/scene/Scene.h"

#include "core/support/SortByKey.h"

#include <utility>

namespace osgcollide::core {

void Scene::update(BodyId id) {
    PlacedBody& placed = _bodies[id];
    placed.jumped = placed.jumped || !placed.present;
    placed.present = placed.shown && !placed.body->pieces().empty();
    placed.bounds = placed.present ? placed.pose(placed.body->bounds()) : Box();
    _broadPhase.set(id, placed.bounds, placed.isStatic);
    if (!std::exchange(placed.changed, true)) _changed.push_back(id);
    ++_revision;
}

void Scene::set(BodyId id, const Placement& placement) {
    if (id >= _bodies.size()) _bodies.resize(id + 1);
    static_cast<Placement&>(_bodies[id]) = placement;
    update(id);
}

void Scene::move(BodyId id, const Affine& pose) {
    _bodies[id].pose = pose;
    update(id);
}

void Scene::teleport(BodyId id) {
    _bodies[id].jumped = true;
    update(id);
}

void Scene::remove(BodyId id) {
    _broadPhase.set(id, Box());
    const bool isListed = _bodies[id].changed;
    _bodies[id] = {};
    _bodies[id].changed = isListed;
    ++_revision;
}

void Scene::findChangedPairs(std::optional<double> sweepMargin, std::vector<IdPair>& pairs) {
    _sweeps.clear();
    if (sweepMargin) {
        for (const BodyId id : _changed) {
            const PlacedBody& placed = _bodies[id];
            if (placed.present && !placed.hasJumped())
                _sweeps.push_back({id, grown(placed.moving().sweptBounds().merged(placed.bounds), *sweepMargin)});
        }
    }
    _broadPhase.findPairs(pairs, _sweeps);
}

void Scene::settle() {
    for (const BodyId id : _changed) {
        PlacedBody& placed = _bodies[id];
        placed.settledPose = placed.pose;
        placed.settledLocals = {};
        placed.changed = placed.jumped = false;
    }
    _changed.clear();
}

/// For all pairs at once, one sweep is cheaper than a search of the octree for each body.
std::vector<IdPair> Scene::pairsWithin(double margin) const {
    SweepAndPrune sweep;
    std::vector<Box> boxes(_bodies.size());
    for (BodyId id = 0; id < _bodies.size(); ++id) {
        if (!_bodies[id].present) continue;
        sweep.add(id);
        boxes[id] = grown(_bodies[id].bounds, margin / 2);
    }
    std::vector<IdPair> pairs;
    sweep.findPairs(boxes, pairs);
    for (IdPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
    std::vector<IdPair> scratch;
    sortByKey(pairs, scratch, [](const IdPair& pair) { return std::uint64_t{pair.a} << 32U | pair.b; });
    return pairs;
}

} // namespace osgcollide::core
