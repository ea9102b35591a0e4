// Latitude and longitude, on the plane that touches the WGS 84 ellipsoid at an origin, with x east and y north there.
#pragma once

#include "osgcollide/files/TrackRows.h"

namespace osgcollide {

/// Takes the rows' positions to the plane, and returns the origin in degrees. Unless that is mapped, it is the middle
/// of the rows. Throws Error, with the cause alone, if they lie too far apart for a plane.
osg::Vec2d projectPlaces(TrackRows& table);

/// Makes headings that count from true north count from the plane's y. After convertHeadings.
void turnToGridNorth(TrackRows& table, const osg::Vec2d& origin);

} // namespace osgcollide
