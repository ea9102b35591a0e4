#include "core/generic/MarkedFront.h"

#include "core/generic/NodeOverlap.h"

#include <utility>

namespace osgcollide::core {

Walk MarkedFront::walk(const MeshPair& pair, FunctionRef<Walk(const PlacePair&)> visit) {
    const NodeTree host(pair.mesh(Host));
    const NodeTree guest(pair.mesh(Guest));
    const NodeOverlap overlap(host, guest, pair.guestToHost());
    const NodeWalk nodeWalk(host, &guest, scaleOf(pair.guestToHost()));

    const std::array layouts{pair.mesh(Host).publishedLayout(), pair.mesh(Guest).publishedLayout()};
    const std::size_t freshSize = std::exchange(_freshSize, 0); // until the new front is whole
    const bool afresh = _front.empty() || _front.size() > 2 * freshSize || layouts != _layouts;
    if (afresh) _front = {nodeWalk.roots()};
    _layouts = layouts;
    _last.swap(_front);
    _front.clear();

    const auto marking = [&](const NodePair& nodes) {
        const double bound = overlap(nodes);
        if (bound == kInfinity || (!nodes[Host].isBranch() && !nodes[Guest].isBranch())) _front.push_back(nodes);
        return bound;
    };
    const auto test = [&](const PlacePair& places) { return pair.meet(places) ? visit(places) : Walk::Continue; };
    for (const NodePair& start : _last) {
        if (nodeWalk.from(start, marking, 0, test) == Walk::Stop) return Walk::Stop;
    }
    _freshSize = afresh ? _front.size() : freshSize;
    return Walk::Continue;
}

} // namespace osgcollide::core
