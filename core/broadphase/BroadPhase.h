#pragma once

#include "core/broadphase/NearList.h"

namespace osgcollide::core {

/// Finds the overlapping pairs among numbered boxes, at a cost that follows the number that change.
///
/// All boxes are in the octree, enlarged so that most moves need not touch it. Those that changed lately are *awake*.
/// A NearList pairs the awake with each other, and each keeps a list of the sleepers near it, from the octree.
class BroadPhase {
public:
    /// Adds the box or moves it; an empty box takes it out. A `fixed` box goes to sleep at once.
    void set(std::uint32_t id, const Box& box, std::uint32_t attribute = 0, bool fixed = false);

    /// The overlapping pairs of which either box has been set since the last call, each once, the lower id first.
    void findPairs(std::vector<IdPair>& pairs);

    /// Its boxes hold the ones that were set, with room to spare.
    const LooseOctree& octree() const { return _octree; }

private:
    struct State {
        std::uint32_t attribute = 0;
        std::uint8_t callsAwake = 0; ///< Counts down to sleep.
        bool present = false;
        bool changed = false;
        bool sleepersKnown = false;
    };

    void updateAwake();
    void findSleepers(std::uint32_t id);

    LooseOctree _octree;
    NearList _awake;
    std::vector<Box> _boxes;
    std::vector<Box> _roomy; ///< As in the octree.
    std::vector<std::vector<std::uint32_t>> _sleepersNear;
    std::vector<State> _states;
    std::vector<std::uint32_t> _changed;
    std::vector<std::uint32_t> _fallenAsleep;
    std::size_t _presentCount = 0;
};

} // namespace osgcollide::core
