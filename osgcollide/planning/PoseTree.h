#pragma once

#include "osgcollide/planning/PoseSpace.h"

namespace osgcollide::planning {

/// Poses that lead back to a root. Some of them are *milestones*, which a k-d tree finds. Const functions are safe from
/// several threads.
class PoseTree {
public:
    using NodeId = std::uint32_t;

    /// `radius` weighs turns against shifts. The root is node 0 and a milestone.
    PoseTree(const Pose& root, double radius);
    ~PoseTree();
    PoseTree(const PoseTree&) = delete;
    PoseTree& operator=(const PoseTree&) = delete;

    const Pose& operator[](NodeId node) const { return _nodes[node].pose; }
    /// With those that have been cut off.
    const std::vector<NodeId>& milestones() const { return _milestones; }
    bool isCutOff(NodeId node) const { return _nodes[node].isCutOff; }
    /// The nearest milestone that is not cut off, if one is within `limit`. Without a limit, it may give one
    /// that is somewhat farther than the nearest.
    std::optional<NodeId> nearest(const Pose& pose, double limit = core::kInfinity) const;
    /// From the root.
    std::vector<NodeId> pathTo(NodeId node) const;

    NodeId add(NodeId parent, const Pose& pose);
    void makeMilestone(NodeId node);
    /// With all that leads back through it.
    void cutOff(NodeId node);

private:
    struct Node {
        Pose pose;
        NodeId parent;
        bool isCutOff = false;
    };
    struct Index;

    std::vector<Node> _nodes;
    std::vector<NodeId> _milestones;
    std::unique_ptr<Index> _index;
};

} // namespace osgcollide::planning
