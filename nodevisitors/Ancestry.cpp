#include "nodevisitors/Ancestry.h"

#include "nodevisitors/Visibility.h"

#include <osg/Camera>

namespace osgcollide::graph {
namespace {

/// Under a ParentsLock. A group that is being deleted stays on its children's lists for a while, and does not count.
/// Each parent is given an ObserverSet at first sight, since only that can tell later that its deletion has begun.
bool isParentInScene(const osg::Group* parent) {
    return parent->getOrCreateObserverSet()->getObserverdObject() != nullptr && !parent->asCamera();
}

/// Under a ParentsLock.
bool isBelowTop(const osg::Node& node) {
    return std::any_of(node.getParents().begin(), node.getParents().end(), isParentInScene);
}

/// Under a ParentsLock. `upward` runs from the object's node to the one reached so far.
void climb(osg::NodePath& upward, const osg::Node* required, std::vector<ObservedPath>& found) {
    const osg::Node& reached = *upward.back();
    if (!isBelowTop(reached)) {
        if (!required || std::find(upward.begin(), upward.end(), required) != upward.end())
            found.push_back({{upward.rbegin(), upward.rend()}, upward.back()});
        return;
    }
    for (osg::Group* parent : reached.getParents()) {
        if (found.size() == 2 || !isParentInScene(parent)) continue;
        upward.push_back(parent);
        climb(upward, required, found);
        upward.pop_back();
    }
}

std::vector<ObservedPath> pathsThrough(osg::Node& node, const osg::Node* required) {
    osg::NodePath upward{&node};
    std::vector<ObservedPath> found;
    const ParentsLock lock;
    climb(upward, required, found);
    return found;
}

} // namespace

std::vector<ObservedPath> pathsTo(osg::Node& node, const osg::Node* root) {
    std::vector<ObservedPath> found = pathsThrough(node, root);
    return found.empty() ? pathsThrough(node, nullptr) : found;
}

bool PinnedTop::pin(const osg::observer_ptr<osg::Node>& top) {
    if (_pin.get() && _pin.get() == top.get()) return true;
    _pin.reset(top);
    if (!_pin.get()) return false;
    _hasParentInScene = false;
    if (_pin.get()->getNumParents() > 0) {
        const ParentsLock lock;
        _hasParentInScene = isBelowTop(*_pin.get());
    }
    return true;
}

Ancestry::Ancestry(const ObservedPath& path, bool followsMoves)
    : _node(path.nodes.back()), _followsMoves(followsMoves) {
    setPath(path);
}

void Ancestry::setPath(const ObservedPath& path) {
    _links.clear();
    for (osg::Node* node : path.nodes) _links.push_back({node});
    _top = path.top;
    if (!_anchored && path.nodes.size() > 1) {
        _anchor = path.top;
        _anchored = true;
    }
}

/// The node's own observer is asked last, in case another node has taken its address.
bool Ancestry::linksHold(PinnedTop& top) {
    if (!top.pin(_top)) return false;
    for (std::size_t index = 1; index < _links.size(); ++index) {
        const osg::Group* parent = _links[index - 1].node->asGroup();
        Link& link = _links[index];
        if (!parent) return false;
        const auto isAt = [&](unsigned child) {
            return child < parent->getNumChildren() && parent->getChild(child) == link.node;
        };
        if (isAt(link.indexInParent)) continue;
        // Removing an earlier sibling moves it down by one, and appending puts it last. Both spare a search.
        if (isAt(link.indexInParent - 1)) {
            --link.indexInParent;
        } else {
            link.indexInParent =
                isAt(parent->getNumChildren() - 1) ? parent->getNumChildren() - 1 : parent->getChildIndex(link.node);
            if (!isAt(link.indexInParent)) return false;
        }
    }
    return _node.valid();
}

osg::NodePath Ancestry::path(PinnedTop& top) {
    osg::NodePath nodes;
    if (!linksHold(top)) return nodes;
    for (const Link& link : _links) nodes.push_back(link.node);
    return nodes;
}

std::optional<unsigned> Ancestry::childIndexIn(const osg::Group& group) const {
    const auto own = std::find_if(_links.begin(), _links.end(), [&](const Link& link) { return link.node == &group; });
    if (_links.end() - own < 2) return std::nullopt;
    const osg::Group* parent = &group;
    for (auto link = own + 1; link != _links.end(); parent = link++->node->asGroup()) {
        if (!parent || (parent != &group && parent->getNumChildren() != 1)) return std::nullopt;
        if (link->indexInParent >= parent->getNumChildren() || parent->getChild(link->indexInParent) != link->node)
            return std::nullopt;
    }
    return own[1].indexInParent;
}

void Ancestry::findAgain(const osg::Node* root) {
    const NodePin node(_node);
    if (!node.get()) return;
    std::vector<ObservedPath> found;
    if (root) found = pathsThrough(*node.get(), root);
    const osg::Node* anchor = _anchor.get();
    if (found.empty() && (!_anchored || anchor)) found = pathsThrough(*node.get(), anchor);
    if (found.size() == 1) setPath(found.front());
}

void Ancestry::refresh(osg::Node::NodeMask mask, const osg::Node* root, PinnedTop& top) {
    _present = false;
    _omission = Omission::None;
    if (!_node.valid()) return;
    bool linked = linksHold(top);
    if (_followsMoves && (!linked || top.hasParentInScene())) {
        top.release();
        findAgain(root);
        linked = linksHold(top);
    }
    if (!linked) return;

    _chain.clear();
    core::Affine pose;
    for (std::size_t index = 0; index < _links.size(); ++index) {
        const osg::Node& node = *_links[index].node;
        if ((node.getNodeMask() & mask) == 0 ||
            (index > 0 && !shows(*_links[index - 1].node->asGroup(), _links[index].indexInParent)))
            return;
        if (!node.asTransform() || (index == 0 && node.asCamera())) continue;
        _omission = readTransform(*node.asTransform(), _chain.emplace_back());
        if (_omission != Omission::None) return;
        pose = _chain.size() == 1 ? _chain.back() : pose * _chain.back();
    }
    _omission = omissionOf(pose);
    _present = _omission == Omission::None;
    if (_present) _pose = pose;
}

PrimitiveRestart Ancestry::restartAbove() const {
    PrimitiveRestart restart;
    for (std::size_t index = 0; _present && index + 1 < _links.size(); ++index)
        restart = restart.below(_links[index].node->getStateSet());
    return restart;
}

} // namespace osgcollide::graph
