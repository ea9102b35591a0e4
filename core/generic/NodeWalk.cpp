#include "core/generic/NodeWalk.h"

namespace osgcollide::core {

Walk NodeWalk::descend(const NodePair& nodes, double least, const Query& query) const {
    if (least > query.limit || least == kInfinity) return Walk::Continue;
    const auto& [host, guest] = nodes;
    if (!host.isBranch() && !guest.isBranch()) return query.visit({host.index, guest.index});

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
        std::uint32_t place = child;
        for (; place > 0 && order[place - 1].first > bound; --place) order[place] = order[place - 1];
        order[place] = {bound, child};
    }
    for (std::uint32_t place = 0; place < count && order[place].first != kInfinity; ++place) {
        next[opened] = children[order[place].second];
        if (descend(next, order[place].first, query) == Walk::Stop) return Walk::Stop;
    }
    return Walk::Continue;
}

} // namespace osgcollide::core
