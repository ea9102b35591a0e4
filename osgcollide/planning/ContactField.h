#pragma once

#include "osgcollide/planning/Search.h"

namespace osgcollide::planning {

/// A face of the mover and a face of something else, which have been found to cross.
struct FacePair {
    std::array<std::uint32_t, 6> key; ///< Tells pairs apart: the two parts, their pieces and their faces.
    core::Triangle moving;            ///< As assembled.
    core::Triangle still;
    double gap;        ///< That they must keep.
    double mostMargin; ///< There may be no more room than this between them.
};

/// The contact rule as a test of plain surfaces, which is quick and says where they cross.
///
/// Parts that are near each other at rest are taken by their offset surfaces, on the sides that part them there. All
/// others are taken by their true surfaces, so a path rubs on nothing but its seats. It is safe from several threads.
class ContactField {
public:
    explicit ContactField(const Task& task);

    bool isFree(const Affine& offset) const;
    /// Appends a few of the pairs that cross, spread evenly among all that do, in a fixed order.
    void findCrossings(const Affine& offset, std::vector<FacePair>& found) const;

private:
    struct Obstacle {
        ComponentId part;
        Affine offset;
        Box bounds;
    };

    struct Seat {
        core::ShapePair shapes; ///< The mover's is A.
        std::map<core::SheetPair, core::SidePair> sides;
        const core::ExcusedPatches* patches;
    };

    /// Two meshes that may cross.
    struct Meeting;

    core::ForBoth<Affine> shapePoses(ComponentId by, const Affine& offset, const Obstacle& obstacle) const;
    void addSeat(ComponentId by, const Obstacle& obstacle);
    core::Walk walkMeetings(const Affine& offset, core::FunctionRef<core::Walk(const Meeting&)> visit) const;
    core::Walk walkMeetings(ComponentId by, const Affine& offset, const Obstacle& obstacle,
                            core::FunctionRef<core::Walk(const Meeting&)> visit) const;

    const Problem& _problem;
    const MotionValidator& _validator;
    std::vector<Obstacle> _obstacles;
    std::map<MovingPair, Seat> _seats;
};

} // namespace osgcollide::planning
