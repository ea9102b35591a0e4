#pragma once

#include <osg/Node>

#include <cstdint>
#include <unordered_map>

namespace osgcollide {

/// The size of a subgraph with each instance counted, hidden ones too.
///
/// A depth-first walk remembers the size below each node, so a shared node is entered once and the time follows the
/// number of distinct nodes, however many instances they make. A node that is met again while its own size is still
/// open is among its own descendants. Limits are checked as the sums grow, so no sum can overflow.
struct GraphSize {
    using ByNode = std::unordered_map<const osg::Node*, GraphSize>;

    std::uint64_t nodes = 1;
    std::uint64_t triangles = 0;
    std::uint64_t depth = 1;
    bool hasUnloadedChildren = false; ///< Whether a PagedLOD or a ProxyNode names more files than it has children.

    /// It does not enter the subgraphs in `measured`. Throws Error, with the cause alone, if a model's limits are
    /// passed or a node is below itself.
    static GraphSize of(osg::Node& root, const ByNode& measured = {});
};

// The same refusals, for a reader that must make them before it has built the graph.
void checkNesting(std::uint64_t levels);
void checkNodeCount(std::uint64_t nodes);
void checkTriangleTotal(std::uint64_t triangles);
[[noreturn]] void refuseRing();

} // namespace osgcollide
