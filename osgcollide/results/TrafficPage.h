#pragma once

#include "osgcollide/analysis/Player.h"
#include "osgcollide/report/Picture.h"

namespace osgcollide::results {

/// The sections of a run's page that show its tracks and its encounters, as HTML. The player has been started.
std::string trafficSections(const RunResult& result, analysis::Player& player, const AnalysisMonitor& monitor);

/// With the player posed as the picture is to be. Without `isPictured`, the part is not looked for.
report::Subject::Side sideIn(const analysis::Player& player, const PlayedPart& played, bool isPictured);

} // namespace osgcollide::results
