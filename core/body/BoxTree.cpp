#include "core/body/BoxTree.h"

#include <numeric>

namespace osgcollide::core {
namespace {

/// Orders the ids along the axis on which the surface-area heuristic (SAH) finds the best cut, and returns how many are
/// before that. Either side gets at least an eighth, which bounds the depth.
std::size_t split(std::span<const Box> boxes, std::span<std::uint32_t> ids) {
    const std::size_t count = ids.size();
    const auto sortAlong = [&](int axis) {
        const auto keyOf = [&](std::uint32_t id) {
            return std::pair(boxes[id].min()[axis] + boxes[id].max()[axis], id);
        };
        std::sort(ids.begin(), ids.end(), [&](std::uint32_t a, std::uint32_t b) { return keyOf(a) < keyOf(b); });
    };
    const auto costOf = [](const Box& box, std::size_t held) {
        const Vec3 size = box.sizes();
        return (size.x() * (size.y() + size.z()) + size.y() * size.z()) * static_cast<double>(held);
    };

    std::tuple<double, int, std::size_t> best{kInfinity, 0, count / 2};
    for (int axis = 0; axis < 3 && count > 2; ++axis) {
        sortAlong(axis);
        std::vector<double> costs(count);
        Box left;
        Box right;
        for (std::size_t size = 1; size < count; ++size) {
            costs[size] += costOf(left.extend(boxes[ids[size - 1]]), size);
            costs[count - size] += costOf(right.extend(boxes[ids[count - size]]), size);
        }
        for (std::size_t size = 1 + count / 8; size < count - count / 8; ++size)
            best = std::min(best, {costs[size], axis, size});
    }
    sortAlong(std::get<1>(best));
    return std::get<2>(best);
}

} // namespace

void BoxTree::build(std::span<const Box> boxes) {
    _nodes.clear();
    if (boxes.empty()) return;
    _nodes.reserve(2 * boxes.size() - 1);
    std::vector<std::uint32_t> ids(boxes.size());
    std::iota(ids.begin(), ids.end(), 0U);
    buildNode(boxes, ids);
    refit(boxes);
}

void BoxTree::buildNode(std::span<const Box> boxes, std::span<std::uint32_t> ids) {
    const std::size_t left = ids.size() == 1 ? 0 : split(boxes, ids);
    _nodes.push_back({{}, Box(), static_cast<std::uint32_t>(2 * left), ids[0]});
    if (left == 0) return;
    buildNode(boxes, ids.first(left));
    buildNode(boxes, ids.subspan(left));
}

void BoxTree::buildInOrder(std::span<const Box> boxes) {
    _nodes.clear();
    if (boxes.empty()) return;
    appendHalves(0, static_cast<std::uint32_t>(boxes.size()));
    refit(boxes);
}

void BoxTree::appendHalves(std::uint32_t first, std::uint32_t count) {
    const std::uint32_t left = count / 2;
    _nodes.push_back({{}, Box(), 2 * left, first});
    if (left == 0) return;
    appendHalves(first, left);
    appendHalves(first + left, count - left);
}

void BoxTree::refit(std::span<const Box> boxes) {
    for (std::size_t index = _nodes.size(); index-- > 0;) {
        Node& node = _nodes[index];
        node.box = node.toSecondChild == 0 ? boxes[node.id]
                                           : _nodes[index + 1].box.merged(_nodes[index + node.toSecondChild].box);
        node.centred = CentredBox::around(node.box);
    }
}

} // namespace osgcollide::core
