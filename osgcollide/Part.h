#pragma once

#include <osgcollide/Export.h>

#include <osg/Node>

#include <cstddef>
#include <memory>
#include <string>

namespace osgcollide {

namespace graph {
struct PartInfo;
} // namespace graph

/// The drawables under one nearest named node. A cheap value, which stays readable after the node has gone.
/// A default Part has an empty name and path, and stands for the whole of a mesh that was made from arrays.
class OSGCOLLIDE_API Part {
public:
    const std::string& name() const;

    /// Unique within its model: the names from below the model's root down to the part, as in "wing/flap", with
    /// "flap[2]" for the second sibling of that name. Siblings that are switched off keep their numbers.
    const std::string& path() const;

    /// Null once the node has been deleted.
    osg::ref_ptr<osg::Node> node() const;

private:
    friend struct Access;
    std::shared_ptr<const graph::PartInfo> _data;
};

/// Something that is drawn, or would be, but is not collided.
struct Skipped {
    std::string path; ///< Of the nearest named node.
    std::string reason;
    std::size_t count = 0; ///< Of triangles if the reason speaks of them, else of nodes or primitive sets.
};

} // namespace osgcollide
