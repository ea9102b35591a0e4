#pragma once

#include "osgcollide/planning/Problem.h"

namespace osgcollide::planning {

/// Says what is in the way of some movers that go together. It adds the problem's clearance, and the movers that have
/// been opened, to the checks of MotionValidator. In a stage, the movers themselves are passed over.
class Judge {
public:
    Judge(const Problem& problem, std::vector<MoverId> movers);

    const Problem& problem() const { return _problem; }
    const std::vector<MoverId>& movers() const { return _movers; }
    const MotionValidator& validator() const { return _validator; }
    /// As assembled.
    const Box& bounds() const { return _validator.bounds(); }
    double size() const { return bounds().sizes().norm(); }
    bool moves(MoverId mover) const { return std::ranges::binary_search(_movers, mover); }
    /// Roughly how far the movers may cross others.
    double allowance() const;

    // At one pose.
    bool interferes(const Affine& offset, const Placed& other) const;
    bool isFree(const Affine& offset, const Stage& stage) const;
    /// Tries a few poses of the stroke. If it says no, the stroke may still be blocked.
    bool interferesSomewhere(const Stroke& stroke, const Placed& other) const;

    // Swept.
    std::optional<double> firstBlock(const Stroke& stroke, const Placed& other) const;
    bool isFree(const Stroke& stroke, const Stage& stage) const;
    /// In rising order.
    std::vector<MoverId> blockersOf(std::span<const Stroke> strokes, const Stage& stage) const;

    /// From the seat.
    std::vector<Stroke> strokesOf(std::span<const Move> moves) const;
    /// The overlaps as assembled that are excused, deepest first.
    std::vector<RestInterference> interferences(const Stage& stage) const;

private:
    /// Calls `visit` with the pairs whose bounds come within the clearance, until it says to stop. `reach` gives the
    /// space of a moving part's box, as the other's seat sees it.
    core::Walk walkPairs(const Placed& other, core::FunctionRef<Box(const Box&)> reach,
                         core::FunctionRef<core::Walk(const MovingPair&)> visit) const;
    std::vector<const Placed*> within(const Box& box, const Stage& stage) const;
    double margin() const;

    const Problem& _problem;
    std::vector<MoverId> _movers;
    MotionValidator _validator;
};

/// How far a box must go along a unit direction to be clear of `bounds` for good, with some room to spare.
double exitTravel(const Box& box, const Vec3& direction, const Box& bounds);

} // namespace osgcollide::planning
