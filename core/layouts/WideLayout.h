#pragma once

#include "core/layouts/Layout.h"

namespace osgcollide::core {

/// A view of the wide tree. A branch's index is its slot.
class WideLayout : public Layout {
public:
    explicit WideLayout(const WideTree& tree) : _tree(tree) {}

    TreeNode root() const override { return nodeAt(kRootSlot); }

    std::uint32_t open(const TreeNode& branch, Children& children) const override {
        const ChildRef ref = _tree.child(branch.index);
        std::uint32_t count = 0;
        for (; ref < 0 && count < runLength(ref); ++count)
            children[count] = {TreeNode::Kind::BareTriangle, runFirst(ref) + count};
        for (Slot slot = ref * kTreeWidth; ref > 0 && slot < (ref + 1) * kTreeWidth; ++slot) {
            if (_tree.child(slot) != 0) children[count++] = nodeAt(slot);
        }
        return count;
    }

    std::size_t bytes() const override { return _tree.nodes.size() * sizeof(WideNode); }

private:
    TreeNode nodeAt(Slot slot) const {
        const Box unit = grown(_tree.unitBox(slot), kBoxRounding);
        const Vec3 centre = _tree.frame.centre.cast<double>();
        return {TreeNode::Kind::Branch,
                slot,
                {centre + unit.min() / _tree.frame.scale, centre + unit.max() / _tree.frame.scale}};
    }

    const WideTree& _tree;
};

} // namespace osgcollide::core
