#pragma once

#include "core/queries/OverlapSummary.h"

#include <optional>

namespace osgcollide::core {

/// Judges which side of a closed skin a move of B leaves a piece on, for the pieces that meet.
///
/// A closed skin may be a solid or a room, and its winding does not tell which. So a piece that crosses one is taken to
/// belong on the side on which most of it is.
class Containment {
public:
    Containment(const BodyPair& pair, const OverlapSummary& overlaps);

    /// Whether the move leaves a piece wholly inside a closed one, although it is mostly outside that now.
    bool swallows(const BodyPair& moved);

    /// Whether the move takes B out of a closed piece of A, although each piece of B that meets A is well inside one.
    bool expels(const BodyPair& moved);

private:
    /// Two pieces that meet, with one of them taken as the skin.
    struct Crossing {
        PiecePair pieces;
        bool outerIsA;
        std::optional<double> shareInside;
    };

    double shareInside(Crossing& crossing) const;

    const BodyPair& _pair;
    std::vector<Crossing> _crossings;
};

} // namespace osgcollide::core
