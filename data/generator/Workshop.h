#pragma once

#include <osg/Group>

namespace models {

// Each stands on z = 0. The parts of one model touch where they are mounted, and nowhere else.

/// A light aircraft that faces +y.
osg::ref_ptr<osg::Group> aircraft();
/// What fastens that aircraft's top cowling and its battery, in its coordinates.
osg::ref_ptr<osg::Group> aircraftFittings();
/// Open toward +y and +x.
osg::ref_ptr<osg::Group> hangar();
osg::ref_ptr<osg::Group> ladder();
/// A trolley with tools on it.
osg::ref_ptr<osg::Group> tools();
/// Racks of units that slide out toward -y.
osg::ref_ptr<osg::Group> avionicsBay();
/// A fuel pump that comes out through a hatch.
osg::ref_ptr<osg::Group> pumpBay();

} // namespace models
