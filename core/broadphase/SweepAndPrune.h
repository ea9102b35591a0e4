#pragma once

#include "core/geometry/Primitives.h"
#include "core/kernels/SegmentSweep.h"

#include <span>
#include <utility>

namespace osgcollide::core {

/// Segmented sweep-and-prune.
///
/// One axis is cut into segments that hold equal numbers of boxes, each segment is swept along a second axis, and the
/// third is left to the box test. A box is listed in every segment that it reaches, and a pair is reported only by the
/// segment in which its overlap starts, so it comes once. The order along the swept axis is kept between calls, so
/// that an insertion sort usually restores it.
class SweepAndPrune {
public:
    void add(std::uint32_t id) {
        _ids.push_back(id);
        _order.push_back({0, id});
    }

    std::size_t size() const { return _ids.size(); }
    /// In the order of their coming, which mostly is that of their boxes in memory.
    std::span<const std::uint32_t> ids() const { return _ids; }

    /// `leaves` is asked once of each member.
    template <class Predicate>
    void removeIf(const Predicate& leaves) {
        std::erase_if(_ids, [&](std::uint32_t id) {
            if (!leaves(id)) return false;
            if (id >= _hasLeft.size()) _hasLeft.resize(id + 1);
            _hasLeft[id] = 1;
            return true;
        });
        if (_ids.size() == _order.size()) return;
        std::erase_if(_order, [&](const Member& member) {
            return member.id < _hasLeft.size() && std::exchange(_hasLeft[member.id], 0) != 0;
        });
    }

    /// Appends each pair of members whose boxes overlap, once, and a few that miss by a float's rounding. `boxes` is
    /// indexed by id.
    void findPairs(std::span<const Box> boxes, std::vector<IdPair>& pairs);

private:
    struct Member {
        float start; ///< On the swept axis.
        std::uint32_t id;
    };
    struct Span {
        std::uint16_t first, last;
    };
    struct FloatBox {
        std::array<float, 3> min, max;
        Span segments;
    };

    void plan(std::span<const Box> boxes);
    void sortMembers();
    bool insertionSort();
    std::uint16_t segmentOf(float position) const;
    void fillSegments();

    std::vector<std::uint32_t> _ids;
    std::vector<std::uint8_t> _hasLeft; ///< By id. It is all zeros between calls.
    std::vector<Member> _order;
    std::array<int, 3> _axes{0, 1, 2}; ///< Swept, cut, and left over.
    Vec3 _origin = Vec3::Zero();       ///< Among the boxes, so that floats are precise enough far from the world's.
    std::vector<float> _segmentStarts; ///< A power of two in number; the first is minus infinity.
    std::uint32_t _callsBeforeInsertionSort = 0;

    std::vector<double> _sample;
    std::vector<Member> _sortScratch;
    std::vector<FloatBox> _floatBoxes; ///< By id.
    std::vector<std::uint32_t> _segmentEnds;
    BoxColumns _columns;
};

} // namespace osgcollide::core
