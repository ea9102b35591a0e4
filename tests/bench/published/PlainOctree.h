#pragma once

#include "core/broadphase/LooseOctree.h"

#include <algorithm>
#include <memory>

namespace bench {

/// Each box is in the smallest cell that holds all of it. It has LooseOctree's interface and its rule for splitting,
/// and moves a box without a rebuild.
class PlainOctree {
public:
    using Box = osgcollide::core::Box;
    using Entry = osgcollide::core::LooseOctree::Entry;

    /// All boxes must stay within the cube about these bounds.
    explicit PlainOctree(const Box& bounds)
        : _root{osgcollide::core::grown({bounds.center(), bounds.center()}, 0.5 * bounds.sizes().maxCoeff())} {}

    void insert(const Entry& entry) {
        _homes.resize(std::max<std::size_t>(_homes.size(), entry.id + 1));
        place(&_root, entry);
    }

    void move(std::uint32_t id, const Box& box) {
        auto [cell, index] = _homes[id];
        if (cell->bounds.contains(box) && !childFor(*cell, box)) {
            cell->entries[index].box = box;
            return;
        }
        cell->entries[index] = cell->entries.back();
        _homes[cell->entries[index].id].second = index;
        cell->entries.pop_back();
        while (cell->parent && !cell->bounds.contains(box)) cell = cell->parent;
        place(cell, {box, id});
    }

    template <class Bound, class Visit>
    void walk(const Bound& bound, const double& limit, const Visit& visit) const {
        descend(_root, bound, limit, visit);
    }

private:
    static constexpr std::size_t kCrowd = 16;

    struct Cell {
        Box bounds;
        Cell* parent = nullptr;
        std::vector<Entry> entries = {};
        std::vector<Cell> children = {};
    };

    static Cell* childFor(Cell& cell, const Box& box) {
        if (cell.children.empty()) return nullptr;
        const auto above = (box.center().array() > cell.bounds.center().array()).cast<int>().eval();
        Cell& child = cell.children[above.x() + 2 * above.y() + 4 * above.z()];
        return child.bounds.contains(box) ? &child : nullptr;
    }

    void place(Cell* cell, const Entry& entry) {
        while (Cell* child = childFor(*cell, entry.box)) cell = child;
        _homes[entry.id] = {cell, cell->entries.size()};
        cell->entries.push_back(entry);
        if (!cell->children.empty() || cell->entries.size() <= kCrowd) return;
        for (int octant = 0; octant < 8; ++octant) {
            const auto corner = cell->bounds.corner(static_cast<Box::CornerType>(octant));
            cell->children.push_back({Box(corner).extend(cell->bounds.center()), cell});
        }
        for (const Entry& held : std::exchange(cell->entries, {})) place(cell, held);
    }

    template <class Bound, class Visit>
    static void descend(const Cell& cell, const Bound& bound, const double& limit, const Visit& visit) {
        for (const Entry& entry : cell.entries) visit(entry);
        std::array<std::pair<double, const Cell*>, 8> near;
        std::size_t count = 0;
        for (const Cell& child : cell.children) {
            if (child.entries.empty() && child.children.empty()) continue;
            const double least = bound(child.bounds);
            if (least > limit || least == osgcollide::core::kInfinity) continue;
            std::size_t at = count++;
            for (; at > 0 && near[at - 1].first > least; --at) near[at] = near[at - 1];
            near[at] = {least, &child};
        }
        for (std::size_t index = 0; index < count && near[index].first <= limit; ++index)
            descend(*near[index].second, bound, limit, visit);
    }

    Cell _root;
    std::vector<std::pair<Cell*, std::size_t>> _homes;
};

} // namespace bench
