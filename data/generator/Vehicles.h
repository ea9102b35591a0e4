#pragma once

#include <osg/Group>

namespace models {

// Each stands on z = 0, centred on the origin.

osg::ref_ptr<osg::Group> car();
osg::ref_ptr<osg::Group> truck();
/// It runs along x.
osg::ref_ptr<osg::Group> barrier();

} // namespace models
