#pragma once

// What the overlay draws in the scene. Each mark is made anew and never changed, so a draw thread that is still at
// the last frame's is not disturbed. Each has its vertices near an origin of its own, so none jitters.

#include "osgcollide/internal/Access.h"
#include "osgcollide/world/WorldControl.h"

#include <osg/Group>

namespace osgcollide::overlay {

enum class Ink { TouchingPart, PickedPart, Curve, Normal, Point, Clearance, TreeBox, OctreeCell };

class Marks {
public:
    explicit Marks(const World& world) : _world(world), _scene(sceneOf(world)) {}

    osg::ref_ptr<osg::Group> node() const { return _node; }

    /// Does nothing if the object has no such part now, or it is lit already.
    void light(ObjectId object, const Part& part, Ink ink);
    void lines(std::span<const core::Segment> segments, Ink ink);
    /// A point with an arrow, to the scale of the smaller object.
    void contact(const core::Vec3& point, const core::Vec3& normal, ObjectId a, ObjectId b);
    void clearance(const core::Vec3& from, const core::Vec3& to);
    void treeBoxes(ObjectId object, unsigned depth);
    void cells();

private:
    void add(GLenum mode, const std::vector<core::Vec3>& points, const core::Affine& pose, Ink ink);

    const World& _world;
    const core::Scene& _scene;
    osg::ref_ptr<osg::Group> _node = new osg::Group;
    std::vector<std::pair<ObjectId, const graph::PartInfo*>> _lit;
};

} // namespace osgcollide::overlay
