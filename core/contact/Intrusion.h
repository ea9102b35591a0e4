#pragma once

#include "core/contact/ShapePair.h"

namespace osgcollide::core {

/// How far the other part reaches past a sheet that it interferes with.
///
/// The *depth* is the greatest distance from the sheet of a point of the other's surface that is on the *sunk* side.
/// That is the inside of a closed sheet, unless nearly all of the other part is in there, as a crate is in its room. Of
/// an open sheet, it is the side on which less of the other part is.
struct Intrusion {
    std::size_t owner = 0; ///< Which of the two shapes has the sheet.
    std::uint32_t sheet = 0;
    std::vector<std::uint32_t> intruders; ///< The other shape's sheets that interfere with it.

    Side sunk = Back;
    /// Whether the other side might as well be the sunk one, as for a pin that is halfway through a wall.
    bool isEitherWay = false;
    double depth = 0;
    double mostDepth = 0;        ///< A bound from above, for the search stops when it is near enough.
    Vec3 deepest = Vec3::Zero(); ///< In the other shape's coordinates.
};

/// One for each sheet that is closed or is the larger of its pair. The poses are those of the shapes.
std::vector<Intrusion> intrusionsOf(const ShapePair& pair, const ForBoth<Affine>& poses,
                                    std::span<const SheetPair> interfering);

/// The greatest depth of the one shape in a closed sheet of the `outer`, which is taken for a solid.
double buriedDepth(const ShapePair& pair, const ForBoth<Affine>& poses, std::size_t outer);

} // namespace osgcollide::core
