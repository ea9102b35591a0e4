#pragma once

#include <osg/Geometry>
#include <osg/Group>

namespace osgcollide::overlay {

/// Unlit lines or triangles, with a colour at each vertex. Like a Mark, it is never changed once it has been added.
class Strokes {
public:
    /// The vertices are kept as offsets from the origin, so that they do not jitter.
    explicit Strokes(GLenum mode, const osg::Vec3d& origin = {}) : _mode(mode), _origin(origin) {}

    void add(const osg::Vec3d& point, const osg::Vec4& colour);
    /// Two triangles, at the height of the first corner.
    void addRectangle(const osg::Vec3d& from, const osg::Vec3d& to, const osg::Vec4& colour);
    void addTo(osg::Group& group, float lineWidth = 1) const;

private:
    GLenum _mode;
    osg::Vec3d _origin;
    osg::ref_ptr<osg::Vec3Array> _vertices = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec4Array> _colours = new osg::Vec4Array;
};

} // namespace osgcollide::overlay
