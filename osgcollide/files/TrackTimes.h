// The clocks of tables. Faults throw Error with the cause alone.
#pragma once

#include "osgcollide/files/TrackRows.h"

namespace osgcollide {

/// From "hh:mm:ss", which may follow a date as in ISO 8601, and may have decimals and a zone. Dates count from 1970.
double secondsOfClock(std::string_view text);

/// Takes the times of sorted rows to seconds. If they count from a calendar's epoch, or are tracks that start before
/// zero, whole seconds are taken off them all, and are returned. Throws if the unit cannot be told.
std::optional<double> convertTimes(TrackRows& table);

/// A rate of at least 10 Hz that has a frame at the time of every row, if there is one.
std::optional<double> rateOfRows(const std::vector<RowGroup>& groups);

/// The median time from one row of a vehicle to its next; zero if none has two.
double usualStepOf(const std::vector<RowGroup>& groups);

/// Times that differ by no more than this are the same.
inline constexpr double kSameTime = 1e-6;

} // namespace osgcollide
