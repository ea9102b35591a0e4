// The words that the reader and the writer of procedure files share.

#pragma once

#include "osgcollide/procedures/Replay.h"

namespace osgcollide::procedures {

inline constexpr const char* kProcedureRoot = "procedure";
inline constexpr int kProcedureVersion = 1;
/// By ProcedureStep::Action, and by HandTool::Kind.
inline constexpr std::array kActionWords{"remove", "open", "refit", "close"};
inline constexpr std::array kToolWords{"spanner", "socket", "screwdriver"};

/// The parts that a step moves if it does not list them: those of its component that are present, or for a refit, those
/// of the component's latest removal there.
std::vector<ComponentId> usualPartsOf(const Replay& replay, const ProcedureStep& step, std::size_t index);
/// The latest step before `index` that took the component out of the seat to which this step returns it.
const ProcedureStep* departureOf(const Procedure& procedure, const ProcedureStep& step, std::size_t index);

} // namespace osgcollide::procedures
