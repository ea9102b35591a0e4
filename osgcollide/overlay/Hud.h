#pragma once

#include <osg/Camera>
#include <osgText/Text>

namespace osgcollide::overlay {

/// A panel of text in pixels, which may be changed while it is shown.
osg::ref_ptr<osgText::Text> makePanel(osgText::Text::AlignmentType alignment);
/// For what is drawn over the picture. Its projection is the caller's to set.
osg::ref_ptr<osg::Camera> makeHudCamera();

/// Two panels of text over the picture: one at the top left, and one at the bottom left.
class Hud {
public:
    Hud();

    osg::Node* node() const { return _camera.get(); }
    void setSize(double width, double height);
    /// Leaves so many pixels free below the bottom panel.
    void setFloor(float pixels);
    /// In UTF-8. An empty text hides its panel.
    void setText(const std::string& top, const std::string& bottom);

private:
    osg::ref_ptr<osg::Camera> _camera = makeHudCamera();
    osg::ref_ptr<osgText::Text> _top;
    osg::ref_ptr<osgText::Text> _bottom;
};

} // namespace osgcollide::overlay
