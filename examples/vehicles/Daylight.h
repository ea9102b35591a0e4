#pragma once

#include <osg/Camera>
#include <osg/Group>

namespace vehicles {

/// A sky, a sun with shadows, and haze.
class Daylight {
public:
    /// Only `things` cast shadows.
    Daylight(osg::Node& terrain, osg::Node& things);

    osg::Node& root() const { return *_root; }
    /// Once a frame. Shadows are cast in and around the sphere.
    void follow(const osg::Matrixd& view, const osg::BoundingSphered& focus);

private:
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osg::Camera> _sun = new osg::Camera;
    osg::ref_ptr<osg::Uniform> _eyeToShadow = new osg::Uniform("eyeToShadow", osg::Matrixf());
    osg::ref_ptr<osg::Uniform> _eyeToWorld = new osg::Uniform("eyeToWorld", osg::Matrixf());
};

/// Makes the node's surfaces like glass, so that what is within shows. They then cast no shadow.
void makeSeeThrough(osg::Node& node);

} // namespace vehicles
