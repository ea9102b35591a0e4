#pragma once

#include "osgcollide/files/TrackMapping.h"

namespace osgcollide {

inline const VehicleSize kCarSize(5, 1.8, 1.5);

/// The size of a typical vehicle whose type has this name, if the name says what it is.
std::optional<VehicleSize> usualSizeOf(const std::string& type);

} // namespace osgcollide
