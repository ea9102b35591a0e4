#include "osgcollide/files/formats/SharedNodes.h"

#include "osgcollide/files/formats/GraphSize.h"

namespace osgcollide {

osg::Node& InstanceHolders::childFor(osg::Node& node) {
    constexpr unsigned kMostParents = 512;
    if (node.getNumParents() < kMostParents) return node;
    osg::ref_ptr<osg::Group>& holder = _holders[&node];
    if (!holder || holder->getNumParents() == kMostParents) {
        holder = new osg::Group;
        holder->addChild(&node);
    }
    return *holder;
}

osg::Node& SharedNodes::get(const void* element, Build build) {
    const auto [known, isNew] = _entries.try_emplace(element);
    Entry& entry = known->second;
    if (!isNew && !entry.node) refuseRing();
    checkNesting(_open.size() + entry.height);
    if (isNew) {
        _open.push_back(&entry);
        entry.node = build();
        _open.pop_back();
    }
    if (!_open.empty()) _open.back()->height = std::max(_open.back()->height, entry.height + 1);
    return _holders.childFor(*entry.node);
}

} // namespace osgcollide
