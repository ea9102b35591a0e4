#include "osgcollide/files/formats/GraphSize.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Limits.h"

#include <osg/Geometry>
#include <osg/Group>
#include <osg/PagedLOD>
#include <osg/ProxyNode>

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace osgcollide {
namespace {

void checkLimit(std::uint64_t value, std::uint64_t limit, const char* what) {
    if (value > limit) throw Error("it is past the limit of " + std::to_string(limit) + ' ' + what);
}

/// A primitive set that claims more vertices than there are is counted as far as they go.
std::uint64_t mostTrianglesOf(const osg::Geometry& geometry) {
    const unsigned vertices = geometry.getVertexArray() ? geometry.getVertexArray()->getNumElements() : 0;
    std::uint64_t count = 0;
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : geometry.getPrimitiveSetList()) {
        if (!set || set->getMode() < GL_TRIANGLES) continue;
        const unsigned indices =
            set->getDrawElements() ? set->getNumIndices() : std::min(set->getNumIndices(), vertices);
        count += set->getMode() == GL_TRIANGLES ? indices / 3 : indices;
    }
    return count;
}

bool lacksChildren(const osg::Node& node) {
    if (const auto* lod = dynamic_cast<const osg::PagedLOD*>(&node))
        return lod->getNumFileNames() > lod->getNumChildren();
    const auto* proxy = dynamic_cast<const osg::ProxyNode*>(&node);
    return proxy && proxy->getNumFileNames() > proxy->getNumChildren();
}

class GraphMeter {
public:
    explicit GraphMeter(const GraphSize::ByNode& measured) : _measured(measured) {}

    GraphSize measure(osg::Node& node, std::uint64_t depth) {
        checkNesting(depth);
        if (const auto before = _measured.find(&node); before != _measured.end()) return before->second;
        std::optional<GraphSize>& known = _sizes[&node];
        if (known) return *known;

        GraphSize size{.triangles = node.asGeometry() ? mostTrianglesOf(*node.asGeometry()) : 0,
                       .hasUnloadedChildren = lacksChildren(node)};
        for (unsigned index = 0; node.asGroup() && index < node.asGroup()->getNumChildren(); ++index) {
            osg::Node& child = *node.asGroup()->getChild(index);
            if (const auto met = _sizes.find(&child); met != _sizes.end() && !met->second) {
                node.asGroup()->removeChild(index); // or the ring would never be freed
                refuseRing();
            }
            const GraphSize below = measure(child, depth + 1);
            size = {size.nodes + below.nodes, size.triangles + below.triangles, std::max(size.depth, below.depth + 1),
                    size.hasUnloadedChildren || below.hasUnloadedChildren};
            checkNodeCount(size.nodes);
        }
        checkNesting(size.depth);
        checkTriangleTotal(size.triangles);
        return known.emplace(size);
    }

private:
    const GraphSize::ByNode& _measured;
    std::unordered_map<const osg::Node*, std::optional<GraphSize>> _sizes; ///< Empty while the node is being measured.
};

} // namespace

void checkNesting(std::uint64_t levels) {
    checkLimit(levels, limits::kNodeNesting, "levels of nested nodes");
}

void checkNodeCount(std::uint64_t nodes) {
    checkLimit(nodes, limits::kModelNodes, "nodes, with each instance counted");
}

void checkTriangleTotal(std::uint64_t triangles) {
    checkLimit(triangles, limits::kModelTriangles, "triangles, with each instance counted");
}

void refuseRing() {
    throw Error("it includes itself: a node is among its own descendants");
}

GraphSize GraphSize::of(osg::Node& root, const ByNode& measured) {
    return GraphMeter(measured).measure(root, 1);
}

} // namespace osgcollide
