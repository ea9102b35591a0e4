#include "nodevisitors/Ancestry.h"

#include "nodevisitors/PathLaps.h"
#include "nodevisitors/Visibility.h"

#include <osg/Camera>

namespace osgcollide::graph {
namespace {

/// Searches outward from `hint`, shifted as far as the last search had to go. Siblings are mostly sought in their
/// order, and an edit shifts them alike, so this finds most at once.
std::optional<unsigned> searchChildren(const osg::Group& parent, const osg::Node* child, unsigned hint) {
    thread_local std::int64_t lastShift = 0;
    const std::int64_t count = parent.getNumChildren();
    const std::int64_t start = std::clamp<std::int64_t>(hint + lastShift, 0, std::max<std::int64_t>(count - 1, 0));
    for (std::int64_t distance = 0; distance <= start || start + distance < count; ++distance) {
        for (const std::int64_t index : {start + distance, start - distance}) {
            if (index < 0 || index >= count || parent.getChild(static_cast<unsigned>(index)) != child) continue;
            lastShift = index - hint;
            return static_cast<unsigned>(index);
        }
    }
    return std::nullopt;
}

/// Under a ParentsLock. `upward` runs from the object's node to the one reached so far.
void climb(osg::NodePath& upward, const osg::Node* required, std::vector<ObservedPath>& found) {
    const osg::Node& reached = *upward.back();
    if (!isBelowTop(reached)) {
        if (!required || std::find(upward.begin(), upward.end(), required) != upward.end())
            found.push_back(ObservedPath::of({upward.rbegin(), upward.rend()}));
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

Ancestry::Ancestry(const ObservedPath& path, bool followsMoves) : _followsMoves(followsMoves) {
    setPath(path);
}

std::optional<double> Ancestry::laps(PinnedTop& top) {
    if (!linksHold(top)) return std::nullopt;
    double sum = 0;
    for (const Link& link : _links) sum += lapsOf(*link.node);
    return sum;
}

void Ancestry::setPath(const ObservedPath& path) {
    _links.clear();
    for (std::size_t index = 0; index < path.nodes.size(); ++index)
        _links.push_back({path.nodes[index], path.observers[index]});
    if (!_anchored && path.nodes.size() > 1) {
        _anchor = path.observers.front();
        _anchored = true;
    }
}

bool Ancestry::Link::isChildOf(const osg::Group& parent) {
    constexpr unsigned kFewChildren = 64;
    const unsigned count = parent.getNumChildren();
    if (indexInParent < count && parent.getChild(indexInParent) == node) return true;
    if (count <= kFewChildren) {
        indexInParent = parent.getChildIndex(node);
        return indexInParent < count;
    }
    const NodePin child(observer);
    if (!child.get() || !graph::isChildOf(*node, parent)) return false;
    if (!isSelector(parent)) return true;
    const std::optional<unsigned> index = searchChildren(parent, node, indexInParent);
    indexInParent = index.value_or(0);
    return index.has_value();
}

/// The node's own observer is asked last, in case another node has taken its address.
bool Ancestry::linksHold(PinnedTop& top) {
    if (!top.pin(_links.front().observer)) return false;
    for (std::size_t index = 1; index < _links.size(); ++index) {
        const osg::Group* parent = _links[index - 1].node->asGroup();
        if (!parent || !_links[index].isChildOf(*parent)) return false;
    }
    return observedNode().valid();
}

osg::NodePath Ancestry::path(PinnedTop& top) {
    osg::NodePath nodes;
    if (!linksHold(top)) return nodes;
    for (const Link& link : _links) nodes.push_back(link.node);
    return nodes;
}

std::optional<unsigned>
Ancestry::childIndexIn(const osg::Group& group,
                       core::FunctionRef<std::optional<unsigned>(const osg::Node*)> indexOf) const {
    const auto own = std::find_if(_links.begin(), _links.end(), [&](const Link& link) { return link.node == &group; });
    const std::optional<unsigned> index = _links.end() - own < 2 ? std::nullopt : indexOf(own[1].node);
    if (!index) return std::nullopt;
    for (auto link = own + 1; link + 1 != _links.end(); ++link) {
        const osg::Group* parent = link->node->asGroup();
        if (!parent || parent->getNumChildren() != 1 || parent->getChild(0) != link[1].node) return std::nullopt;
    }
    return index;
}

void Ancestry::findAgain(const osg::Node* root) {
    const NodePin node(observedNode());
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
    _isSought = false;
    if (!observedNode().valid()) return;
    bool linked = linksHold(top);
    if (_followsMoves && (!linked || top.hasParentInScene())) {
        top.release();
        findAgain(root);
        linked = linksHold(top);
    }
    _isSought = !linked || (_followsMoves && top.hasParentInScene());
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

bool Ancestry::listDependencies(std::vector<Dependency>& dependencies) const {
    dependencies.clear();
    if (_isSought) return false;
    if (!observedNode().valid()) return true;
    std::optional<std::size_t> lastTransform;
    for (const Link& link : _links) {
        Aspects aspects = aspect::kOwn | aspect::kLink;
        if (dependencies.empty()) aspects = _followsMoves ? aspect::kOwn | aspect::kTop : aspect::kOwn;
        if (TransformStamp::suits(*link.node)) {
            aspects |= aspect::kMatrix;
            lastTransform = dependencies.size();
        } else if (const osg::Transform* other = link.node->asTransform();
                   other && !other->asCamera() && !other->asAutoTransform()) {
            dependencies.clear();
            return false;
        }
        dependencies.push_back({link.node, aspects});
    }
    if (_present && lastTransform) dependencies[*lastTransform].carries = true;
    return true;
}

PrimitiveRestart Ancestry::restartAbove() const {
    PrimitiveRestart restart;
    for (std::size_t index = 0; _present && index + 1 < _links.size(); ++index)
        restart = restart.below(_links[index].node->getStateSet());
    return restart;
}

} // namespace osgcollide::graph
