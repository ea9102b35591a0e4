#include "nodevisitors/NodeStamps.h"

#include "nodevisitors/NodePin.h"
#include "nodevisitors/VertexArrays.h"
#include "nodevisitors/Visibility.h"

#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/ProxyNode>
#include <osgSim/DOFTransform>

#include <algorithm>
#include <span>
#include <typeinfo>
#include <unordered_map>
#include <utility>

namespace osgcollide::graph {
namespace {

using Addresses = std::span<const osg::Node* const>;

/// For lists that differ at their fronts: how many to drop from each to reach an entry that both have. It reads both
/// in step, so it costs what it drops.
std::pair<std::size_t, std::size_t> nextInCommon(Addresses before, Addresses now) {
    std::unordered_map<const osg::Node*, std::size_t> inBefore;
    std::unordered_map<const osg::Node*, std::size_t> inNow;
    for (std::size_t index = 0; !before.empty() && !now.empty() && index < std::max(before.size(), now.size());
         ++index) {
        if (index < before.size()) {
            if (const auto same = inNow.find(before[index]); same != inNow.end()) return {index, same->second};
            inBefore.emplace(before[index], index);
        }
        if (index < now.size()) {
            if (const auto same = inBefore.find(now[index]); same != inBefore.end()) return {same->second, index};
            inNow.emplace(now[index], index);
        }
    }
    return {before.size(), now.size()};
}

/// Aligns the lists as a diff does, and notes each entry of `before` that gets no partner. That includes all that are
/// not in `now`, and may include some that have only changed places.
void noteDepartures(Addresses before, Addresses now, Departures& departures) {
    while (!before.empty()) {
        const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, now).in1 - before.begin());
        const auto [gone, come] = nextInCommon(before.subspan(same), now.subspan(same));
        const Addresses left = before.subspan(same, gone);
        departures.insert(departures.end(), left.begin(), left.end());
        before = before.subspan(same + gone);
        now = now.subspan(same + come);
    }
}

constexpr Aspects kAnyChildren = aspect::kChildren | aspect::kTiles;

template <class Value>
Aspects renewed(Value& stamp, const Value& now, Aspects aspects) {
    if (stamp == now) return 0;
    stamp = now;
    return aspects;
}

} // namespace

bool GroupStamp::hasMany(const std::vector<osg::ref_ptr<osg::Node>>& children) const {
    static_assert(sizeof(osg::ref_ptr<osg::Node>) == sizeof(void*));
    return std::memcmp(static_cast<const void*>(children.data()), _many->data(), _count * sizeof(void*)) == 0;
}

Aspects GroupStamp::renew(osg::Node& node, Departures& departures) {
    const Aspects own = renewed(_mask, node.getNodeMask(), aspect::kOwn);
    if (matches(node)) return own;
    const auto& children = childrenOf(static_cast<const osg::Group&>(node));
    std::vector<const osg::Node*> now(children.size());
    std::ranges::transform(children, now.begin(), [](const osg::ref_ptr<osg::Node>& child) { return child.get(); });
    noteDepartures(_many ? Addresses(*_many) : Addresses(_few).first(_count), now, departures);
    _count = static_cast<std::uint32_t>(now.size());
    if (!now.empty()) _few = {now.front(), now.back()};
    _many = now.size() > _few.size() ? std::make_unique<std::vector<const osg::Node*>>(std::move(now)) : nullptr;
    return own | kAnyChildren;
}

bool TransformStamp::suits(const osg::Node& node) {
    const std::type_info& type = typeid(node);
    return node.asTransform() &&
           (type == typeid(osg::MatrixTransform) || type == typeid(osg::PositionAttitudeTransform) ||
            type == typeid(osgSim::DOFTransform));
}

osg::Matrixd TransformStamp::computedMatrix(const osg::Node& node) {
    osg::Matrixd matrix;
    static_cast<const osg::Transform&>(node).computeLocalToWorldMatrix(matrix, nullptr);
    return matrix;
}

Aspects TransformStamp::renew(osg::Node& node, Departures& departures) {
    _isStored = node.asTransform()->asMatrixTransform() != nullptr;
    const Aspects ofFrame = renewed(_frame, node.asTransform()->getReferenceFrame(), aspect::kMatrix);
    return _group.renew(node, departures) | ofFrame | (renewMatrix(node) ? aspect::kMatrix : 0);
}

DataStamp DataStamp::of(const osg::Array* array) {
    if (!array) return {};
    return {array, {array->getModifiedCount(), array->getNumElements()}};
}

DataStamp DataStamp::of(const osg::PrimitiveSet* set) {
    if (!set) return {};
    int first = 0;
    if (set->getType() == osg::PrimitiveSet::DrawArraysPrimitiveType)
        first = static_cast<const osg::DrawArrays*>(set)->getFirst();
    if (set->getType() == osg::PrimitiveSet::DrawArrayLengthsPrimitiveType)
        first = static_cast<const osg::DrawArrayLengths*>(set)->getFirst();
    const bool indirect = set->getType() >= osg::PrimitiveSet::DrawArraysIndirectPrimitiveType;
    return {set,
            {set->getModifiedCount(), set->getMode(), indirect ? 0 : set->getNumIndices(), static_cast<unsigned>(first),
             static_cast<unsigned>(set->getNumInstances())}};
}

