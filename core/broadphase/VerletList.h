#pragma once

#include "core/broadphase/LooseOctree.h"
#include "core/broadphase/SweepAndPrune.h"

namespace osgcollide::core {

/// The overlapping pairs among moving proxies, by a Verlet list.
///
/// Each member gets a fat AABB, with a skin for the way that it is expected to go in the next few calls.
/// Sweep-and-prune pairs the fat AABBs, and those pairs are cached: while two members keep within theirs, they can
/// overlap only if they are a cached pair. A member that has escaped from its fat AABB is looked up in the octree
/// instead. The list is rebuilt when so many have escaped that a sweep is cheaper, or when it has grown stale.
class VerletList {
public:
    void add(std::uint32_t id, const Box& box);

    template <class Predicate>
    void removeIf(const Predicate& leaves) {
        _sweep.removeIf([&](std::uint32_t id) {
            if (!leaves(id)) return false;
            _members[id].isIn = false;
            return true;
        });
    }

    std::span<const std::uint32_t> ids() const { return _sweep.ids(); }
    bool has(std::uint32_t id) const { return id < _members.size() && _members[id].isIn; }
    std::size_t size() const { return _sweep.size(); }

    /// Whether this is a member, and the box leaves its fat AABB. The owner must then call `markEscaped`.
    EIGEN_ALWAYS_INLINE bool escapes(std::uint32_t id, const Box& box) const {
        return has(id) && !boxContains(_fatBoxes[id], box);
    }
    void markEscaped(std::uint32_t id);

    /// Appends each two members whose boxes overlap, once.
    void findPairs(std::span<const Box> boxes, const LooseOctree& octree, std::vector<IdPair>& pairs);

private:
    struct Member {
        bool isIn = false;
        bool escaped = false;
    };

    void sweep(std::span<const Box> boxes);

    SweepAndPrune _sweep;
    std::vector<Member> _members; ///< These three are by id.
    std::vector<Box> _fatBoxes;
    std::vector<Vec3> _centres; ///< At the last sweep.
    std::vector<std::uint32_t> _escaped;
    std::vector<IdPair> _cachedPairs;
    std::uint32_t _callsSinceSweep = 0;
    double _thickness = 1; ///< A factor on how far ahead the skins reach.
};

} // namespace osgcollide::core
