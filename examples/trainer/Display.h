#pragma once

#include "Training.h"

#include <osg/Camera>
#include <osgText/Text>

namespace trainer {

/// Colours the parts, and tells of the picked one on a card.
class Display {
public:
    explicit Display(const Training& training);

    osg::Node* card() const { return _camera; }
    void resize(double width, double height);
    void show(const std::optional<ComponentId>& picked);

private:
    void tint(ComponentId component, osg::StateSet* colour);

    const Training& _training;
    osg::ref_ptr<osg::Camera> _camera = new osg::Camera;
    osg::ref_ptr<osgText::Text> _text = new osgText::Text;
    std::vector<osg::ref_ptr<osg::Node>> _tinted;
};

} // namespace trainer
