#pragma once

#include "core/body/Body.h"
#include "core/geometry/Motion.h"

namespace osgcollide::core {

/// A body that moves, as time runs from 0 to 1, into the state that it now has.
class MovingBody {
public:
    /// `startLocals` has each piece's local pose at the start, or is empty if none has changed. A piece that moves
    /// within the body has a motion of its own, about its own origin. The poses must be joinable.
    MovingBody(const Body& body, const Affine& from, const Affine& to, std::span<const Affine> startLocals = {});

    /// With all its pieces fixed to it.
    MovingBody(const Body& body, Motion motion) : _body(body), _motion(std::move(motion)) {}

    const Body& body() const { return _body; }
    const Motion& motion() const { return _motion; }
    Motion motionOf(std::uint32_t piece) const;

    /// How far any piece deviates from where the body's own motion would carry it.
    double pieceDeviation() const { return _pieceDeviation; }
    Box sweptBounds() const { return grown(_motion.sweptBounds(_body.bounds()), _pieceDeviation); }

    /// The body with its pieces as they are at `time`, which may be made in `storage`.
    const Body& bodyAt(double time, Body& storage) const;

private:
    bool movesWithin(std::uint32_t piece) const;

    const Body& _body;
    Affine _from;
    Affine _to;
    Motion _motion;
    std::span<const Affine> _startLocals;
    double _pieceDeviation = 0;
};

} // namespace osgcollide::core
