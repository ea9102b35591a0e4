#pragma once

#include "core/geometry/Motion.h"
#include "osgcollide/Motion.h"

#include <span>

namespace osgcollide {

/// One continuous rigid move of some parts, as their offset while time runs from 0 to 1.
struct Stroke {
    core::Motion offset;
    core::Affine end; ///< As it was asked for, without the motion's rounding.

    /// The assembled point `pivot` goes in a straight line, and the parts turn the short way about it.
    static Stroke between(const core::Affine& from, const core::Affine& to, const core::Vec3& pivot);
    /// `middle` is the assembled point that a turn is about by default. Throws for a move that means nothing.
    static Stroke of(const core::Affine& from, const Move& move, const core::Vec3& middle);

    /// One for each move, of which each starts where the last has ended.
    static std::vector<Stroke> chain(core::Affine from, std::span<const Move> moves, const core::Vec3& middle);
    static Stroke shift(const core::Affine& from, const core::Vec3& by);

    core::Affine at(double time) const { return time == 1 ? end : offset.at(time); }
    /// No point of the assembled box goes farther.
    double reachOf(const core::Box& box) const;
    /// The length of the path of an assembled point, up to that time.
    double travelOf(const core::Vec3& point, double until) const;
    /// Holds the assembled box at every time.
    core::Box sweptBounds(const core::Box& box) const;
};

} // namespace osgcollide
