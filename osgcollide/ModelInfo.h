#pragma once

#include <osgcollide/Mesh.h>
#include <osgcollide/Units.h>

#include <osg/Matrixd>

namespace osgcollide {

struct PartSummary {
    Part part;
    std::size_t triangles = 0;
    bool closed = false; ///< As Mesh::isClosed.
    osg::BoundingBoxd bounds;
};

/// A named node, which stands for all its siblings that have its name and share its geometry.
struct AssemblySummary {
    std::string name;
    std::string path;          ///< That of the first of them.
    std::size_t instances = 1; ///< How many they are.
    std::size_t triangles = 0; ///< Of one, with its members.
    osg::BoundingBoxd bounds;  ///< Of the first.
    std::vector<AssemblySummary> members;
};

struct ModelInfo {
    std::size_t triangles = 0;
    double area = 0;
    osg::BoundingBoxd bounds;
    std::vector<PartSummary> parts; ///< Those with triangles, in drawing order.
    std::vector<Skipped> skipped;
    AssemblySummary assembly = {}; ///< The whole model.
    ModelUnits stated = {};        ///< By its file, before any conversion.
};

/// What Mesh::fromNode would take from the subgraph, measured in double, without building a tree. Throws as it does.
OSGCOLLIDE_API ModelInfo inspect(const osg::Node& node, const MeshOptions& options = {}, const osg::Matrixd& pose = {});

} // namespace osgcollide
