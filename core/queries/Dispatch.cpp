#include "core/queries/Dispatch.h"

#include "core/reference/MarkedFront.h"
#include "core/reference/ReferenceTree.h"

namespace osgcollide::core {
namespace {

void appendTreeBoxes(const reference::Layout& layout, const reference::TreeNode& node, unsigned depth,
                     std::vector<TreeBox>& boxes) {
    reference::Layout::Children children;
    const std::uint32_t count = depth > 1 && node.isBranch() ? layout.open(node, children) : 0;
    const auto hasBox = [](const reference::TreeNode& one) {
        return one.kind != reference::TreeNode::Kind::BareTriangle;
    };
    if (std::any_of(children.begin(), children.begin() + count, hasBox)) {
        for (const reference::TreeNode& child : std::span(children).first(count))
            appendTreeBoxes(layout, child, depth - 1, boxes);
    } else if (hasBox(node)) {
        boxes.push_back({node.box, node.axes ? Mat3(node.axes->cast<double>()) : Mat3(Mat3::Identity())});
    }
}

} // namespace

TriangleMesh makeMesh(VertexSet vertices, std::span<const Face> faces, std::span<const TriangleId> ids,
                      LayoutKind layout) {
    TriangleMesh mesh(std::move(vertices), faces, ids);
    if (layout != LayoutKind::Wide && !mesh.empty()) mesh.attach(reference::ReferenceTree::build(mesh, layout));
    return mesh;
}

LayoutKind layoutOf(const TriangleMesh& mesh) {
    return hasReferenceTree(mesh) ? reference::ReferenceTree::of(mesh)->kind() : LayoutKind::Wide;
}

std::size_t treeBytesOf(const TriangleMesh& mesh) {
    return hasReferenceTree(mesh) ? mesh.attachment()->bytes() : mesh.treeBytes();
}

std::vector<TreeBox> treeBoxesOf(const TriangleMesh& mesh, unsigned depth) {
    const reference::NodeTree tree(mesh);
    std::vector<TreeBox> boxes;
    appendTreeBoxes(tree.layout(), tree.layout().root(), depth, boxes);
    return boxes;
}

Walk walkReferenceOverlaps(const MeshPair& pair, FunctionRef<Walk(const LeafOrderPair&)> visit, std::any* front) {
    if (!front || referenceTreesOf(pair.mesh(Host), pair.mesh(Guest)) < 2)
        return reference::walkOverlaps(pair, {}, visit, nullptr);
    if (!front->has_value()) front->emplace<reference::MarkedFront>();
    return std::any_cast<reference::MarkedFront&>(*front).walk(pair, visit);
}

TestCounts countOverlapTests(const MeshPair& pair) {
    const auto ignore = [](const LeafOrderPair& /*indices*/) { return Walk::Continue; };
    TestCounts counts;
    if (usesReferenceWalk(pair)) {
        reference::walkOverlaps(pair, {}, ignore, &counts);
    } else {
        wide::walkCountedOverlaps(pair, Expect::AllPairs, ignore, counts);
    }
    return counts;
}

} // namespace osgcollide::core
