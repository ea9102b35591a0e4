#pragma once

#include "core/generic/NodeOverlap.h"

#include <vector>

namespace bench {

/// Counts the meeting triangles of two trees by resuming at the pairs of nodes where the last walk stopped. Such a
/// front only ever moves down, so it starts from the roots again once it has doubled.
class MarkedFront {
public:
    std::size_t countPairs(const osgcollide::core::MeshPair& pair) {
        using namespace osgcollide::core;
        const NodeTree host(pair.mesh(Host));
        const NodeTree guest(pair.mesh(Guest));
        const NodeOverlap overlap(host, guest, pair.guestToHost());
        const NodeWalk walk(host, &guest);

        const bool afresh = _front.empty() || _front.size() > 2 * _freshSize;
        if (afresh) _front = {walk.roots()};
        _last.swap(_front);
        _front.clear();

        const auto marking = [&](const NodePair& nodes) {
            const double bound = overlap(nodes);
            if (bound == kInfinity || (!nodes[Host].isBranch() && !nodes[Guest].isBranch())) _front.push_back(nodes);
            return bound;
        };
        std::size_t count = 0;
        const auto tally = [&](const PlacePair& places) {
            count += pair.meet(places) ? 1 : 0;
            return Walk::Continue;
        };
        for (const NodePair& start : _last) walk.from(start, marking, 0, tally);
        if (afresh) _freshSize = _front.size();
        return count;
    }

private:
    std::vector<osgcollide::core::NodePair> _front;
    std::vector<osgcollide::core::NodePair> _last;
    std::size_t _freshSize = 0;
};

} // namespace bench
