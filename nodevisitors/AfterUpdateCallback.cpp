#include "nodevisitors/AfterUpdateCallback.h"

#include <osg/FrameStamp>
#include <osg/NodeVisitor>

namespace osgcollide::graph {

void AfterUpdateCallback::operator()(osg::Node* node, osg::NodeVisitor* visitor) {
    traverse(node, visitor);
    const osg::FrameStamp* stamp = visitor->getFrameStamp();
    if (!stamp) return _action(0);
    // A node with several parents is updated once for each.
    const std::pair frame(stamp->getFrameNumber(), stamp->getSimulationTime());
    if (std::exchange(_lastFrame, frame) != frame) _action(frame.second);
}

} // namespace osgcollide::graph
