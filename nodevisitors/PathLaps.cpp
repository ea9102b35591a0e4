#include "nodevisitors/PathLaps.h"

#include <osg/AnimationPath>
#include <osg/Group>

#include <cmath>

namespace osgcollide::graph {
namespace {

/// Paths are often worked out in floats, so their ends may differ by that much.
bool endsWhereItStarts(const osg::AnimationPath::TimeControlPointMap& points) {
    constexpr double kRounding = 1e-5;
    const osg::AnimationPath::ControlPoint& first = points.begin()->second;
    const osg::AnimationPath::ControlPoint& last = points.rbegin()->second;
    const double firstStep = (std::next(points.begin())->second.getPosition() - first.getPosition()).length();
    const osg::Vec4d a = first.getRotation().asVec4();
    const osg::Vec4d b = last.getRotation().asVec4();
    return (last.getPosition() - first.getPosition()).length() <= 100 * kRounding * firstStep &&
           std::min((a - b).length(), (a + b).length()) <= kRounding &&
           (last.getScale() - first.getScale()).length() <= kRounding;
}

} // namespace

double lapsOf(const osg::Node& node) {
    double laps = 0;
    for (const osg::Callback* callback = node.getUpdateCallback(); callback; callback = callback->getNestedCallback()) {
        const auto* follower = dynamic_cast<const osg::AnimationPathCallback*>(callback);
        const osg::AnimationPath* path = follower ? follower->getAnimationPath() : nullptr;
        if (!path || path->getLoopMode() != osg::AnimationPath::LOOP || !(path->getPeriod() > 0)) continue;
        const double lap = std::floor((follower->getAnimationTime() - path->getFirstTime()) / path->getPeriod());
        // Until its first update, a callback's time is the most negative double.
        if (std::abs(lap) < 1e15 && !endsWhereItStarts(path->getTimeControlPointMap())) laps += lap;
    }
    return laps;
}

double lapsBelow(const osg::Node& node) {
    double laps = 0;
    const osg::Group* group = node.getNumChildrenRequiringUpdateTraversal() > 0 ? node.asGroup() : nullptr;
    for (unsigned index = 0; group && index < group->getNumChildren(); ++index)
        laps += lapsOf(*group->getChild(index)) + lapsBelow(*group->getChild(index));
    return laps;
}

} // namespace osgcollide::graph
