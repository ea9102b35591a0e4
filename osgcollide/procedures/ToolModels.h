#pragma once

#include "osgcollide/procedures/Fastener.h"

namespace osgcollide::procedures {

/// The tool with its hand, in metres, and in the frame that HandTool::model describes. The head is in metres too.
osg::ref_ptr<osg::Group> modelOf(const HandTool& tool, const Head& head);

} // namespace osgcollide::procedures
