#include "core/scene/RayIndex.h"

namespace osgcollide::core {
namespace {

/// The mean growth of the tree's nodes, in length, at which building it again pays.
constexpr double kSpoiledGrowth = 1.5;

} // namespace

void RayIndex::refresh(std::span<const PlacedBody> bodies) {
    _inverses.resize(bodies.size());
    _isInTree.resize(bodies.size());
    _items.reserve(_inverses.capacity());
    _tree.reserve(bodies.size());

    bool lacksAny = false;
    for (BodyId id = 0; id < bodies.size(); ++id) {
        if (!bodies[id].present) continue;
        _inverses[id] = InverseTurn(bodies[id].pose);
        lacksAny = lacksAny || !_isInTree[id];
    }
    if (!lacksAny && _tree.refit([&](BodyId id) -> const Box& { return bodies[id].bounds; }) < kSpoiledGrowth) return;

    _items.clear();
    for (BodyId id = 0; id < bodies.size(); ++id) {
        _isInTree[id] = bodies[id].present;
        if (bodies[id].present) _items.push_back({bodies[id].bounds, id});
    }
    _tree.build(_items);
}

} // namespace osgcollide::core
