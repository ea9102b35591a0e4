#pragma once

#include "core/contact/Intrusion.h"

namespace osgcollide::core {

/// The faces of two parts that may cross, because they do at rest. Two faces are excused only if both are marked.
///
/// Marked are the faces that interfere at rest, the smooth surface that continues them and its rim, what is sunk in the
/// other part, and the plain end of a pin that goes right through. A head on that pin, or a lid over it, is not.
class ExcusedPatches {
public:
    /// The poses are those of the shapes, at rest.
    ExcusedPatches(const ShapePair& pair, const ForBoth<Affine>& poses, std::span<const Intrusion> intrusions);

    bool excuses(const SheetPair& sheets, const TriangleIdPair& faces) const {
        return isMarked(0, sheets[0], raw(faces.a)) && isMarked(1, sheets[1], raw(faces.b));
    }
    bool isMarked(std::size_t which, std::uint32_t sheet, std::uint32_t face) const {
        return hasMarks(which, sheet) && _marks[which][sheet][face];
    }
    bool hasMarks(std::size_t which, std::uint32_t sheet) const { return !_marks[which][sheet].empty(); }

private:
    using Marks = std::vector<bool>; ///< By face; empty for none.

    Marks& marksOf(const ShapePair& pair, std::size_t which, std::uint32_t sheet);
    double markCrossing(const ShapePair& pair, const ForBoth<Affine>& poses, const SheetPair& sheets,
                        std::span<const Intrusion> intrusions);
    void markSunk(const ShapePair& pair, const ForBoth<Affine>& poses, const Intrusion& intrusion);

    ForBoth<std::vector<Marks>> _marks; ///< By sheet.
};

} // namespace osgcollide::core
