#include "core/body/MovingBody.h"

namespace osgcollide::core {

MovingBody::MovingBody(const Body& body, const Affine& from, const Affine& to, std::span<const Affine> startLocals)
    : _body(body), _from(from), _to(to), _motion(Motion::between(from, to)), _startLocals(startLocals) {
    for (std::uint32_t index = 0; index < startLocals.size(); ++index) {
        if (!movesWithin(index)) continue;
        // The two motions end together, so their chords are farthest apart at the start.
        const Piece& piece = body.pieces()[index];
        const Box bounds = piece.mesh->bounds();
        const Affine change{startLocals[index].linear - piece.local.linear,
                            startLocals[index].translation - piece.local.translation};
        const double atStart = farthestCorner((from.withoutTranslation() * change)(bounds)).norm();
        _pieceDeviation = std::max(_pieceDeviation, atStart + motionOf(index).chordDeviationOf(bounds) +
                                                        _motion.carrying(piece.local).chordDeviationOf(bounds));
    }
}

bool MovingBody::movesWithin(std::uint32_t piece) const {
    const Affine& local = _body.pieces()[piece].local;
    return !_startLocals.empty() && _startLocals[piece] != local && Motion::joinable(_startLocals[piece], local);
}

Motion MovingBody::motionOf(std::uint32_t piece) const {
    const Affine& local = _body.pieces()[piece].local;
    return movesWithin(piece) ? Motion::between(_from * _startLocals[piece], _to * local) : _motion.carrying(local);
}

const Body& MovingBody::bodyAt(double time, Body& storage) const {
    if (_pieceDeviation == 0) return _body;
    storage = _body;
    for (std::uint32_t piece = 0; piece < _startLocals.size(); ++piece) {
        if (movesWithin(piece)) storage.setLocal(piece, relativePose(motionOf(piece).at(time), _motion.at(time)));
    }
    storage.refit();
    return storage;
}

} // namespace osgcollide::core
