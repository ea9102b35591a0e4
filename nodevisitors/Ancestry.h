#pragma once

#include "core/geometry/Affine.h"
#include "nodevisitors/Omission.h"
#include "nodevisitors/PrimitiveRestart.h"

#include <osg/Node>
#include <osg/observer_ptr>

#include <optional>
#include <span>
#include <vector>

namespace osgcollide::graph {

/// The paths that lead to `node` from the tops of the graph, stopping below cameras; at most two. If some pass
/// through `root`, which may be null, the others are left out.
std::vector<osg::NodePath> pathsTo(osg::Node& node, const osg::Node* root);

/// The path from the top of the scene to an object's node, and what it does to the object. It holds no node alive.
class Ancestry {
public:
    /// Each node of the path must be a child of the one before. If `followsMoves`, the node is looked for again
    /// when it is given another parent.
    Ancestry(const osg::NodePath& path, bool followsMoves);

    /// Reads the path again. `root` is the node that the world is attached to, or null.
    void refresh(osg::Node::NodeMask mask, const osg::Node* root);

    /// Empty if the node is no longer where it was.
    osg::NodePath path();
    /// To the same node.
    void setPath(const osg::NodePath& path);

    /// Null once it has been deleted.
    osg::Node* node() const { return _node.get(); }

    /// Whether the node is still in the scene and shown, and has a usable pose.
    bool isPresent() const { return _present; }
    /// Why it has no usable pose, if so.
    Omission omission() const { return _omission; }
    const core::Affine& pose() const { return _pose; }
    /// The transforms that make the pose, outermost first.
    std::span<const core::Affine> chain() const { return _chain; }
    /// The place among the group's children of one that leads to the node and to nothing else.
    std::optional<unsigned> placeIn(const osg::Group& group) const;

    /// For a node that is present.
    PrimitiveRestart restartAbove() const;

private:
    struct Link {
        osg::Node* node; ///< Followed only after it has been found among its parent's children.
        unsigned indexInParent = 0;
    };

    bool linksHold();
    void findAgain(const osg::Node* root);

    std::vector<Link> _links;
    osg::observer_ptr<osg::Node> _top;
    osg::observer_ptr<osg::Node> _node;
    /// The top of the first path that had ancestors. A node that is no longer below it has been removed.
    osg::observer_ptr<osg::Node> _anchor;
    bool _anchored = false;
    bool _followsMoves;
    bool _present = false;
    Omission _omission = Omission::None;
    core::Affine _pose;
    std::vector<core::Affine> _chain;
};

} // namespace osgcollide::graph
