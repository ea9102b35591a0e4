#pragma once

#include "core/body/BodyPair.h"

#include <optional>

namespace osgcollide::core {

/// Where two bodies meet and how to separate them, in the world.
struct BodyContact {
    FeaturePair features; ///< The triangles that `point` is on.
    Vec3 point;           ///< Of two parts that meet, their point nearest to `centre`.
    Vec3 centre;
    Vec3 normal;  ///< From A toward B.
    double depth; ///< The penetration depth: moving B this far along the normal clears the contact.
    std::vector<Segment> segments;
};

/// All that the bodies share, as one contact. Its point is on the lowest parts that meet.
std::optional<BodyContact> wholeContact(const BodyPair& pair);

/// All that two of their parts share, as one contact.
std::optional<BodyContact> partContact(const BodyPair& pair, const Parts& parts);

/// One contact for each region where the bodies meet.
std::vector<BodyContact> contactRegions(const BodyPair& pair);

} // namespace osgcollide::core
