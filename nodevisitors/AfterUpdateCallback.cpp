#include "nodevisitors/AfterUpdateCallback.h"

#include <osg/NodeVisitor>

namespace osgcollide::graph {

void AfterUpdateCallback::operator()(osg::Node* node, osg::NodeVisitor* visitor) {
    const osg::ref_ptr<const AfterUpdateCallback> running = this;
    traverse(node, visitor);
    _action(node, visitor->getFrameStamp());
}

} // namespace osgcollide::graph
