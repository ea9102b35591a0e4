#include "osgcollide/analysis/SceneUpdater.h"

#include "osgcollide/files/Timetable.h"

#include <osg/AnimationPath>
#include <osg/MatrixTransform>

namespace osgcollide::analysis {

bool keepsState(const osg::Node& node) {
    for (const osg::Callback* callback = node.getUpdateCallback(); callback; callback = callback->getNestedCallback()) {
        if (!dynamic_cast<const osg::AnimationPathCallback*>(callback)) return true;
    }
    unsigned updatedChildren = dynamic_cast<const Timetable*>(&node) ? 1 : 0; // it counts itself
    for (unsigned index = 0; node.asGroup() && index < node.asGroup()->getNumChildren(); ++index) {
        const osg::Node& child = *node.asGroup()->getChild(index);
        if (!isAnimated(child)) continue;
        if (keepsState(child)) return true;
        ++updatedChildren;
    }
    return updatedChildren != node.getNumChildrenRequiringUpdateTraversal();
}

void SceneUpdater::update(osg::Node& root, unsigned frameNumber, double time) {
    _stamp->setFrameNumber(frameNumber);
    _stamp->setSimulationTime(time);
    _stamp->setReferenceTime(time);
    setFrameStamp(_stamp);
    setTraversalNumber(frameNumber);
    root.accept(*this);
}

void SceneUpdater::apply(osg::Group& group) {
    constexpr unsigned kMostUnlisted = 16;
    if (!_onlyPaths || group.getNumChildren() <= kMostUnlisted || group.getUpdateCallback() ||
        (typeid(group) != typeid(osg::Group) && typeid(group) != typeid(osg::MatrixTransform)))
        return UpdateVisitor::apply(group);

    const auto [known, isNew] = _animatedChildren.try_emplace(&group);
    std::vector<osg::Node*>& children = known->second;
    for (unsigned index = 0; isNew && index < group.getNumChildren(); ++index) {
        if (isAnimated(*group.getChild(index))) children.push_back(group.getChild(index));
    }
    for (osg::Node* child : children) child->accept(*this);
}

} // namespace osgcollide::analysis
