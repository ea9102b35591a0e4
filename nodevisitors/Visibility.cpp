#include "nodevisitors/Visibility.h"

#include "nodevisitors/Convert.h"

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/Camera>
#include <osg/CoordinateSystemNode>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/Projection>
#include <osg/ProxyNode>
#include <osg/Sequence>
#include <osg/Switch>
#include <osgSim/DOFTransform>
#include <osgSim/LightPointNode>
#include <osgSim/MultiSwitch>

#include <typeinfo>

namespace osgcollide::graph {
namespace {

bool isOn(const std::vector<bool>& values, unsigned child) {
    return child < values.size() && values[child];
}

template <class... Classes>
bool isExactlyOneOf(const osg::Node& node) {
    const std::type_info& type = typeid(node);
    // Addresses settle most cases at once, where comparing two types that differ compares their names.
    return ((&type == &typeid(Classes)) || ...) || ((type == typeid(Classes)) || ...);
}

} // namespace

bool isPlain(const osg::Group& group) {
    return typeid(group) == typeid(osg::Group) || group.asTransform() || group.asGeode();
}

bool isStock(const osg::Node& node) {
    return node.asDrawable() ||
           isExactlyOneOf<osg::Geode, osg::Group, osg::MatrixTransform, osg::PositionAttitudeTransform, osg::Switch,
                          osg::LOD, osg::PagedLOD, osg::ProxyNode, osg::Sequence, osgSim::DOFTransform,
                          osgSim::MultiSwitch, osg::Billboard, osg::AutoTransform, osg::Camera, osg::Projection,
                          osg::LightSource, osg::CoordinateSystemNode, osgSim::LightPointNode, osg::Node>(node);
}

bool isSelector(const osg::Group& group) {
    return !isPlain(group) && (group.asSwitch() || dynamic_cast<const osgSim::MultiSwitch*>(&group) ||
                               dynamic_cast<const osg::Sequence*>(&group));
}

bool shows(const osg::Group& group, unsigned child) {
    if (isPlain(group)) return true;
    if (const osg::Switch* single = group.asSwitch()) return isOn(single->getValueList(), child);
    if (const auto* multi = dynamic_cast<const osgSim::MultiSwitch*>(&group)) {
        const auto& sets = multi->getSwitchSetList();
        return multi->getActiveSwitchSet() < sets.size() && isOn(sets[multi->getActiveSwitchSet()], child);
    }
    if (const auto* sequence = dynamic_cast<const osg::Sequence*>(&group)) {
        if (sequence->getMode() == osg::Sequence::STOP && sequence->getClearOnStop()) return false;
        if (sequence->getValue() >= 0) return static_cast<int>(child) == sequence->getValue();
        // The value is -1 until the first update of one that has been started, and for ever in any other.
        osg::Sequence::LoopMode loop{};
        int first = 0;
        int last = 0;
        sequence->getInterval(loop, first, last);
        return sequence->getMode() == osg::Sequence::START && child == (first < 0 ? group.getNumChildren() - 1 : first);
    }
    return true;
}

FinestLevel::FinestLevel(const osg::LOD& lod, unsigned childCount)
    : _lod(lod), _value(std::numeric_limits<float>::quiet_NaN()) {
    const bool byDistance = lod.getRangeMode() == osg::LOD::DISTANCE_FROM_EYE_POINT;
    for (unsigned child = 0; child < std::min(childCount, lod.getNumRanges()); ++child) {
        const float start = lod.getMinRange(child);
        if (start < lod.getMaxRange(child)) _value = byDistance ? std::fmin(_value, start) : std::fmax(_value, start);
    }
    if (byDistance && _value < 0) _value = 0;
}

bool FinestLevel::includes(unsigned child) const {
    return child < _lod.getNumRanges() && _lod.getMinRange(child) <= _value && _value < _lod.getMaxRange(child);
}

bool hasFinerSibling(const osg::LOD& lod, const osg::Group& parent) {
    const auto byDistance = [](const osg::LOD& node) {
        return node.getRangeMode() == osg::LOD::DISTANCE_FROM_EYE_POINT;
    };
    if (!byDistance(lod) || lod.getNumRanges() == 0) return false;
    const float start = std::min_element(lod.getRangeList().begin(), lod.getRangeList().end())->first;
    for (unsigned index = 0; start > 0 && index < parent.getNumChildren(); ++index) {
        const auto* sibling = dynamic_cast<const osg::LOD*>(parent.getChild(index));
        if (!sibling || !byDistance(*sibling)) continue;
        // A sibling that goes on past the start is another thing with levels of its own, not this one's finer level.
        float end = 0;
        for (const auto& [from, to] : sibling->getRangeList()) end = from < to ? std::max(end, to) : end;
        if (end == start) return true;
    }
    return false;
}

Omission omissionOf(const core::Affine& pose) {
    switch (core::faultOf(pose)) {
    case core::PoseFault::None:
        break;
    case core::PoseFault::NotFinite:
        return Omission::MatrixNotFinite;
    case core::PoseFault::TooLarge:
        return Omission::MatrixTooLarge;
    case core::PoseFault::Singular:
        return Omission::MatrixSingular;
    }
    return Omission::None;
}

Omission readTransform(const osg::Transform& transform, core::Affine& local) {
    if (transform.asCamera()) return Omission::Camera;
    if (transform.asAutoTransform()) return Omission::AutoTransform;
    if (transform.getReferenceFrame() != osg::Transform::RELATIVE_RF) return Omission::AbsoluteTransform;
    osg::Matrixd matrix;
    if (typeid(transform) == typeid(osg::MatrixTransform)) {
        matrix = transform.asMatrixTransform()->getMatrix();
    } else {
        transform.computeLocalToWorldMatrix(matrix, nullptr);
    }
    local = toCore(matrix);
    if (isAffine(matrix)) return Omission::None;
    return matrix.isNaN() ? Omission::MatrixNotFinite : Omission::MatrixProjective;
}

} // namespace osgcollide::graph
