#pragma once

#include "osgcollide/files/TrackRows.h"

namespace osgcollide {

/// Takes the angles of sorted rows to those of an Attitude, in degrees. A heading of tracks counts from +x, though,
/// since their vehicles face that way. Rows without one get it from the motion.
///
/// A unit or a convention that the table does not state is the one in which the headings fit the motion. Throws Error,
/// with the cause alone, if that cannot be told.
void convertHeadings(TrackRows& table);

} // namespace osgcollide
