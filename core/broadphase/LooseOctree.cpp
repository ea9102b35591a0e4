#include "core/broadphase/LooseOctree.h"

#include <cmath>
#include <utility>

namespace osgcollide::core {
namespace {

/// A leaf with more entries than this is split.
constexpr std::size_t kCrowd = 16;
/// A centre is rounded by 2^-53 of its magnitude, which is then at most 2^-17 of the smallest cell.
constexpr double kSmallestRelativeHalf = 0x1p-36;
/// Ends the splitting of boxes that are all one point at the origin.
constexpr double kSmallestHalf = 1e-20;

double smallestHalf(const Vec3& centre) {
    return kSmallestRelativeHalf * largestMagnitude(centre) + kSmallestHalf;
}

} // namespace

std::uint32_t LooseOctree::Cell::octantOf(const Vec3& point) const {
    return (point.x() > centre.x() ? 1U : 0U) | (point.y() > centre.y() ? 2U : 0U) | (point.z() > centre.z() ? 4U : 0U);
}

Vec3 LooseOctree::Cell::centreOf(std::uint32_t octant) const {
    const auto sign = [&](std::uint32_t bit) { return (octant & bit) != 0 ? 1.0 : -1.0; };
    return centre + 0.5 * half * Vec3(sign(1), sign(2), sign(4));
}

bool LooseOctree::Cell::passesDown(const Box& box) const {
    if (box.sizes().maxCoeff() > half || half < smallestHalf(centre)) return false;
    const Vec3 childCentre = centreOf(octantOf(box.center()));
    return grown({childCentre, childCentre}, half).contains(box);
}

std::uint32_t LooseOctree::newCell(const Vec3& centre, double half, std::uint32_t parent) {
    if (_freeCells.empty()) {
        _freeCells.push_back(static_cast<std::uint32_t>(_cells.size()));
        _cells.emplace_back();
    }
    const std::uint32_t index = _freeCells.back();
    _freeCells.pop_back();
    Cell& cell = _cells[index];
    cell.centre = centre;
    cell.half = half;
    cell.childMask = 0;
    cell.parent = parent;
    cell.splitAbove = kCrowd;
    return index;
}

std::uint32_t LooseOctree::childToward(std::uint32_t cell, const Vec3& point) {
    const std::uint32_t octant = _cells[cell].octantOf(point);
    if ((_cells[cell].childMask >> octant & 1U) == 0) {
        const std::uint32_t child = newCell(_cells[cell].centreOf(octant), 0.5 * _cells[cell].half, cell);
        _cells[cell].children[octant] = child;
        _cells[cell].childMask |= 1U << octant;
    }
    return _cells[cell].children[octant];
}

void LooseOctree::growToHold(const Box& box) {
    const Vec3 middle = box.center();
    if (_root == kNoIndex) _root = newCell(middle, std::max(box.sizes().maxCoeff(), smallestHalf(middle)), kNoIndex);
    while (largestMagnitude(middle - _cells[_root].centre) > _cells[_root].half ||
           !_cells[_root].looseBounds().contains(box)) {
        Cell& old = _cells[_root];
        const std::uint32_t toward = old.octantOf(middle);
        const Vec3 centre = old.centre + 2 * (old.centreOf(toward) - old.centre);
        if (old.childMask == 0) {
            old.centre = centre;
            old.half *= 2;
            continue;
        }
        const std::uint32_t inner = std::exchange(_root, newCell(centre, 2 * old.half, kNoIndex));
        _cells[_root].children[toward ^ 7U] = inner;
        _cells[_root].childMask = 1U << (toward ^ 7U);
        _cells[inner].parent = _root;
    }
}

void LooseOctree::insert(const Entry& entry) {
    if (entry.id >= _homes.size()) _homes.resize(entry.id + 1);
    growToHold(entry.box);
    place(_root, entry);
}

void LooseOctree::place(std::uint32_t cell, const Entry& entry) {
    while (_cells[cell].childMask != 0 && _cells[cell].passesDown(entry.box))
        cell = childToward(cell, entry.box.center());
    std::vector<Entry>& entries = _cells[cell].entries;
    _homes[entry.id] = {cell, static_cast<std::uint32_t>(entries.size())};
    entries.push_back(entry);
    if (_cells[cell].childMask == 0 && entries.size() > _cells[cell].splitAbove) split(cell);
}

void LooseOctree::split(std::uint32_t cell) {
    for (std::size_t index = _cells[cell].entries.size(); index-- > 0;) {
        if (!_cells[cell].passesDown(_cells[cell].entries[index].box)) continue;
        const Entry entry = take(_cells[cell].entries[index].id);
        place(childToward(cell, entry.box.center()), entry);
    }
    // Boxes too large to pass down are not looked over again at every insertion.
    _cells[cell].splitAbove = std::max(kCrowd, 2 * _cells[cell].entries.size());
}

LooseOctree::Entry LooseOctree::take(std::uint32_t id) {
    const Home home = _homes[id];
    std::vector<Entry>& entries = _cells[home.cell].entries;
    Entry taken = std::exchange(entries[home.index], entries.back());
    _homes[entries.back().id].index = home.index;
    entries.pop_back();
    _homes[id] = {};
    return taken;
}

void LooseOctree::prune(std::uint32_t cell) {
    while (cell != kNoIndex && _cells[cell].entries.empty() && _cells[cell].childMask == 0) {
        _freeCells.push_back(cell);
        const std::uint32_t parent = _cells[cell].parent;
        if (parent == kNoIndex) {
            _root = kNoIndex;
        } else {
            _cells[parent].childMask &= ~(1U << _cells[parent].octantOf(_cells[cell].centre));
        }
        cell = parent;
    }
    while (_root != kNoIndex && _cells[_root].entries.empty() && std::has_single_bit(_cells[_root].childMask)) {
        _freeCells.push_back(_root);
        _root = _cells[_root].children[std::countr_zero(_cells[_root].childMask)];
        _cells[_root].parent = kNoIndex;
    }
}

void LooseOctree::remove(std::uint32_t id) {
    const std::uint32_t cell = _homes[id].cell;
    take(id);
    prune(cell);
}

bool LooseOctree::moveInCell(std::uint32_t id, const Box& box) {
    const Home home = _homes[id];
    Cell& cell = _cells[home.cell];
    if (!cell.looseBounds().contains(box) || (cell.childMask != 0 && cell.passesDown(box))) return false;
    cell.entries[home.index].box = box;
    return true;
}

void LooseOctree::move(std::uint32_t id, const Box& box) {
    if (moveInCell(id, box)) return;
    const Home home = _homes[id];
    take(id);
    insert({box, id});
    prune(home.cell);
}

std::vector<Box> LooseOctree::occupiedCells() const {
    std::vector<Box> boxes;
    for (const Cell& cell : _cells) {
        if (!cell.entries.empty()) boxes.push_back(grown({cell.centre, cell.centre}, cell.half));
    }
    return boxes;
}

bool LooseOctree::isSound() const {
    for (std::uint32_t id = 0; id < _homes.size(); ++id) {
        if (_homes[id].cell == kNoIndex) continue;
        if (entry(id).id != id) return false;
        for (std::uint32_t cell = _homes[id].cell;; cell = _cells[cell].parent) {
            if (!_cells[cell].looseBounds().contains(entry(id).box)) return false;
            if (cell == _root) break;
            if (_cells[cell].parent == kNoIndex) return false;
            const Cell& parent = _cells[_cells[cell].parent];
            const std::uint32_t octant = parent.octantOf(_cells[cell].centre);
            if ((parent.childMask >> octant & 1U) == 0 || parent.children[octant] != cell) return false;
        }
    }
    return true;
}

} // namespace osgcollide::core
