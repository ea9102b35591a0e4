#include "core/broadphase/NearList.h"

namespace osgcollide::core {
namespace {

constexpr double kCallsAhead = 12;
constexpr double kRoomAheadInSizes = 1.5;
constexpr double kRoomAroundInSizes = 0.02;
/// Looking a box up in the octree costs about as much as sweeping this many.
constexpr std::size_t kMembersForEachStray = 48;

} // namespace

void NearList::add(std::uint32_t id, const Box& box) {
    if (id >= _members.size()) {
        _members.resize(id + 1);
        _rooms.resize(id + 1);
        _centres.resize(id + 1);
    }
    _sweep.add(id);
    _members[id].isIn = true;
    _centres[id] = box.center();
    stray(id);
}

void NearList::stray(std::uint32_t id) {
    if (!std::exchange(_members[id].strays, true)) _strays.push_back(id);
}

void NearList::sweep(std::span<const Box> boxes) {
    const double sweepsAhead = kCallsAhead / std::exchange(_callsSinceSweep, 0);
    _sweep.forEach([&](std::uint32_t id) {
        const Box& box = boxes[id];
        const double size = box.sizes().maxCoeff();
        const Vec3 moved = box.center() - std::exchange(_centres[id], box.center());
        const Vec3 ahead =
            largestMagnitude(moved) > 4 * size
                ? Vec3::Zero().eval()
                : (sweepsAhead * moved).cwiseMin(kRoomAheadInSizes * size).cwiseMax(-kRoomAheadInSizes * size);
        _rooms[id] =
            grown({box.min() + ahead.cwiseMin(0.0), box.max() + ahead.cwiseMax(0.0)}, kRoomAroundInSizes * size);
    });
    for (const std::uint32_t id : _strays) _members[id].strays = false;
    _strays.clear();
    _near.clear();
    _sweep.findPairs(_rooms, _near);
}

void NearList::findPairs(std::span<const Box> boxes, std::span<const std::uint32_t> changed, const LooseOctree& octree,
                         std::vector<IdPair>& pairs) {
    ++_callsSinceSweep;
    for (const std::uint32_t id : changed) {
        if (has(id) && !holds(_rooms[id], boxes[id])) stray(id);
    }
    const bool outgrown = _strays.size() * kMembersForEachStray > size();
    const bool stale = _callsSinceSweep >= kCallsAhead && (!_strays.empty() || _near.size() > 4 * size());
    if (outgrown || stale) sweep(boxes);

    const auto stays = [&](std::uint32_t id) { return _members[id].isIn && !_members[id].strays; };
    for (const IdPair& pair : _near) {
        if (overlap(boxes[pair.a], boxes[pair.b]) && stays(pair.a) && stays(pair.b)) pairs.push_back(pair);
    }
    for (const std::uint32_t id : _strays) {
        if (!has(id)) continue;
        octree.forEachOverlapping(boxes[id], [&](const LooseOctree::Entry& near) {
            if (has(near.id) && (stays(near.id) || id < near.id) && overlap(boxes[id], boxes[near.id]))
                pairs.push_back({id, near.id});
        });
    }
}

} // namespace osgcollide::core
