#pragma once

#include "core/queries/Overlaps.h"

namespace osgcollide::core {

/// A penetration depth and its direction. Moving B by `depth` along `normal` clears an overlap.
struct Parting {
    Vec3 normal;
    double depth;
};

/// Which meetings of triangles a parting must clear, as B moves.
struct PartingScope {
    FunctionRef<bool(const PiecePair&)> pieces;
    /// Takes the two triangles, in near coordinates.
    FunctionRef<bool(const Triangle&, const Triangle&)> triangles;
};

/// The shortest move found along the likely directions. It has been tried, and does clear the overlaps. It asks
/// nothing of winding or closedness, except that it leaves no piece inside a closed one that it met.
Parting shortestParting(const BodyPair& pair, const Overlaps& overlaps, const PartingScope& scope);

} // namespace osgcollide::core
