#pragma once

#include "core/geometry/Primitives.h"
#include "core/support/FunctionRef.h"

#include <bit>
#include <vector>

namespace osgcollide::core {

/// Numbered AABBs in a loose octree of looseness 2.
///
/// A box is kept in one cell only. It goes down toward its centre while it fits the child's loose bounds, a cube of
/// twice the child's size, so a small box never sticks near the root for lying across a boundary. The invariant is
/// that the loose bounds of a cell hold every box in it and below it. The root grows and shrinks to fit, and a cell
/// splits only when it is crowded.
class LooseOctree {
public:
    struct Entry {
        Box box;
        std::uint32_t id;
    };

    /// The id must not be in the tree, and the box must be finite and not empty.
    void insert(const Entry& entry);
    void remove(std::uint32_t id);
    void move(std::uint32_t id, const Box& box);
    /// Does nothing and returns false if the box belongs in another cell. Different ids may be on different threads.
    bool moveInCell(std::uint32_t id, const Box& box);
    void prefetchCellOf(std::uint32_t id) const {
        const Cell& cell = _cells[_homes[id].cell];
        __builtin_prefetch(&cell.centre);
        __builtin_prefetch(&cell.entries);
    }
    const Entry& entry(std::uint32_t id) const { return _cells[_homes[id].cell].entries[_homes[id].index]; }

    /// Calls `visit` with the entries of each cell whose `bound` is finite and no more than `limit`, which the visitor
    /// may lower. Cells are taken nearest first, and their entries in no order. The visitor tests the entry's own box.
    template <class Bound, class Visit>
    Walk walk(const Bound& bound, const double& limit, const Visit& visit) const {
        return _root == kNoIndex ? Walk::Continue : descend(_cells[_root], bound, limit, visit);
    }

    template <class Visit>
    void forEachOverlapping(const Box& box, const Visit& visit) const {
        if (_root != kNoIndex) overlapBelow(_cells[_root], box, visit);
    }

    /// The cells that hold entries, without their looseness.
    std::vector<Box> occupiedCells() const;
    std::size_t cellCount() const { return _cells.size() - _freeCells.size(); }
    /// Checks the structure's invariants, for tests.
    bool isSound() const;

private:
    struct Cell {
        Vec3 centre;
        double half = 0;
        std::array<std::uint32_t, 8> children{};
        std::uint32_t childMask = 0;
        std::uint32_t parent = kNoIndex;
        std::size_t splitAbove = 0; ///< For a cell with no children, the most entries that it keeps unsplit.
        std::vector<Entry> entries;

        Box looseBounds() const { return grown({centre, centre}, 2 * half); }
        std::uint32_t octantOf(const Vec3& point) const;
        Vec3 centreOf(std::uint32_t octant) const;
        /// Whether a box that is in this cell belongs in one of its children.
        bool passesDown(const Box& box) const;
    };
    struct Home {
        std::uint32_t cell = kNoIndex;
        std::uint32_t index = 0;
    };

    template <class Bound, class Visit>
    Walk descend(const Cell& cell, const Bound& bound, const double& limit, const Visit& visit) const {
        for (const Entry& entry : cell.entries) {
            if (visit(entry) == Walk::Stop) return Walk::Stop;
        }
        std::array<std::pair<double, std::uint32_t>, 8> near;
        std::size_t count = 0;
        for (std::uint32_t mask = cell.childMask; mask != 0; mask &= mask - 1) {
            const std::uint32_t child = cell.children[std::countr_zero(mask)];
            const double least = bound(_cells[child].looseBounds());
            if (least > limit || least == kInfinity) continue;
            std::size_t at = count++;
            for (; at > 0 && near[at - 1].first > least; --at) near[at] = near[at - 1];
            near[at] = {least, child};
        }
        for (std::size_t index = 0; index < count && near[index].first <= limit; ++index) {
            if (descend(_cells[near[index].second], bound, limit, visit) == Walk::Stop) return Walk::Stop;
        }
        return Walk::Continue;
    }

    /// With no order to keep, all eight children are judged from their parent's centre, and only those that may hold
    /// something are read.
    template <class Visit>
    void overlapBelow(const Cell& cell, const Box& box, const Visit& visit) const {
        for (const Entry& entry : cell.entries) {
            if (overlap(box, entry.box)) visit(entry);
        }
        std::uint32_t mask = cell.childMask;
        if (mask == 0) return;
        constexpr std::array<std::uint32_t, 3> kUpperOctants{0xaaU, 0xccU, 0xf0U};
        // A child's loose bounds reach half of `half` past the centre. The rest covers the rounding of the centres.
        constexpr double kReachInHalves = 0.501;
        const double reach = kReachInHalves * cell.half;
        for (int axis = 0; axis < 3; ++axis) {
            const double low = box.min()[axis] - cell.centre[axis];
            const double high = box.max()[axis] - cell.centre[axis];
            const auto all = [](bool holds) { return 0U - static_cast<std::uint32_t>(holds); };
            mask &= (kUpperOctants[axis] & all(high >= -reach) & all(low <= 3 * reach)) |
                    (~kUpperOctants[axis] & all(low <= reach) & all(high >= -3 * reach));
        }
        for (; mask != 0; mask &= mask - 1) overlapBelow(_cells[cell.children[std::countr_zero(mask)]], box, visit);
    }

    std::uint32_t newCell(const Vec3& centre, double half, std::uint32_t parent);
    std::uint32_t childToward(std::uint32_t cell, const Vec3& point);
    void growToHold(const Box& box);
    void place(std::uint32_t cell, const Entry& entry);
    void split(std::uint32_t cell);
    Entry take(std::uint32_t id);
    void prune(std::uint32_t cell);

    std::vector<Cell> _cells;
    std::vector<std::uint32_t> _freeCells;
    std::vector<Home> _homes; ///< By id.
    std::uint32_t _root = kNoIndex;
};

} // namespace osgcollide::core
