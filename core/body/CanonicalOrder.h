#pragma once

// A fixed order of two bodies, which depends on their sizes, poses and triangles alone.
//
// A query that rounds differently or breaks ties differently when its arguments are swapped does its work with the
// bodies in this order, and then swaps the result if need be. That makes the result the same, bit for bit, for either
// order of arguments. The larger body comes first. Two bodies that are alike in everything are in order either way.

#include "core/body/BodyPair.h"
#include "core/body/MovingBody.h"

namespace osgcollide::core {

bool isInCanonicalOrder(const BodyPair& pair);
bool isInCanonicalOrder(const MovingBody& a, const MovingBody& b);

inline FeaturePair swapped(const FeaturePair& features) {
    return {features.b, features.a};
}
inline Parts swapped(const Parts& parts) {
    return {parts.second, parts.first};
}

/// The opposite direction. Unlike negation, it makes no negative zeros, which would show in printed results.
inline Vec3 opposite(const Vec3& direction) {
    return Vec3::Zero() - direction;
}

} // namespace osgcollide::core
