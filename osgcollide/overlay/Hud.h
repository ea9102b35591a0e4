#pragma once

#include <osg/Camera>
#include <osgText/Text>

namespace osgcollide::overlay {

/// Two panels of text over the picture: one at the top left, and one at the bottom left.
class Hud {
public:
    Hud();

    osg::Node* node() const { return _camera.get(); }
    void setSize(double width, double height);
    /// In UTF-8. An empty text hides its panel.
    void setText(const std::string& top, const std::string& bottom);

private:
    osg::ref_ptr<osg::Camera> _camera = new osg::Camera;
    osg::ref_ptr<osgText::Text> _top;
    osg::ref_ptr<osgText::Text> _bottom;
};

} // namespace osgcollide::overlay
