#pragma once

#include "core/geometry/Affine.h"
#include "core/support/FunctionRef.h"
#include "nodevisitors/NodePin.h"
#include "nodevisitors/Omission.h"
#include "nodevisitors/PrimitiveRestart.h"
#include "nodevisitors/WatchList.h"

#include <osg/Node>
#include <osg/observer_ptr>

#include <optional>
#include <span>
#include <vector>

namespace osgcollide::graph {

/// A path whose nodes may be deleted at any time. They can be followed from the first down, once that is pinned.
struct ObservedPath {
    osg::NodePath nodes;
    std::vector<osg::observer_ptr<osg::Node>> observers;

    /// For a path whose nodes are alive now.
    static ObservedPath of(const osg::NodePath& path) { return {path, {path.begin(), path.end()}}; }
};

/// The paths that lead to `node` from the tops of the graph, stopping below cameras; at most two. If some pass
/// through `root`, which may be null, the others are left out. The caller keeps `node` alive.
std::vector<ObservedPath> pathsTo(osg::Node& node, const osg::Node* root);

/// Pins the top of one path at a time. Most paths share their top, and then only the first pays for the pin.
class PinnedTop {
public:
    /// Returns false if the node has been deleted.
    bool pin(const osg::observer_ptr<osg::Node>& top);
    void release() { _pin.release(); }
    /// Whether the pinned node has a parent other than a camera, and so is no top after all.
    bool hasParentInScene() const { return _hasParentInScene; }

private:
    NodePin _pin;
    bool _hasParentInScene = false;
};

/// The path from the top of the scene to an object's node, and the pose and visibility that it gives the object.
///
/// It holds no node alive, so any of its pointers may dangle. Each reading pins the top and then finds every node
/// among the children of the one before, which proves that node alive before it is followed.
class Ancestry {
public:
    /// Each node of the path must be a child of the one before. If `followsMoves`, the node is looked for again
    /// when it is given another parent.
    Ancestry(const ObservedPath& path, bool followsMoves);

    /// Reads the path again. `root` is the node that the world is attached to, or null. If the node is present, it
    /// and all above and below it can be read for as long as `top` is left as it is.
    void refresh(osg::Node::NodeMask mask, const osg::Node* root, PinnedTop& top);

    /// Lists what `refresh` has just read, while `top` is as that left it. Returns false if that is not enough to tell
    /// of every change: the node has to be looked for, or a matrix is computed by the application's code.
    bool listDependencies(std::vector<Dependency>& dependencies) const;

    /// Empty if the node is no longer where it was. The nodes are alive for as long as `top` is left as it is.
    osg::NodePath path(PinnedTop& top);
    /// The sum of lapsOf over the path, or nothing if the node is no longer where it was. It pins as `path` does.
    std::optional<double> laps(PinnedTop& top);
    /// The new path must lead to the same node.
    void setPath(const ObservedPath& path);

    /// For a node that `refresh` has just found present.
    osg::Node& node() const { return *_links.back().node; }

    /// Whether the node is still in the scene and shown, and has a usable pose.
    bool isPresent() const { return _present; }
    /// Why it has no usable pose, if so.
    Omission omission() const { return _omission; }
    /// As of the last `refresh` that found the node present.
    const core::Affine& pose() const { return _pose; }
    /// The transforms that make the pose, outermost first. The owner may keep them up between refreshes.
    std::span<core::Affine> chain() { return _chain; }
    /// The index of a child of the group that leads to the node and to nothing else. `indexOf` finds a child's index
    /// by its address.
    std::optional<unsigned> childIndexIn(const osg::Group& group,
                                         core::FunctionRef<std::optional<unsigned>(const osg::Node*)> indexOf) const;

    /// The state above a node that `refresh` has just found present.
    PrimitiveRestart restartAbove() const;

private:
    struct Link {
        osg::Node* node; ///< Followed only after it has been found among its parent's children.
        osg::observer_ptr<osg::Node> observer;
        unsigned indexInParent = 0; ///< Right if the parent is a selector, and otherwise a hint.

        bool isChildOf(const osg::Group& parent);
    };

    const osg::observer_ptr<osg::Node>& observedNode() const { return _links.back().observer; }
    bool linksHold(PinnedTop& top);
    void findAgain(const osg::Node* root);

    std::vector<Link> _links;
    /// The top of the first path that had ancestors. A node that is no longer below it has been removed.
    osg::observer_ptr<osg::Node> _anchor;
    bool _anchored = false;
    bool _followsMoves;
    bool _isSought = false; ///< The path does not hold, or a better one may turn up.
    bool _present = false;
    Omission _omission = Omission::None;
    core::Affine _pose;
    std::vector<core::Affine> _chain;
};

} // namespace osgcollide::graph
