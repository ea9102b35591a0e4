#include "core/broadphase/VerletList.h"

#include "core/support/Workers.h"

#include <utility>

namespace osgcollide::core {
namespace {

/// A skin lasts for this many calls at the present speed, within a limit ahead and with a margin all round.
constexpr double kCallsAhead = 12;
constexpr double kSkinAheadInSizes = 1.5;
constexpr double kSkinAroundInSizes = 0.02;
/// Looking a box up in the octree costs about as much as sweeping this many.
constexpr std::size_t kMembersForEachEscape = 48;
/// A member that has gone this many times its size has jumped, which says nothing of where it goes next.
constexpr double kJumpInSizes = 4;
/// With more cached pairs than this for each member, the skins may be too thick for the present speeds.
constexpr std::size_t kMostPairsForEachMember = 4;
/// Where the members are so far apart that there are few cached pairs, thicker skins cost less than the sweeps that
/// they save. The limits on the pairs for each member are wide apart, since doubling the skins may quadruple the pairs.
constexpr double kSparseThickness = 2;
constexpr double kPairsToThicken = 0.2;
constexpr double kPairsToThin = 1;
constexpr std::size_t kMembersInRange = 1024;

} // namespace

void VerletList::add(std::uint32_t id, const Box& box) {
    if (id >= _members.size()) {
        _members.resize(id + 1);
        _fatBoxes.resize(id + 1);
        _centres.resize(id + 1);
    }
    _sweep.add(id);
    _members[id].isIn = true;
    _centres[id] = box.center();
    markEscaped(id);
}

void VerletList::markEscaped(std::uint32_t id) {
    if (!std::exchange(_members[id].escaped, true)) _escaped.push_back(id);
}

void VerletList::sweep(std::span<const Box> boxes) {
    const double pairsForEach = static_cast<double>(_cachedPairs.size()) / static_cast<double>(size() + 1);
    if (pairsForEach < kPairsToThicken || pairsForEach > kPairsToThin)
        _thickness = pairsForEach < kPairsToThicken ? kSparseThickness : 1;
    const double sweepsAhead = _thickness * kCallsAhead / std::exchange(_callsSinceSweep, 0);
    Workers::current().forRanges(size(), kMembersInRange, [&](std::size_t begin, std::size_t end) {
        for (const std::uint32_t id : _sweep.ids().subspan(begin, end - begin)) {
            const Box& box = boxes[id];
            const double size = box.sizes().maxCoeff();
            const double most = _thickness * kSkinAheadInSizes * size;
            const Vec3 moved = box.center() - std::exchange(_centres[id], box.center());
            const Vec3 ahead = largestMagnitude(moved) > _thickness * kJumpInSizes * size
                                   ? Vec3::Zero().eval()
                                   : (sweepsAhead * moved).cwiseMin(most).cwiseMax(-most);
            _fatBoxes[id] =
                grown({box.min() + ahead.cwiseMin(0.0), box.max() + ahead.cwiseMax(0.0)}, kSkinAroundInSizes * size);
        }
    });
    for (const std::uint32_t id : _escaped) _members[id].escaped = false;
    _escaped.clear();
    _cachedPairs.clear();
    _sweep.findPairs(_fatBoxes, _cachedPairs);
}

void VerletList::findPairs(std::span<const Box> boxes, const LooseOctree& octree, std::vector<IdPair>& pairs) {
    ++_callsSinceSweep;
    const bool outgrown = _escaped.size() * kMembersForEachEscape > size();
    const bool stale = _callsSinceSweep >= _thickness * kCallsAhead &&
                       (!_escaped.empty() || _cachedPairs.size() > kMostPairsForEachMember * size());
    if (outgrown || stale) sweep(boxes);

    const auto isCached = [&](std::uint32_t id) { return _members[id].isIn && !_members[id].escaped; };
    for (const IdPair& pair : _cachedPairs) {
        if (overlap(boxes[pair.a], boxes[pair.b]) && isCached(pair.a) && isCached(pair.b)) pairs.push_back(pair);
    }
    for (const std::uint32_t id : _escaped) {
        if (!has(id)) continue;
        octree.forEachOverlapping(boxes[id], [&](const LooseOctree::Entry& near) {
            if (has(near.id) && (isCached(near.id) || id < near.id) && overlap(boxes[id], boxes[near.id]))
                pairs.push_back({id, near.id});
        });
    }
}

} // namespace osgcollide::core
