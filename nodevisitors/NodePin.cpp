#include "nodevisitors/NodePin.h"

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

} // namespace osgcollide::graph
