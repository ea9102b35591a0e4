// OPCODE's two shapes of tree. A Codec, made from the skeleton, says how a box is kept:
//   Packed encode(const Skeleton&, Skeleton::Ref)
//   void decode(const Packed&, TreeNode&)
#pragma once

#include "core/reference/Skeleton.h"

namespace osgcollide::core::reference {

/// 2N - 1 nodes. The children of branch b are at 2b + 1 and 2b + 2.
template <class Codec>
class WithLeaves : public Layout {
public:
    explicit WithLeaves(const Skeleton& skeleton) : _codec(skeleton) {
        _nodes.reserve(2 * skeleton.branches.size() + 1);
        _nodes.push_back({_codec.encode(skeleton, skeleton.root()), skeleton.root()});
        for (const Skeleton::Branch& branch : skeleton.branches) {
            for (const Skeleton::Ref child : branch.children) _nodes.push_back({_codec.encode(skeleton, child), child});
        }
    }

    TreeNode root() const override { return decoded(_nodes[0]); }

    std::uint32_t open(const TreeNode& branch, Children& children) const override {
        for (std::uint32_t side = 0; side < 2; ++side) children[side] = decoded(_nodes[2 * branch.index + 1 + side]);
        return 2;
    }

    std::size_t bytes() const override { return _nodes.size() * sizeof(Node); }

private:
    struct Node {
        typename Codec::Packed box;
        Skeleton::Ref ref;
    };

    TreeNode decoded(const Node& stored) const {
        TreeNode node = nodeOf(stored.ref, TreeNode::Kind::BoxedTriangle);
        _codec.decode(stored.box, node);
        return node;
    }

    Codec _codec;
    std::vector<Node> _nodes;
};

/// N - 1 nodes. A triangle has no box, and is itself tested against the other tree's.
template <class Codec>
class WithoutLeaves : public Layout {
public:
    explicit WithoutLeaves(const Skeleton& skeleton) : _codec(skeleton), _root(skeleton.root()) {
        _nodes.reserve(skeleton.branches.size());
        for (const Skeleton::Branch& branch : skeleton.branches)
            _nodes.push_back({_codec.encode(skeleton, static_cast<Skeleton::Ref>(_nodes.size())), branch.children});
    }

    TreeNode root() const override { return decoded(_root); }

    std::uint32_t open(const TreeNode& branch, Children& children) const override {
        for (std::uint32_t side = 0; side < 2; ++side) children[side] = decoded(_nodes[branch.index].children[side]);
        return 2;
    }

    std::size_t bytes() const override { return _nodes.size() * sizeof(Node); }

private:
    struct Node {
        typename Codec::Packed box;
        std::array<Skeleton::Ref, 2> children;
    };

    TreeNode decoded(Skeleton::Ref ref) const {
        TreeNode node = nodeOf(ref, TreeNode::Kind::BareTriangle);
        if (ref >= 0) _codec.decode(_nodes[ref].box, node);
        return node;
    }

    Codec _codec;
    Skeleton::Ref _root;
    std::vector<Node> _nodes;
};

} // namespace osgcollide::core::reference
