#pragma once

// What the overlay draws in the scene. Each mark is made anew and never changed, so a draw thread that is still at
// the last frame's is not disturbed. Each has its vertices near an origin of its own, so none jitters.

#include "core/broadphase/LooseOctree.h"
#include "osgcollide/world/Object.h"

#include <osg/Group>

namespace osgcollide::overlay {

enum class Ink { TouchingPart, PickedPart, Curve, Normal, Point, Clearance, TreeBox, OctreeCell };

class Marks {
public:
    osg::ref_ptr<osg::Group> node() const { return _node; }

    /// Does nothing if the object has no such part now, or it is lit already.
    void light(const Object& object, const Part& part, Ink ink);
    void lines(std::span<const core::Segment> segments, Ink ink);
    /// A point with an arrow, to the scale of the smaller object.
    void contact(const core::Vec3& point, const core::Vec3& normal, const Object& a, const Object& b);
    void clearance(const core::Vec3& from, const core::Vec3& to);
    void treeBoxes(const Object& object, unsigned depth);
    void cells(const core::LooseOctree& octree);

private:
    void add(GLenum mode, const std::vector<core::Vec3>& points, const core::Affine& pose, Ink ink);

    osg::ref_ptr<osg::Group> _node = new osg::Group;
    std::vector<std::pair<ObjectId, const graph::PartInfo*>> _lit;
};

} // namespace osgcollide::overlay
