#pragma once

#include "osgcollide/jobs/Crew.h"

namespace osgcollide::tool {

/// Does all that the arguments ask, and returns the exit status. `link` leads to the other ranks, and may be null.
int runTool(int argc, char** argv, jobs::Link* link);

} // namespace osgcollide::tool
