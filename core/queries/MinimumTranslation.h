#pragma once

#include "core/queries/OverlapSummary.h"

namespace osgcollide::core {

/// Moving B by the penetration depth along the unit normal clears an overlap. At a depth of zero the bodies only touch.
struct Penetration {
    Vec3 normal;
    double depth;
};

/// Whether two triangles that meet, in near coordinates, belong to the contact that is to be cleared.
using OverlapFilter = FunctionRef<bool(const Triangle& a, const Triangle& b)>;

/// The shortest translation of B that the search finds. It has been tested, so it does clear the overlaps that `filter`
/// accepts, or all of them if that is null. A should be the larger body.
///
/// Neither winding nor closedness is needed. A piece that is mostly outside a closed one is never left inside it, and
/// B is kept inside a closed piece that it is mostly in, if the search finds room for it there.
Penetration minimumTranslation(const BodyPair& pair, const OverlapSummary& overlaps, const OverlapFilter* filter);

} // namespace osgcollide::core
