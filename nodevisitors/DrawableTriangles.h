#pragma once

#include "core/mesh/VertexSet.h"
#include "core/mesh/WideTree.h"
#include "nodevisitors/Omission.h"
#include "nodevisitors/PrimitiveRestart.h"

#include <osg/Drawable>

namespace osgcollide::graph {

/// A drawable's sound triangles. They are numbered in drawing order, and one that is left out keeps its number.
struct DrawableTriangles {
    core::VertexSet vertices;
    std::vector<core::Face> faces;
    std::vector<std::uint32_t> numbers;
    std::vector<Omitted> omitted;
    /// Whether other positions could give other faces: there are polygons, or vertices that are not finite.
    bool facesDependOnPositions = false;

    static DrawableTriangles of(osg::Drawable& drawable, const PrimitiveRestart& restart);

    void omit(Omission reason, std::size_t count);
};

} // namespace osgcollide::graph
