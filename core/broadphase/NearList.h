#pragma once

#include "core/broadphase/LooseOctree.h"
#include "core/broadphase/SweepAndPrune.h"

namespace osgcollide::core {

/// The pairs among moving boxes. Sweep-and-prune is run on the room that each will need for the next few calls, and
/// its pairs serve until then. A box that leaves its room early is a *stray*, and is looked up in the octree.
class NearList {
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

    template <class Visit>
    void forEach(const Visit& visit) const {
        _sweep.forEach(visit);
    }

    bool has(std::uint32_t id) const { return id < _members.size() && _members[id].isIn; }
    std::size_t size() const { return _sweep.size(); }

    /// Appends each two members whose boxes overlap, once. `changed` lists the boxes that have since the last call.
    void findPairs(std::span<const Box> boxes, std::span<const std::uint32_t> changed, const LooseOctree& octree,
                   std::vector<IdPair>& pairs);

private:
    struct Member {
        bool isIn = false;
        bool strays = false;
    };

    void stray(std::uint32_t id);
    void sweep(std::span<const Box> boxes);

    SweepAndPrune _sweep;
    std::vector<Member> _members; ///< These three are by id.
    std::vector<Box> _rooms;
    std::vector<Vec3> _centres; ///< At the last sweep.
    std::vector<std::uint32_t> _strays;
    std::vector<IdPair> _near;
    std::uint32_t _callsSinceSweep = 0;
};

} // namespace osgcollide::core
