#pragma once

#include "core/contact/ChordError.h"
#include "core/mesh/TriangleMesh.h"

namespace osgcollide::core {

/// How far a sheet is moved toward one of its sides.
struct Offset {
    double distance = 0;
    double mostChordError = 0; ///< Each face goes farther by its chord error, up to this.

    auto operator<=>(const Offset&) const = default; // NOLINT(modernize-use-nullptr)
};

/// No point of an offset surface is farther from its place than this many times its faces' offset.
inline constexpr double kMostCornerOffset = 3;

/// The sheet with each face moved toward `side`, and each border drawn back, by at least the offset. Only a corner that
/// is sharper than about 40 degrees moves its faces less. A triangle's id is the index of its face.
TriangleMesh offsetSurface(const Sheet& sheet, const ChordErrors& errors, Side side, const Offset& offset);

} // namespace osgcollide::core
