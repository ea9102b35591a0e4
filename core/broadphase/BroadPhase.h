#pragma once

#include "core/broadphase/VerletList.h"

namespace osgcollide::core {

/// Finds the overlapping pairs among numbered AABBs, called proxies, at a cost that follows the number that change.
///
/// Every proxy is in a loose octree under a fat AABB: its own box, enlarged along its last move, so that most moves
/// leave the octree as it is. A proxy that has changed lately is awake, and the others sleep. A Verlet list pairs the
/// awake proxies with each other. Each awake proxy also caches the sleepers whose fat AABBs overlap its own, and asks
/// the octree again when its fat AABB changes or a neighbour falls asleep. Two sleepers are never paired. The
/// invariant is that a fat AABB always holds its proxy's box, so that no list can miss a pair.
class BroadPhase {
public:
    /// A box that holds all that a proxy has passed through, its present box included.
    struct Sweep {
        std::uint32_t id;
        Box box;
    };

    /// Adds the proxy or moves it. An empty box takes it out. A `fixed` proxy goes to sleep at once.
    void set(std::uint32_t id, const Box& box, bool fixed = false);

    /// The overlapping pairs of which either proxy has been set since the last call, each once, the lower id first.
    /// For this call only, such a proxy may be given one sweep, which then stands for its box.
    void findPairs(std::vector<IdPair>& pairs, std::span<Sweep> sweeps = {});

    /// It holds the fat AABBs.
    const LooseOctree& octree() const { return _octree; }

private:
    struct State {
        std::uint8_t callsAwake = 0; ///< Counts down to sleep.
        bool present = false;
        bool changed = false;
        bool sleepersKnown = false;
    };

    void updateAwake();
    void findSleepers(std::uint32_t id);
    void findChangedPairs(std::vector<IdPair>& pairs);

    LooseOctree _octree;
    VerletList _awake;
    std::vector<Box> _boxes;
    std::vector<Box> _fatBoxes; ///< As in the octree.
    std::vector<std::vector<std::uint32_t>> _sleepersNear;
    std::vector<State> _states;
    std::vector<std::uint32_t> _changed;
    std::vector<std::uint32_t> _fallenAsleep;
    std::size_t _presentCount = 0;
};

} // namespace osgcollide::core
