#pragma once

#include "core/broadphase/VerletList.h"

#include <utility>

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

    enum class Slide : std::uint8_t {
        Refused,  ///< Nothing was done, and `set` is needed.
        Outgrown, ///< Nothing was done, since the fat AABB no longer suits. What `refatten` needs is being prefetched.
        Taken,
        Escaped ///< It was taken, and has left its skin in the Verlet list.
    };

    /// `set` in parts, for many proxies at once. The first two take a box that is not empty, and may run for different
    /// proxies on different threads. If the box is taken, `finishSlide` must follow.
    EIGEN_ALWAYS_INLINE Slide slide(std::uint32_t id, const Box& box) {
        if (!_states[id].present) return Slide::Refused;
        if (suits(_fatBoxes[id], box)) return take(id, box);
        _octree.prefetchCellOf(id);
        return Slide::Outgrown;
    }
    /// Gives the proxy a new fat AABB, if that belongs in the same cell of the octree.
    Slide refatten(std::uint32_t id, const Box& box);
    void finishSlide(std::uint32_t id, Slide slide, bool fixed) {
        State& state = _states[id];
        state.callsAwake = fixed ? 1 : kCallsAwake;
        if (!std::exchange(state.changed, true)) _changed.push_back(id);
        if (slide == Slide::Escaped) _awake.markEscaped(id);
    }

    /// The overlapping pairs of which either proxy has been set since the last call, each once, the lower id first.
    /// For this call only, such a proxy may be given one sweep, which then stands for its box.
    void findPairs(std::vector<IdPair>& pairs, std::span<Sweep> sweeps = {});

    /// It holds the fat AABBs.
    const LooseOctree& octree() const { return _octree; }

private:
    /// Falling asleep costs a search of the octree, so a proxy that moves only now and then stays awake between moves.
    static constexpr std::uint8_t kCallsAwake = 16;

    EIGEN_ALWAYS_INLINE static bool suits(const Box& fat, const Box& box) {
        // A fat AABB that has become this many times the size of its box draws false pairs, and is made anew.
        constexpr double kMostFatness = 16;
        return boxContains(fat, box) && fat.sizes().sum() <= kMostFatness * box.sizes().sum();
    }

    struct State {
        std::uint8_t callsAwake = 0; ///< Counts down to sleep.
        bool present = false;
        bool changed = false;
        bool sleepersKnown = false;
    };

    EIGEN_ALWAYS_INLINE Slide take(std::uint32_t id, const Box& box) {
        // Corner by corner, as they have just been written: a load that spans two recent stores has to wait for both.
        _boxes[id].min() = box.min();
        _boxes[id].max() = box.max();
        return _awake.escapes(id, box) ? Slide::Escaped : Slide::Taken;
    }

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
