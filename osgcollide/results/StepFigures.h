#pragma once

#include <osgcollide/Plan.h>

namespace osgcollide::results {

/// HTML with a key and a picture of each step that has a caption. The captions are text.
std::string stepFiguresOf(const Procedure& procedure, const std::map<std::size_t, std::string>& captions,
                          const AnalysisMonitor& monitor);

} // namespace osgcollide::results
