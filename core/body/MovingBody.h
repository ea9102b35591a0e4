#pragma once

#include "core/body/PartBodies.h"
#include "core/geometry/Motion.h"

namespace osgcollide::core {

/// A body that moves, as time runs from 0 to 1, into the state that it now has.
///
/// Most of its pieces are *fixed*: the body's motion carries them, and the body's tree bounds them at all times. The
/// others *move within* it, and are swept apart from that tree, so that a fast piece enlarges no box but its own.
class MovingBody {
public:
    /// `startLocals` has each piece's local pose at the start, or is empty if none has changed. A piece that moves
    /// within the body has a motion of its own, about its own origin. The poses must be joinable.
    MovingBody(const Body& body, const Affine& from, const Affine& to, std::span<const Affine> startLocals = {})
        : _body(body), _from(from), _to(to), _motion(Motion::between(from, to)), _startLocals(startLocals) {}

    /// With all its pieces fixed to it.
    MovingBody(const Body& body, Motion motion) : _body(body), _motion(std::move(motion)) {}

    const Body& body() const { return _body; }
    const Motion& motion() const { return _motion; }
    Motion motionOf(std::uint32_t piece) const;
    bool movesWithin(std::uint32_t piece) const;
    /// If this is false, all pieces are fixed.
    bool mayMoveWithin() const { return !_startLocals.empty(); }

    /// A box in the world that contains all pieces at all times.
    Box sweptBounds() const;

    /// The pieces that move within the body, each with a box that contains it at all times.
    struct Movers {
        std::vector<std::uint32_t> pieces;
        std::vector<Box> paths; ///< As `pieces`, in the body's coordinates.
        BoxTree tree;           ///< Over the paths.
    };
    /// It fills storage of the caller's, so that a steady frame need allocate nothing.
    void findMovers(Movers& movers) const;

    PartBody part(std::uint32_t index) const { return _parts.find(_body, index); }

    /// The body, or one of its parts, with its pieces as they are at `time`. The result may be made in `storage`.
    const Body& bodyAt(double time, const PartBody& part, Body& storage) const;

private:
    Box pathOf(std::uint32_t piece) const;

    const Body& _body;
    Affine _from;
    Affine _to;
    Motion _motion;
    std::span<const Affine> _startLocals;
    PartBodies _parts;
};

} // namespace osgcollide::core
