#pragma once

#include "nodevisitors/DrawableTriangles.h"
#include "nodevisitors/PartList.h"

namespace osgcollide::graph {

/// A subgraph's triangles as they are now, with no trees. The root's own transform is included in the poses.
struct ExtractedTriangles {
    struct Placed {
        osg::Drawable* drawable;
        std::uint32_t part;
        core::Affine pose;
        std::shared_ptr<const DrawableTriangles> triangles; ///< Never without faces.
    };

    std::vector<std::shared_ptr<const PartInfo>> parts;
    std::vector<Placed> drawables; ///< In drawing order.
    FlattenedNodes flattened;
    std::vector<NamedNode> named;
    std::vector<Skip> skipped;
    bool mayGrow = false; ///< As in PartList.

    static ExtractedTriangles of(osg::Node& root, const Selection& selection);
};

} // namespace osgcollide::graph
