#pragma once

#include <osgcollide/Mesh.h>

#include <osg/Matrixd>

namespace osgcollide {

struct PartSummary {
    Part part;
    std::size_t triangles = 0;
    bool closed = false; ///< As Mesh::isClosed.
    osg::BoundingBoxd bounds;
};

struct ModelInfo {
    std::size_t triangles = 0;
    double area = 0;
    osg::BoundingBoxd bounds;
    std::vector<PartSummary> parts; ///< Those with triangles, in drawing order.
    std::vector<Skipped> skipped;
};

/// What Mesh::fromNode would take from the subgraph, measured in double, without building a tree. Throws as it does.
OSGCOLLIDE_API ModelInfo inspect(const osg::Node& node, const MeshOptions& options = {}, const osg::Matrixd& pose = {});

} // namespace osgcollide
