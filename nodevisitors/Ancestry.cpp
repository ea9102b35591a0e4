#include "nodevisitors/Ancestry.h"

#include "nodevisitors/Visibility.h"

#include <osg/Camera>

namespace osgcollide::graph {
namespace {

bool hasParentInScene(const osg::Node& node) {
    const osg::Node::ParentList& parents = node.getParents();
    return std::any_of(parents.begin(), parents.end(), [](const osg::Group* parent) { return !parent->asCamera(); });
}

/// `upward` runs from the object's node to the one reached so far.
void climb(osg::NodePath& upward, const osg::Node* required, std::vector<osg::NodePath>& found) {
    if (!hasParentInScene(*upward.back())) {
        if (!required || std::find(upward.begin(), upward.end(), required) != upward.end())
            found.emplace_back(upward.rbegin(), upward.rend());
        return;
    }
    for (osg::Group* parent : upward.back()->getParents()) {
        if (parent->asCamera() || found.size() == 2) continue;
        upward.push_back(parent);
        climb(upward, required, found);
        upward.pop_back();
    }
}

std::vector<osg::NodePath> pathsThrough(osg::Node& node, const osg::Node* required) {
    osg::NodePath upward{&node};
    std::vector<osg::NodePath> found;
    climb(upward, required, found);
    return found;
}

} // namespace

std::vector<osg::NodePath> pathsTo(osg::Node& node, const osg::Node* root) {
    std::vector<osg::NodePath> found = pathsThrough(node, root);
    return found.empty() ? pathsThrough(node, nullptr) : found;
}

Ancestry::Ancestry(const osg::NodePath& path, bool followsMoves) : _node(path.back()), _followsMoves(followsMoves) {
    setPath(path);
}

void Ancestry::setPath(const osg::NodePath& path) {
    _links.clear();
    for (osg::Node* node : path) _links.push_back({node});
    _top = path.front();
    if (!_anchored && path.size() > 1) {
        _anchor = path.front();
        _anchored = true;
    }
}

bool Ancestry::linksHold() {
    if (!_top.valid()) return false;
    for (std::size_t index = 1; index < _links.size(); ++index) {
        const osg::Group* parent = _links[index - 1].node->asGroup();
        Link& link = _links[index];
        if (!parent) return false;
        const auto isAt = [&](unsigned place) {
            return place < parent->getNumChildren() && parent->getChild(place) == link.node;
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
    return true;
}

osg::NodePath Ancestry::path() {
    osg::NodePath nodes;
    if (!_node.valid() || !linksHold()) return nodes;
    for (const Link& link : _links) nodes.push_back(link.node);
    return nodes;
}

std::optional<unsigned> Ancestry::placeIn(const osg::Group& group) const {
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
    std::vector<osg::NodePath> found;
    if (root) found = pathsThrough(*_node, root);
    if (found.empty() && (!_anchored || _anchor.valid())) found = pathsThrough(*_node, _anchor.get());
    if (found.size() == 1) setPath(found.front());
}

void Ancestry::refresh(osg::Node::NodeMask mask, const osg::Node* root) {
    _present = false;
    _omission = Omission::None;
    if (!_node.valid()) return;
    bool linked = linksHold();
    if (_followsMoves && (!linked || hasParentInScene(*_top))) {
        findAgain(root);
        linked = linksHold();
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
