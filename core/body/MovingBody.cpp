#include "core/body/MovingBody.h"

#include "core/geometry/Rounding.h"

namespace osgcollide::core {

bool MovingBody::movesWithin(std::uint32_t piece) const {
    if (_startLocals.empty()) return false;
    const Affine& local = _body.pieces()[piece].local;
    return _startLocals[piece] != local && Motion::joinable(_startLocals[piece], local);
}

Motion MovingBody::motionOf(std::uint32_t piece) const {
    const Affine& local = _body.pieces()[piece].local;
    return movesWithin(piece) ? Motion::between(_from * _startLocals[piece], _to * local) : _motion.carrying(local);
}

Box MovingBody::sweptBounds() const {
    Box bounds = _motion.sweptBounds(_body.bounds());
    for (std::uint32_t piece = 0; piece < _startLocals.size(); ++piece) {
        if (movesWithin(piece)) bounds.extend(motionOf(piece).sweptBounds(_body.pieces()[piece].mesh->bounds()));
    }
    return bounds;
}

/// Take a point of the piece that is at s in the body's coordinates at the start, and at e at the end. Compare its
/// path with that of a point which goes straight from s to e while the body carries it. If both motions followed their
/// chords, the two would differ by t (1 - t) (to - from) (e - s), and each motion adds its chord deviation to that.
Box MovingBody::pathOf(std::uint32_t piece) const {
    const Affine& start = _startLocals[piece];
    const Affine& end = _body.pieces()[piece].local;
    const Box bounds = _body.pieces()[piece].mesh->bounds();
    const Box straight = start(bounds).merged(_body.boundsOf(piece));
    const Affine bodyChange{_to.linear - _from.linear, Vec3::Zero()};
    const double inWorld =
        0.25 * farthestMove(bodyChange * start, bodyChange * end, bounds) + motionOf(piece).chordDeviationOf(bounds) +
        _motion.chordDeviationOf(straight) +
        kComposedPoseRounding * largestMagnitude(farthestCorner(_from(straight).merged(_to(straight))));
    // The body's shape changes linearly, so it shrinks lengths most at the start or at the end.
    return grown(straight, inWorld * std::max(_from.linear.inverse().norm(), _to.linear.inverse().norm()));
}

void MovingBody::findMovers(Movers& movers) const {
    movers.pieces.clear();
    movers.paths.clear();
    if (!_startLocals.empty()) {
        _body.tree().forEachLeaf([&](std::uint32_t piece) {
            if (!movesWithin(piece)) return;
            movers.pieces.push_back(piece);
            movers.paths.push_back(pathOf(piece));
        });
    }
    movers.tree.buildInOrder(movers.paths);
}

const Body& MovingBody::bodyAt(double time, const PartBody& part, Body& storage) const {
    bool copied = false;
    for (std::uint32_t piece = 0; piece < part.body.pieces().size() && !_startLocals.empty(); ++piece) {
        if (!movesWithin(part.inWhole(piece))) continue;
        if (!std::exchange(copied, true)) storage = part.body;
        storage.setLocal(piece, relativePose(motionOf(part.inWhole(piece)).at(time), _motion.at(time)));
    }
    if (!copied) return part.body;
    storage.refit();
    return storage;
}

} // namespace osgcollide::core
