#pragma once

#include "Director.h"

#include <osg/Camera>
#include <osgText/Text>

namespace vehicles {

/// The panel of figures, the line of keys, and a marker on each recent impact. What is in front of a marker hides it.
class Instruments {
public:
    Instruments();

    osg::Node& root() const { return *_root; }
    void show(const std::string& title, Simulation& simulation, const Director& director,
              const osg::Viewport& viewport);

private:
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osg::Group> _markers = new osg::Group;
    osg::ref_ptr<osg::Camera> _screen = new osg::Camera;
    osg::ref_ptr<osgText::Text> _panel;
    osg::ref_ptr<osg::Node> _dot;
};

} // namespace vehicles
