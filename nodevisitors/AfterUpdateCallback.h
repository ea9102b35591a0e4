#pragma once

#include <osg/Callback>
#include <osg/FrameStamp>

#include <functional>
#include <utility>

namespace osgcollide::graph {

/// Acts after everything below its node has been updated. The callbacks that run meanwhile may remove it from the
/// node: it keeps itself alive until it returns, and still acts.
class AfterUpdateCallback : public osg::NodeCallback {
public:
    /// The stamp is null if the visitor has none.
    using Action = std::function<void(const osg::Node* node, const osg::FrameStamp* stamp)>;

    explicit AfterUpdateCallback(Action action) : _action(std::move(action)) {}

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override;

private:
    Action _action;
};

} // namespace osgcollide::graph
