#pragma once

#include "core/reference/NodeWalk.h"

#include <memory>
#include <vector>

namespace osgcollide::core::reference {

/// The pairs of nodes at which a walk for overlaps stopped, where the next on the same two trees resumes. Such a front
/// only ever moves down, so it starts from the roots again once it has doubled. It notices when a published tree has
/// been edited or replaced, but not a wide one.
class MarkedFront {
public:
    /// Visits each pair of triangles that meet, once, in no fixed order.
    Walk walk(const MeshPair& pair, FunctionRef<Walk(const LeafOrderPair&)> visit);

private:
    std::array<std::shared_ptr<const MeshAttachment>, 2> _trees;
    std::vector<NodePair> _front;
    std::vector<NodePair> _last;
    std::size_t _freshSize = 0;
};

} // namespace osgcollide::core::reference
