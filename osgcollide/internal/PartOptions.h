#pragma once

// What worlds and scene files both need to know of PartOptions and GroundOptions.

#include "osgcollide/Error.h"
#include "osgcollide/WorldTypes.h"

#include <cmath>

namespace osgcollide {

/// Whether PartOptions::name stands for the part with this name and path.
inline bool namesPart(const std::string& given, const std::string& name, const std::string& path) {
    if (given == name) return true;
    for (std::size_t at = path.find(given); at != std::string::npos; at = path.find(given, at + 1)) {
        const std::size_t end = at + given.size();
        if ((at == 0 || path[at - 1] == '/') && (end == path.size() || path[end] == '/' || path[end] == '['))
            return true;
    }
    return false;
}

inline void checkGround(const std::optional<GroundOptions>& ground) {
    if (!ground) return;
    if (!(ground->maxSlope >= 0 && ground->maxSlope < 90))
        throw Error("the greatest slope of ground must be from 0 to under 90 degrees");
    if (!std::isfinite(ground->up.length2()) || ground->up.length2() == 0)
        throw Error("the up direction of ground must be finite and not zero");
}

} // namespace osgcollide
