#pragma once

#include "core/support/FunctionRef.h"

#include <osg/Group>

#include <cstdint>
#include <map>

namespace osgcollide {

/// OSG searches a node's parents whenever one is removed, so deleting n instances would take n² steps. Past the first
/// few hundred, a node's instances therefore reach it through unnamed groups, which they share.
class InstanceHolders {
public:
    /// What the next instance takes as its child: the node itself, or such a group.
    osg::Node& childFor(osg::Node& node);

private:
    std::map<const osg::Node*, osg::ref_ptr<osg::Group>> _holders; ///< The latest of each node.
};

/// Builds each of a file's nodes once, however often the file uses it. A small file thus stays small until GraphSize
/// has counted its instances.
class SharedNodes {
public:
    using Build = core::FunctionRef<osg::ref_ptr<osg::Node>()>;

    /// The node for the file's element at that address, to be added as a child. `build` may ask for others. Throws if
    /// an element is below itself, or if they nest past the limit.
    osg::Node& get(const void* element, Build build);

private:
    struct Entry {
        osg::ref_ptr<osg::Node> node; ///< Null while it is being built.
        std::uint64_t height = 1;
    };

    std::map<const void*, Entry> _entries;
    std::vector<Entry*> _open; ///< Those being built, outermost first.
    InstanceHolders _holders;
};

} // namespace osgcollide
