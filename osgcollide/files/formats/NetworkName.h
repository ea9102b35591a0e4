#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace osgcollide {

/// Any scheme counts, and anywhere in the name, since a plugin may register a scheme of its own and a reader may put a
/// folder before the name.
inline bool isNetworkName(std::string_view name) {
    return name.find("://") != std::string_view::npos;
}

/// The refusal of a network name, or nothing for a local one.
inline std::optional<std::string> whyRemote(std::string_view name) {
    if (!isNetworkName(name)) return std::nullopt;
    return "a network address is not opened";
}

} // namespace osgcollide
