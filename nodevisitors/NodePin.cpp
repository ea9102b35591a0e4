#include "nodevisitors/NodePin.h"

#include <osg/Camera>

#include <algorithm>

namespace osgcollide::graph {

void NodePin::pin(osg::Node* address, osg::ObserverSet& observers) {
    observers.getObserverSetMutex()->lock();
    if (observers.getObserverdObject()) _node = address;
    if (_node && _node->ref() == 1) {
        _node->unref_nodelete();
        _locked = &observers;
    } else {
        observers.getObserverSetMutex()->unlock();
    }
}

void NodePin::release() {
    if (_locked) {
        _locked->getObserverSetMutex()->unlock();
        _locked = nullptr;
    } else if (_node) {
        _node->unref();
    }
    _node = nullptr;
}

/// A group that is being deleted stays on its children's lists for a while. Each parent is given an ObserverSet at
/// first sight, since only that can tell later that its deletion has begun.
bool isParentInScene(const osg::Group* parent) {
    return parent->getOrCreateObserverSet()->getObserverdObject() != nullptr && !parent->asCamera();
}

bool isBelowTop(const osg::Node& node) {
    return std::any_of(node.getParents().begin(), node.getParents().end(), isParentInScene);
}

bool isChildOf(const osg::Node& node, const osg::Node& parent) {
    const osg::Group* group = parent.asGroup();
    if (!group) return false;
    const ParentsLock lock;
    if (group->getNumChildren() < node.getNumParents()) return group->containsNode(&node);
    return std::find(node.getParents().rbegin(), node.getParents().rend(), group) != node.getParents().rend();
}

} // namespace osgcollide::graph
