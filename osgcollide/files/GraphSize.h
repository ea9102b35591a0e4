#pragma once

#include <osg/Node>

#include <cstdint>

namespace osgcollide {

/// A subgraph with each instance counted, hidden ones too.
struct GraphSize {
    std::uint64_t nodes = 1;
    std::uint64_t triangles = 0;
    std::uint64_t depth = 1;

    /// It takes a time that follows the number of distinct nodes. Throws Error, with the cause alone, if a model's
    /// limits are passed or a node is below itself.
    static GraphSize of(osg::Node& root);
};

} // namespace osgcollide
