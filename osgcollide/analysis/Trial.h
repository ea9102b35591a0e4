#pragma once

#include "osgcollide/Study.h"
#include "osgcollide/analysis/Player.h"

namespace osgcollide::analysis {

/// Plays one trial up to its first collision or, for its encounters, to its end. The trial's values are left empty.
StudyTrial playTrial(Player& player, std::uint64_t number, bool withClearance, core::FunctionRef<void()> beforeFrame);

} // namespace osgcollide::analysis
