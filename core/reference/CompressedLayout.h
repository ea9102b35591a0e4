#pragma once

#include "core/reference/InheritedBounds.h"
#include "core/reference/Skeleton.h"

namespace osgcollide::core::reference {

/// No leaves, and nodes of 21 bytes that inherit their parent's bounds. Siblings lie side by side. A branch whose
/// sibling is a triangle needs a spare node beside it, which happens once at most if first children have even counts.
class CompressedLayout : public Layout {
public:
    explicit CompressedLayout(const Skeleton& skeleton) : _root(nodeOf(skeleton.root(), TreeNode::Kind::BareTriangle)) {
        _root.box = skeleton.boxOf(skeleton.root()).cast<double>();
        if (!_root.isBranch()) return;
        _nodes.reserve(skeleton.faces.size());
        _nodes.emplace_back();
        encode(skeleton, skeleton.branches[0], 0);
    }

    TreeNode root() const override { return _root; }

    std::uint32_t open(const TreeNode& branch, Children& children) const override {
        const Node& node = _nodes[branch.index];
        children[0] = nodeOf(node.first, TreeNode::Kind::BareTriangle);
        children[1] = nodeOf(node.second, TreeNode::Kind::BareTriangle);
        if (node.first >= 0)
            NewBounds::decode(_nodes[node.first].bounds, _nodes[node.first + 1].bounds, branch.box, children);
        return 2;
    }

    std::size_t bytes() const override { return _nodes.size() * sizeof(Node); }

private:
#pragma pack(push, 1)
    struct Node {
        NewBounds bounds;
        Skeleton::Ref first; ///< A branch, if the second is one.
        Skeleton::Ref second;
    };
#pragma pack(pop)

    void encode(const Skeleton& skeleton, const Skeleton::Branch& branch, std::size_t index) {
        const auto [first, second] = branch.children;
        const auto pair = static_cast<Skeleton::Ref>(_nodes.size());
        _nodes[index].first = first < 0 ? first : pair;
        _nodes[index].second = second < 0 ? second : pair + 1;
        if (first < 0) return;
        for (const NewBounds& bounds : NewBounds::of(skeleton.boxOf(first), skeleton.boxOf(second)))
            _nodes.push_back({bounds, 0, 0});
        encode(skeleton, skeleton.branches[first], pair);
        if (second >= 0) encode(skeleton, skeleton.branches[second], pair + 1);
    }

    TreeNode _root;
    std::vector<Node> _nodes;
};

} // namespace osgcollide::core::reference
