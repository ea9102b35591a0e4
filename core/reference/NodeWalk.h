#pragma once

// The one traversal for BVHs of any layout, alone or against any other. It is a recursive branch and bound: the larger
// of two nodes is opened, and its children are taken in the order of their lower bounds until one exceeds the limit. It
// is scalar, in double, and decodes nodes through virtual calls, so it compares the layouts fairly but is not fast.

#include "core/mesh/MeshPair.h"
#include "core/reference/ObbOrTriangle.h"
#include "core/reference/ReferenceTree.h"
#include "core/reference/WideLayout.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core::reference {

/// A mesh that is not empty, as the walk sees it.
class NodeTree {
public:
    /// With a layout, that stands in for the mesh's own.
    explicit NodeTree(const TriangleMesh& mesh, const Layout* layout = nullptr)
        : _mesh(mesh), _wide(mesh.tree()), _layout(layout) {
        if (const ReferenceTree* own = ReferenceTree::of(mesh); own && !layout) _layout = &own->layout();
    }

    const Layout& layout() const { return _layout ? *_layout : _wide; }

    ObbOrTriangle shapeOf(const TreeNode& node) const {
        if (node.kind == TreeNode::Kind::BareTriangle) return ObbOrTriangle::of(_mesh.triangleAt(node.triangle()));
        if (!node.axes) return {node.box.center(), Mat3::Identity(), 0.5 * node.box.sizes()};
        const Mat3 axes = node.axes->cast<double>();
        return {axes * node.box.center(), axes, 0.5 * node.box.sizes()};
    }

    /// How far decoding, mapping and projecting can move a point of the tree, along each axis.
    double roundingUnder(const Affine& map) const {
        const double reach = largestMagnitude(farthestCorner(_mesh.tree().bounds.cast<double>()));
        return kComposedPoseRounding *
               (map.linear.cwiseAbs().rowwise().sum().maxCoeff() * reach + largestMagnitude(map.translation));
    }

private:
    const TriangleMesh& _mesh;
    WideLayout _wide;
    const Layout* _layout;
};

/// By Role.
using NodePair = std::array<TreeNode, 2>;

class NodeWalk {
public:
    /// A lower bound of some measure, for any triangles below the two nodes. Infinity rules them out.
    using Bound = FunctionRef<double(const NodePair&)>;
    using Visit = FunctionRef<Walk(const LeafOrderPair&)>;

    /// With no guest, the host is walked alone. `guestScale` is the guest's unit in the host's.
    NodeWalk(const NodeTree& host, const NodeTree* guest = nullptr, double guestScale = 1)
        : _layouts{&host.layout(), guest ? &guest->layout() : nullptr}, _guestScale(guestScale) {}

    NodePair roots() const { return {_layouts[Host]->root(), _layouts[Guest] ? _layouts[Guest]->root() : TreeNode()}; }

    /// Visits the triangles below `start` whose bound is at most `limit`, which the visitor may lower.
    Walk from(const NodePair& start, Bound bound, const double& limit, Visit visit) const {
        return descend(start, bound(start), {bound, limit, visit});
    }

private:
    struct Query {
        Bound bound;
        const double& limit;
        Visit visit;
    };

    Walk descend(const NodePair& nodes, double least, const Query& query) const;

    std::array<const Layout*, 2> _layouts;
    double _guestScale;
};

} // namespace osgcollide::core::reference
