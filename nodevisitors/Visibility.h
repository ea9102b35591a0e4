#pragma once

// Which children of a node count, and what a transform does to them.

#include "core/geometry/Affine.h"
#include "nodevisitors/Omission.h"

#include <osg/LOD>
#include <osg/Transform>

namespace osgcollide::graph {

/// Whether the group is surely no selector and no LOD. It spares the common nodes a dynamic_cast.
bool isPlain(const osg::Group& group);

/// Whether the node is a drawable, or of one of OSG's own classes whose traversal depends only on what its stamp holds.
bool isStock(const osg::Node& node);

/// Whether the group is a Switch, a MultiSwitch or a Sequence.
bool isSelector(const osg::Group& group);

/// False only for a child that a selector has turned off.
bool shows(const osg::Group& group, unsigned child);

/// The most detailed level among an LOD's first `childCount` children.
class FinestLevel {
public:
    FinestLevel(const osg::LOD& lod, unsigned childCount);
    bool includes(unsigned child) const;

private:
    const osg::LOD& _lod;
    float _value; ///< A distance or a size in pixels at which that level is drawn.
};

/// OpenFlight makes each level an LOD node of its own. A coarser one starts at the distance where a sibling ends.
bool hasFinerSibling(const osg::LOD& lod, const osg::Group& parent);

/// Sets `local` to the transform's own matrix, unless there is a reason why it has no usable one.
Omission readTransform(const osg::Transform& transform, core::Affine& local);

Omission omissionOf(const core::Affine& pose);

} // namespace osgcollide::graph
