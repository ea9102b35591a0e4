#include "core/body/BoxTree.h"

#include <numeric>

namespace osgcollide::core {

void BoxTree::build(std::span<const Box> boxes) {
    _nodes.clear();
    if (boxes.empty()) return;
    _nodes.reserve(2 * boxes.size() - 1);
    std::vector<std::uint32_t> numbers(boxes.size());
    std::iota(numbers.begin(), numbers.end(), 0U);
    buildNode(boxes, numbers);
    refit(boxes);
}

void BoxTree::buildNode(std::span<const Box> boxes, std::span<std::uint32_t> numbers) {
    const std::size_t half = numbers.size() / 2;
    _nodes.push_back({{}, Box(), static_cast<std::uint32_t>(2 * half), numbers[0]});
    if (half == 0) return;
    Box centres;
    for (const std::uint32_t number : numbers) centres.extend(boxes[number].center());
    int axis = 0;
    centres.sizes().maxCoeff(&axis);
    std::nth_element(
        numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(half), numbers.end(),
        [&](std::uint32_t a, std::uint32_t b) { return boxes[a].center()[axis] < boxes[b].center()[axis]; });
    buildNode(boxes, numbers.first(half));
    buildNode(boxes, numbers.subspan(half));
}

void BoxTree::refit(std::span<const Box> boxes) {
    for (std::size_t index = _nodes.size(); index-- > 0;) {
        Node& node = _nodes[index];
        node.box = node.toSecondChild == 0 ? boxes[node.number]
                                           : _nodes[index + 1].box.merged(_nodes[index + node.toSecondChild].box);
        node.centred = CentredBox::around(node.box);
    }
}

} // namespace osgcollide::core
