#pragma once

// The contact rule, at one pose.
//
// Two sheets that meet are merely *in contact* if a small move of their faces can part them: each is offset toward one
// of its sides, by its share of the allowance, and the two offset surfaces do not meet. If they meet for all four
// choices of sides, the sheets *interfere*. Two solids that touch part when both shrink, and a crate parts from its
// room when the crate shrinks and the room grows, so neither winding nor closedness is asked for.
//
// The offset surfaces are tested by the exact kernels. A verdict of contact therefore has a proof, which holds for the
// whole of both sheets at once: contact in one place excuses nothing in another.

#include "core/body/BodyPair.h"
#include "core/contact/ContactShape.h"

#include <optional>

namespace osgcollide::core {

/// Something for A and for B.
template <class Value>
using ForBoth = std::array<Value, 2>;

using SheetPair = ForBoth<std::uint32_t>;
using SidePair = ForBoth<Side>;

/// The likeliest comes first.
inline constexpr std::array<SidePair, 4> kSidePairs{{{Back, Back}, {Back, Front}, {Front, Back}, {Front, Front}}};

/// Two shapes, and the allowance between them. They must outlive it.
class ShapePair {
public:
    /// `tolerance` is the ceiling of the allowance, apart from the errors of floats and facets.
    ShapePair(const ContactShape& a, const ContactShape& b, double tolerance);

    const ContactShape& shape(std::size_t which) const { return *_shapes[which]; }
    const Sheet& sheet(std::size_t which, const SheetPair& sheets) const {
        return shape(which).sheets()[sheets[which]];
    }

    /// How far flat faces may cross. A hollow, faceted surface adds its chord error.
    double allowance() const { return _nominal + shape(0).knownError() + shape(1).knownError(); }
    /// With the chord errors about these two faces.
    double allowanceAt(const SheetPair& sheets, const TriangleIdPair& faces) const;

    Offset offsetOf(std::size_t which, const SheetPair& sheets) const;
    const std::shared_ptr<const TriangleMesh>& offsetSurface(std::size_t which, const SheetPair& sheets,
                                                             Side side) const {
        return shape(which).offsetOf(sheets[which], side, offsetOf(which, sheets));
    }

    // The poses are those of the shapes.

    MeshPair surfacesAt(const ForBoth<Affine>& poses, const SheetPair& sheets) const {
        return {shape(0).surfaceOf(sheets[0]), poses[0], shape(1).surfaceOf(sheets[1]), poses[1]};
    }
    MeshPair offsetSurfacesAt(const ForBoth<Affine>& poses, const SheetPair& sheets, const SidePair& sides) const {
        return {*offsetSurface(0, sheets, sides[0]), poses[0], *offsetSurface(1, sheets, sides[1]), poses[1]};
    }

    /// In rising order.
    std::vector<SheetPair> meetingSheets(const ForBoth<Affine>& poses) const;
    /// The first choice of sides that parts two sheets. There is none if they interfere.
    std::optional<SidePair> partingSides(const ForBoth<Affine>& poses, const SheetPair& sheets) const;

private:
    ForBoth<const ContactShape*> _shapes;
    double _tolerance;
    double _nominal = 0;
    double _mostChordError = 0;
};

} // namespace osgcollide::core
