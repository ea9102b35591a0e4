#pragma once

#include "osgcollide/files/formats/GraphSize.h"

#include <osg/Group>

#include <map>

namespace osgcollide {

/// Empty groups in the shape of a file's nodes, to be measured before a reader that would copy each instance.
class Hierarchy {
public:
    Hierarchy() = default;
    /// One link at a time, since a long chain would be freed by recursion.
    ~Hierarchy() {
        for (const auto& [id, group] : _groups) group->removeChildren(0, group->getNumChildren());
    }
    Hierarchy(const Hierarchy&) = delete;
    Hierarchy& operator=(const Hierarchy&) = delete;

    /// The root's id is empty.
    void link(const std::string& parent, const std::string& child) { group(parent).addChild(&group(child)); }
    void checkLimits() { GraphSize::of(group("")); }

private:
    osg::Group& group(const std::string& id) {
        osg::ref_ptr<osg::Group>& known = _groups[id];
        if (!known) known = new osg::Group;
        return *known;
    }

    std::map<std::string, osg::ref_ptr<osg::Group>> _groups;
};

} // namespace osgcollide
