#pragma once

#include "core/geometry/CentredBox.h"
#include "core/support/FunctionRef.h"

#include <span>
#include <vector>

namespace osgcollide::core {

/// A binary BVH over a few AABBs, in double, built top-down by the surface-area heuristic (SAH). A box's id is its
/// position in the list given.
///
/// Its walks are branch and bound. They take `bound`, which gives a lower bound of some measure for anything within the
/// boxes, and visit the ids whose bound is finite and at most `limit`, the child with the lesser bound first. The
/// visitor may lower `limit`.
class BoxTree {
public:
    /// No box may be empty.
    void build(std::span<const Box> boxes);
    /// As `build`, in linear time, for boxes in an order that keeps neighbours together, as another tree's leaves are.
    void buildInOrder(std::span<const Box> boxes);
    /// For as many boxes as it was built on.
    void refit(std::span<const Box> boxes);

    Box bounds() const { return _nodes.empty() ? Box() : _nodes[0].box; }

    /// Calls `visit` with each id, in depth-first order.
    template <class Visit>
    void forEachLeaf(const Visit& visit) const {
        for (const Node& node : _nodes) {
            if (node.toSecondChild == 0) visit(node.id);
        }
    }

    template <class Bound, class Visit>
    Walk walk(const Bound& bound, const double& limit, const Visit& visit) const {
        if (_nodes.empty()) return Walk::Continue;
        const Node anything{};
        return descend(
            _nodes.data(), &anything, [&](const Node& node, const Node& /*anything*/) { return bound(node.box); },
            limit, [&](std::uint32_t id, std::uint32_t /*anything*/) { return visit(id); }, bound(_nodes[0].box));
    }

    /// Its `bound` takes a CentredBox of each tree.
    template <class Bound, class Visit>
    Walk walkPairs(const BoxTree& other, const Bound& bound, const double& limit, const Visit& visit) const {
        if (_nodes.empty() || other._nodes.empty()) return Walk::Continue;
        const auto ofNodes = [&](const Node& a, const Node& b) { return bound(a.centred, b.centred); };
        return descend(_nodes.data(), other._nodes.data(), ofNodes, limit, visit, ofNodes(_nodes[0], other._nodes[0]));
    }

private:
    /// The first child is the next node.
    struct Node {
        CentredBox centred;
        Box box;
        std::uint32_t toSecondChild = 0; ///< 0 for a leaf.
        std::uint32_t id = 0;
    };

    void buildNode(std::span<const Box> boxes, std::span<std::uint32_t> ids);
    void appendHalves(std::uint32_t first, std::uint32_t count);

    template <class Bound, class Visit>
    static Walk descend(const Node* a, const Node* b, const Bound& bound, const double& limit, const Visit& visit,
                        double least) {
        if (least > limit || least == kInfinity) return Walk::Continue;
        if (a->toSecondChild == 0 && b->toSecondChild == 0) return visit(a->id, b->id);
        const bool openA =
            b->toSecondChild == 0 || (a->toSecondChild != 0 && a->centred.half.sum() >= b->centred.half.sum());
        const std::array<const Node*, 2> nextA{openA ? a + 1 : a, openA ? a + a->toSecondChild : a};
        const std::array<const Node*, 2> nextB{openA ? b : b + 1, openA ? b : b + b->toSecondChild};
        const std::array<double, 2> bounds{bound(*nextA[0], *nextB[0]), bound(*nextA[1], *nextB[1])};
        const std::size_t first = bounds[1] < bounds[0] ? 1 : 0;
        if (descend(nextA[first], nextB[first], bound, limit, visit, bounds[first]) == Walk::Stop) return Walk::Stop;
        return descend(nextA[1 - first], nextB[1 - first], bound, limit, visit, bounds[1 - first]);
    }

    std::vector<Node> _nodes;
};

} // namespace osgcollide::core
