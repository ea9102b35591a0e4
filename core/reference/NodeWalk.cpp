#include "core/reference/NodeWalk.h"

namespace osgcollide::core::reference {

Walk NodeWalk::descend(const NodePair& nodes, double least, const Query& query) const {
    if (least > query.limit || least == kInfinity) return Walk::Continue;
    const auto& [host, guest] = nodes;
    if (!host.isBranch() && !guest.isBranch()) return query.visit({host.triangle(), guest.triangle()});

    const auto sizeOf = [](const TreeNode& node) { return node.box.sizes().sum() * (node.axes ? 2 : 1); };
    const Role opened =
        !guest.isBranch() || (host.isBranch() && sizeOf(host) >= _guestScale * sizeOf(guest)) ? Host : Guest;
    Layout::Children children;
    const std::uint32_t count = _layouts[opened]->open(nodes[opened], children);

    NodePair next = nodes;
    std::array<std::pair<double, std::uint32_t>, kTreeWidth> order;
    for (std::uint32_t child = 0; child < count; ++child) {
        next[opened] = children[child];
        const double bound = query.bound(next);
        std::uint32_t rank = child;
        for (; rank > 0 && order[rank - 1].first > bound; --rank) order[rank] = order[rank - 1];
        order[rank] = {bound, child};
    }
    for (std::uint32_t rank = 0; rank < count && order[rank].first != kInfinity; ++rank) {
        next[opened] = children[order[rank].second];
        if (descend(next, order[rank].first, query) == Walk::Stop) return Walk::Stop;
    }
    return Walk::Continue;
}

} // namespace osgcollide::core::reference
