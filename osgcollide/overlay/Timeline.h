#pragma once

#include "osgcollide/overlay/Foresight.h"
#include "osgcollide/overlay/Hud.h"

namespace osgcollide::overlay {

/// What a replay draws in pixels: the bar along the bottom of the window, its caption, and the objects' labels.
class Timeline {
public:
    static constexpr float kHeight = 62;

    struct Label {
        osg::Vec2d pixel;
        std::string text;
    };

    Timeline(double start, double end);

    osg::Node* node() const { return _camera.get(); }
    void setSize(const osg::Vec2d& size);
    const osg::Vec2d& size() const { return _size; }
    /// Pixels count from the bottom left.
    static bool covers(const osg::Vec2d& pixel) { return pixel.y() < kBarHeight; }
    double timeAt(const osg::Vec2d& pixel) const;

    void show(double time, const Foresight& foresight, const std::string& caption, const std::vector<Label>& labels);

private:
    static constexpr double kBarHeight = 34;

    double pixelOf(double time) const;

    double _start;
    double _end;
    osg::Vec2d _size;
    osg::ref_ptr<osg::Camera> _camera = makeHudCamera();
    osg::ref_ptr<osg::Group> _bar = new osg::Group;
    osg::ref_ptr<osgText::Text> _caption = makePanel(osgText::Text::LEFT_BOTTOM);
    std::vector<osg::ref_ptr<osgText::Text>> _labels;
};

} // namespace osgcollide::overlay
