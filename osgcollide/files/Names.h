// Finding components by what people type.

#pragma once

#include "osgcollide/Breakdown.h"

#include <span>

namespace osgcollide {

/// Those that are called `name` in any letter case, where `*` stands for any text and `?` for any one byte. If some
/// match in this very letter case, the others are left out.
std::vector<std::uint32_t> matching(std::span<const std::string> names, const std::string& name);

/// "; the closest are ..." with up to three of the names, or nothing if there are none.
std::string closestTo(std::span<const std::string> names, const std::string& name);

/// As Breakdown::find.
ComponentId findComponent(std::span<const Component> components, const std::string& name);

} // namespace osgcollide
