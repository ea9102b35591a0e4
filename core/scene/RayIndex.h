#pragma once

#include "core/geometry/InverseTurn.h"
#include "core/kernels/RayTree.h"
#include "core/scene/PlacedBody.h"

namespace osgcollide::core {

/// What a scene keeps for rays: a RayTree of its present bodies, and the inverses of their poses.
class RayIndex {
public:
    /// Refits the tree. It is built anew if a body has come that it lacks, or if refits have spoiled it. It allocates
    /// only if there are more ids than before.
    void refresh(std::span<const PlacedBody> bodies);

    const RayTree& tree() const { return _tree; }
    const InverseTurn& inverseOf(BodyId id) const { return _inverses[id]; }

private:
    RayTree _tree;
    std::vector<InverseTurn> _inverses;
    std::vector<bool> _isInTree;
    std::vector<RayTree::Item> _items; ///< Kept for its memory.
};

} // namespace osgcollide::core
