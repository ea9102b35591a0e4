#include "core/reference/MarkedFront.h"

#include "core/reference/NodeOverlap.h"

#include <utility>

namespace osgcollide::core::reference {

Walk MarkedFront::walk(const MeshPair& pair, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    const NodeTree host(pair.mesh(Host));
    const NodeTree guest(pair.mesh(Guest));
    const NodeOverlap overlap(host, guest, pair.guestToHost());
    const NodeWalk nodeWalk(host, &guest, scaleOf(pair.guestToHost()));

    const std::array trees{pair.mesh(Host).attachment(), pair.mesh(Guest).attachment()};
    const std::size_t freshSize = std::exchange(_freshSize, 0); // until the new front is whole
    const bool afresh = _front.empty() || _front.size() > 2 * freshSize || trees != _trees;
    if (afresh) _front = {nodeWalk.roots()};
    _trees = trees;
    _last.swap(_front);
    _front.clear();

    const auto marking = [&](const NodePair& nodes) {
        const double bound = overlap(nodes);
        if (bound == kInfinity || (!nodes[Host].isBranch() && !nodes[Guest].isBranch())) _front.push_back(nodes);
        return bound;
    };
    const auto test = [&](const LeafOrderPair& indices) {
        return pair.meet(indices) ? visit(indices) : Walk::Continue;
    };
    for (const NodePair& start : _last) {
        if (nodeWalk.from(start, marking, 0, test) == Walk::Stop) return Walk::Stop;
    }
    _freshSize = afresh ? _front.size() : freshSize;
    return Walk::Continue;
}

} // namespace osgcollide::core::reference
