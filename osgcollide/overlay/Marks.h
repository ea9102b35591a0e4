#pragma once

// What the overlay draws in the scene. A mark is never changed once it is made, so a draw thread that is still at
// the last frame's is not disturbed. Each has its vertices near an origin of its own, so none jitters.

#include "core/mesh/TriangleMesh.h"

#include <osg/Group>

namespace osgcollide::overlay {

enum class Ink { TouchingPart, TouchingPatch, PickedPart, Curve, Normal, Point, Clearance, TreeBox, OctreeCell };

/// Vertices in one ink, which may be placed any number of times.
class Mark {
public:
    Mark() = default;

    static Mark points(const std::vector<core::Vec3>& points) { return {GL_POINTS, points, Ink::Point}; }
    static Mark lines(std::span<const core::Segment> segments, Ink ink);
    static Mark triangles(std::span<const core::Triangle> triangles, Ink ink);
    static Mark arrow(const core::Vec3& start, const core::Vec3& direction, double length);
    static Mark cell(const core::Box& box);
    /// In the mesh's vertex coordinates.
    static Mark treeBoxes(const core::TriangleMesh& mesh, unsigned depth);

    /// Does nothing if it has no vertices.
    void addTo(osg::Group& group, const core::Affine& pose = {}) const;

private:
    Mark(GLenum mode, const std::vector<core::Vec3>& points, Ink ink);

    osg::ref_ptr<osg::Node> _geometry;
    core::Vec3 _origin = core::Vec3::Zero();
};

/// Appends the share of a triangle that is within about `width` of a segment on it.
void appendBand(const core::Triangle& triangle, const core::Segment& segment, double width,
                std::vector<core::Triangle>& band);

} // namespace osgcollide::overlay
