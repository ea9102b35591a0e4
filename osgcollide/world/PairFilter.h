#pragma once

#include "osgcollide/WorldTypes.h"

namespace osgcollide {

/// The bits that the object has, or that an entry gives to some of its parts.
inline std::uint32_t bitsOfAnyPart(const ObjectOptions& options, std::uint32_t own,
                                   std::optional<std::uint32_t> PartOptions::*member) {
    for (const PartOptions& part : options.parts) own |= (part.*member).value_or(0);
    return own;
}

/// Whether a step tests two objects with these options against each other, unless the pair is ignored.
inline bool mayCollide(const ObjectOptions& a, const ObjectOptions& b) {
    const auto isSeenBy = [](const ObjectOptions& one, const ObjectOptions& other) {
        return (bitsOfAnyPart(one, one.group, &PartOptions::group) &
                bitsOfAnyPart(other, other.mask, &PartOptions::mask)) != 0;
    };
    return isSeenBy(a, b) && isSeenBy(b, a) && !(a.isStatic && b.isStatic);
}

} // namespace osgcollide
