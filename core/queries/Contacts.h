#pragma once

// Each of these gives the same bits for either order of the bodies, with the sides swapped and the normal reversed.

#include "core/body/BodyPair.h"

#include <optional>

namespace osgcollide::core {

/// Where two bodies meet and how to separate them, in the world.
struct BodyContact {
    FeaturePair features; ///< The triangles that `point` is on.
    Vec3 point;           ///< On the lowest two parts that meet, by the larger body's first, and near to `centre`.
    Vec3 centre;
    Vec3 normal;  ///< From A toward B.
    double depth; ///< The penetration depth: moving B this far along the normal clears the contact.
    std::vector<Segment> segments;
};

/// All that the bodies share, as one contact, with all its segments.
std::optional<BodyContact> wholeContact(const BodyPair& pair);

/// The same without segments, in bounded work and memory, as a begin event needs it. It differs from wholeContact
/// otherwise only if two pieces meet in more than kMostListedPairs pairs of triangles, which are then sampled.
std::optional<BodyContact> boundedContact(const BodyPair& pair);

/// As boundedContact, for two of their parts. After the first call on a pair, the other parts cost nothing.
std::optional<BodyContact> partContact(const BodyPair& pair, const Parts& parts);

/// One contact for each region where the bodies meet.
std::vector<BodyContact> contactRegions(const BodyPair& pair);

} // namespace osgcollide::core
