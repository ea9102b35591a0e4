#pragma once

#include <osgUtil/UpdateVisitor>

#include <unordered_map>

namespace osgcollide::analysis {

inline bool isAnimated(const osg::Node& node) {
    return node.getUpdateCallback() || node.getNumChildrenRequiringUpdateTraversal() > 0;
}

/// Whether anything but an animation path or a timetable updates the node, or one below it.
bool keepsState(const osg::Node& node);

/// Makes update traversals of one scene, as a viewer does.
class SceneUpdater : public osgUtil::UpdateVisitor {
public:
    /// If `onlyPaths`, the scene keeps no state and its nodes stay where they are. Each large group's animated
    /// children are then listed once, and the others cost nothing.
    explicit SceneUpdater(bool onlyPaths) : _onlyPaths(onlyPaths) {}

    void update(osg::Node& root, unsigned frameNumber, double time);

    using osgUtil::UpdateVisitor::apply;
    void apply(osg::Group& group) override;
    void apply(osg::Transform& transform) override { apply(static_cast<osg::Group&>(transform)); }

private:
    bool _onlyPaths;
    osg::ref_ptr<osg::FrameStamp> _stamp = new osg::FrameStamp;
    std::unordered_map<const osg::Group*, std::vector<osg::Node*>> _animatedChildren;
};

} // namespace osgcollide::analysis
