#pragma once

#include "core/reference/Layout.h"

namespace osgcollide::core::reference {

/// A view of the wide tree. A branch's index is its ChildIndex.
class WideLayout : public Layout {
public:
    explicit WideLayout(const WideTree& tree) : _tree(tree) {}

    TreeNode root() const override { return nodeAt(kRootChild); }

    std::uint32_t open(const TreeNode& branch, Children& children) const override {
        const ChildRef ref = _tree.child(branch.index);
        std::uint32_t count = 0;
        for (; ref < 0 && count < leafSize(ref); ++count)
            children[count] = {TreeNode::Kind::BareTriangle, leafFirst(ref) + count};
        for (ChildIndex childIndex = ref * kTreeWidth; ref > 0 && childIndex < (ref + 1) * kTreeWidth; ++childIndex) {
            if (_tree.child(childIndex) != 0) children[count++] = nodeAt(childIndex);
        }
        return count;
    }

    std::size_t bytes() const override { return _tree.nodes.size() * sizeof(WideNode); }

private:
    TreeNode nodeAt(ChildIndex childIndex) const {
        const Box unit = grown(_tree.unitBox(childIndex), kBoxRounding);
        const Vec3 centre = _tree.frame.centre.cast<double>();
        return {TreeNode::Kind::Branch,
                childIndex,
                {centre + unit.min() / _tree.frame.scale, centre + unit.max() / _tree.frame.scale}};
    }

    const WideTree& _tree;
};

} // namespace osgcollide::core::reference
