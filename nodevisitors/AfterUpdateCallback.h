#pragma once

#include <osg/Callback>

#include <functional>
#include <optional>
#include <utility>

namespace osgcollide::graph {

/// Acts once a frame, after everything below its node has been updated.
class AfterUpdateCallback : public osg::NodeCallback {
public:
    explicit AfterUpdateCallback(std::function<void(double simulationTime)> action) : _action(std::move(action)) {}

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override;

private:
    std::function<void(double)> _action;
    std::optional<std::pair<unsigned, double>> _lastFrame;
};

} // namespace osgcollide::graph
