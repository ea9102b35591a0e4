#pragma once

#include <osgcollide/Analysis.h>

namespace osgcollide::tool {

/// Does all that the arguments ask, and returns the exit status. `transport` leads to the other ranks, and may be null.
int runTool(int argc, char** argv, RankTransport* transport);

} // namespace osgcollide::tool
