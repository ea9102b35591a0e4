#pragma once

#include "osgcollide/planning/ContactField.h"
#include "osgcollide/planning/PoseSpace.h"

namespace osgcollide::planning {

/// Where, and in what steps, a mover slides.
struct SlideSetting {
    const Task& task;
    const PoseSpace& space;
    const ContactField& field;
    Box room; ///< For the mover's middle.
    double step;
};

/// Moves in steps that bend along what is in their way. It remembers the faces that it has met, from step to step.
///
/// Each such pair of faces is a linear constraint on the twist, from its closest points at the present pose. The wanted
/// twist is projected onto these, and the faces that cross at the new pose are added, until none do.
class Slider {
public:
    Slider(const SlideSetting& setting, Pose start) : _pose(std::move(start)), _setting(setting) {}

    const Pose& pose() const { return _pose; }
    bool isTouching() const { return !_known.empty(); }
    /// How many poses it has tried.
    std::size_t effort() const { return _effort; }

    /// False, and no move, if it cannot get on. The new pose is free, but the way there has not been swept.
    bool slide(Twist wanted);

private:
    /// With how much room the faces have left.
    std::pair<TwistConstraint, double> constraintOf(const FacePair& faces, const Affine& offset,
                                                    const Vec3& middle) const;
    void recall(const Affine& offset);

    Pose _pose;
    const SlideSetting& _setting;
    std::size_t _effort = 0;
    std::vector<FacePair> _known;
    std::vector<FacePair> _crossing;
    std::vector<TwistConstraint> _constraints;
};

} // namespace osgcollide::planning
