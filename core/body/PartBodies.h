#pragma once

#include "core/body/Body.h"

namespace osgcollide::core {

/// One part of a body, as a body of its own in the same coordinates.
struct PartBody {
    const Body& body;
    /// For each of its pieces, the index in the whole body. It is empty if the part is the whole body.
    std::span<const std::uint32_t> pieces;

    std::uint32_t inWhole(std::uint32_t piece) const { return pieces.empty() ? piece : pieces[piece]; }
    Feature inWhole(const Feature& feature) const { return {feature.part, inWhole(feature.piece), feature.triangle}; }
};

/// Finds the parts of one body, so that a question about a part costs no more for the body's having many others. It
/// does nothing until it is asked, is safe from several threads, and is empty again when copied.
class PartBodies {
public:
    /// Every call must be for the same body, unchanged. A part that it does not have has no pieces.
    PartBody find(const Body& whole, std::uint32_t part) const;

private:
    struct Index {
        std::vector<std::uint32_t> pieces; ///< Sorted by part, and within a part by index.
        std::vector<Lazy<Body>> bodies;    ///< Each part's is at the position of its first piece.
    };

    Lazy<Index> _index;
};

} // namespace osgcollide::core