void DrawableStamp::prefetch(const osg::Node& node) {
    // The class, the mask near the end of a Node, and the lists at the start of what a Geometry adds.
    const auto* start = reinterpret_cast<const char*>(&node);
    for (const std::size_t offset :
         {std::size_t{0}, sizeof(osg::Node) - 16, sizeof(osg::Drawable), sizeof(osg::Drawable) + 24})
        __builtin_prefetch(start + offset);
}

void DrawableStamp::prefetchFurther(const osg::Node& node) const {
    if (_setCount == 0 || !_positions.data || !_firstSet.data) return;
    if (const osg::Geometry* geometry = node.asGeometry()) __builtin_prefetch(geometry->getPrimitiveSetList().data());
    for (const osg::BufferData* data : {_positions.data, _firstSet.data}) {
        for (const std::size_t line : {0, 64, 128}) __builtin_prefetch(reinterpret_cast<const char*>(data) + line);
    }
}

bool DrawableStamp::hasArraysOf(osg::Node& node) const {
    osg::Geometry* geometry = geometryOf(static_cast<osg::Drawable&>(node));
    if (!geometry) return true;
    const osg::Geometry::PrimitiveSetList& sets = geometry->getPrimitiveSetList();
    if (sets.size() != _setCount || DataStamp::of(positionsOf(*geometry)) != _positions) return false;
    for (std::size_t index = 0; index < sets.size(); ++index) {
        if (DataStamp::of(sets[index].get()) != (index == 0 ? _firstSet : _otherSets[index - 1])) return false;
    }
    return true;
}

bool DrawableStamp::matches(osg::Node& node) const {
    return node.getNodeMask() == _mask && hasArraysOf(node);
}

Aspects DrawableStamp::renew(osg::Node& node, Departures& /*departures*/) {
    const Aspects own = renewed(_mask, node.getNodeMask(), aspect::kOwn);
    if (hasArraysOf(node)) return own;
    osg::Geometry& geometry = *geometryOf(static_cast<osg::Drawable&>(node));
    const osg::Geometry::PrimitiveSetList& sets = geometry.getPrimitiveSetList();
    _positions = DataStamp::of(positionsOf(geometry));
    _setCount = static_cast<std::uint32_t>(sets.size());
    if (!sets.empty()) _firstSet = DataStamp::of(sets.front().get());
    _otherSets.clear();
    for (std::size_t index = 1; index < sets.size(); ++index) _otherSets.push_back(DataStamp::of(sets[index].get()));
    return own | aspect::kArrays;
}

bool ChoiceStamp::suits(const osg::Node& node) {
    const osg::Group* group = node.asGroup();
    if (!group) return !node.asDrawable();
    return !isPlain(*group) &&
           (isSelector(*group) || dynamic_cast<const osg::LOD*>(group) || dynamic_cast<const osg::ProxyNode*>(group));
}

void ChoiceStamp::State::read(const osg::Node& node) {
    own.assign(1, node.getNodeMask());
    children.clear();
    shown.clear();
    const osg::Group* group = node.asGroup();
    if (!group) return;
    for (const osg::ref_ptr<osg::Node>& child : childrenOf(*group)) children.push_back(child.get());
    if (isSelector(*group)) {
        for (unsigned child = 0; child < children.size(); ++child)
            shown.push_back(shows(*group, child) ? children[child] : nullptr);
    } else if (const auto* lod = dynamic_cast<const osg::LOD*>(group)) {
        const auto* paged = dynamic_cast<const osg::PagedLOD*>(lod);
        own.push_back(lod->getRangeMode());
        own.push_back(paged ? paged->getNumFileNames() : 0);
        for (const auto& [from, to] : lod->getRangeList()) own.insert(own.end(), {from, to});
    } else {
        own.push_back(static_cast<const osg::ProxyNode*>(group)->getNumFileNames());
    }
}

bool ChoiceStamp::matches(const osg::Node& node) const {
    thread_local State now;
    now.read(node);
    return now == _state;
}

Aspects ChoiceStamp::renew(osg::Node& node, Departures& departures) {
    State before = std::exchange(_state, {});
    _state.read(node);
    const Aspects own = before.own == _state.own ? 0 : aspect::kOwn;
    if (before.children == _state.children && before.shown == _state.shown) return own;

    // A child that has been switched has left either the shown ones or the hidden ones.
    const auto those = [](const State& state, bool areShown) {
        std::vector<const osg::Node*> children;
        for (std::size_t index = 0; index < state.children.size(); ++index) {
            if ((state.shown.empty() || state.shown[index]) == areShown) children.push_back(state.children[index]);
        }
        return children;
    };
    for (const bool areShown : {true, false})
        noteDepartures(those(before, areShown), those(_state, areShown), departures);
    return own | kAnyChildren;
}

Aspects NameStamp::renew(osg::Node& node, Departures& /*departures*/) {
    return renewed(_name, node.getName(), aspect::kName);
}

Aspects TopStamp::renew(osg::Node& node, Departures& /*departures*/) {
    const ParentsLock lock;
    return renewed(_isBelowTop, isBelowTop(node), aspect::kTop);
}

} // namespace osgcollide::graph
