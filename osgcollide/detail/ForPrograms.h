// What the library shares with its own programs, so that they word and parse things as it does. This header is not
// installed, and no release promises these names.

#pragma once

#include <osgcollide/Analysis.h>
#include <osgcollide/Product.h>

namespace osgcollide {

/// Warns of what has been left out of `owner`, as the analyses do: of the first ten omissions, and of how many follow.
OSGCOLLIDE_API void warnOfSkipped(const std::string& owner, const std::vector<Skipped>& skipped,
                                  const AnalysisMonitor& monitor);
OSGCOLLIDE_API void warnOfSkipped(const std::string& owner, const Product& product, const AnalysisMonitor& monitor);

/// Reads a pose that a user has typed as "x,y,z" or "x,y,z,qx,qy,qz,qw", in any locale. Throws for any other text.
OSGCOLLIDE_API osg::Matrixd parsePose(const std::string& text);

/// Whether the file is XML whose root is a procedure.
OSGCOLLIDE_API bool isProcedureFile(const std::string& file);

} // namespace osgcollide
