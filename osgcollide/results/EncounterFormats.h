#pragma once

#include "osgcollide/results/Formats.h"

#include <span>

namespace osgcollide::results {

Json encounterJson(std::span<const PlayedEncounter> encounters);
std::string encounterCsv(std::span<const PlayedEncounter> encounters);
/// With a heading, and at most so many of them.
std::vector<report::Row> encounterRows(std::span<const PlayedEncounter> encounters, const report::Units& units,
                                       std::size_t most);
/// Such as "28 encounters within 1 m, the closest at 0.201 m".
std::string encounterSummary(std::span<const PlayedEncounter> encounters, double distance, const report::Units& units);

} // namespace osgcollide::results
