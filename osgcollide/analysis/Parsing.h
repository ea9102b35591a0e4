#pragma once

#include "osgcollide/Playback.h"

namespace osgcollide::analysis {

/// By VariedRange::Quantity.
inline constexpr std::array<std::string_view, 6> kQuantityNames{"x", "y", "z", "heading", "speed", "start"};

/// Throws for a value that the enumeration does not have.
std::string wordFor(VariedRange::Quantity quantity);

} // namespace osgcollide::analysis
