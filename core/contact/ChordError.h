#pragma once

#include "core/contact/Sheet.h"

namespace osgcollide::core {

/// How far the curved surface that a sheet's facets stand for is likely to be from them, estimated from the creases.
///
/// The corners lie on the true surface, so the facets cut across its hollows. The wall of a faceted bore therefore
/// reaches into the space that belongs to its shaft, by its chord error. A convex surface never reaches out so.
struct ChordErrors {
    /// By Side, then by face: how far the true surface bulges toward that side.
    std::array<std::vector<double>, 2> ofFaces;
    /// By 3 * face + edge: how far the true border of a round hole lies back in the face. Empty for a closed sheet.
    std::vector<double> ofBorders;

    static ChordErrors of(const Sheet& sheet);
};

} // namespace osgcollide::core
