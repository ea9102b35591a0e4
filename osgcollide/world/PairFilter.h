#pragma once

#include "osgcollide/WorldTypes.h"

namespace osgcollide {

/// Whether a step tests two objects with these options against each other, unless the pair is ignored.
inline bool mayCollide(const ObjectOptions& a, const ObjectOptions& b) {
    return (a.group & b.mask) != 0 && (b.group & a.mask) != 0 && !(a.isStatic && b.isStatic);
}

} // namespace osgcollide
