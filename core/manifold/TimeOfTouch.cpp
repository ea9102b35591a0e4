#include "core/manifold/TimeOfTouch.h"

#include "core/body/CanonicalOrder.h"
#include "core/geometry/RelativeMotion.h"
#include "core/kernels/MarginWalk.h"
#include "core/manifold/PieceScreen.h"
#include "core/queries/Impacts.h"

namespace osgcollide::core {

std::optional<double> timeOfTouch(const MovingBody& a, const MovingBody& b, double tolerance, PartsFilter wanted) {
    if (!isInCanonicalOrder(a, b))
        return timeOfTouch(b, a, tolerance, [&](const Parts& parts) { return wanted(swapped(parts)); });
    const RelativeMotion::Chord chord =
        RelativeMotion(a.motion(), a.body().bounds(), b.motion(), b.body().bounds()).chord({0, 1}, tolerance);

    std::optional<double> first;
    double limit = 1;
    const auto sweep = [&](std::uint32_t inA, std::uint32_t inB) {
        const Piece& host = a.body().pieces()[inA];
        const Piece& guest = b.body().pieces()[inB];
        if (!wanted({host.part, guest.part})) return Walk::Continue;

        constexpr std::uint64_t kMostEffort = 100000;
        const Affine intoHost = host.mesh->vertexPose(host.local).inverse();
        const Affine ofGuest = guest.mesh->vertexPose(guest.local);
        const MeshCorridor corridor{
            {host.mesh.get(), guest.mesh.get()},
            {intoHost * chord.secondToFirst[0] * ofGuest, intoHost * chord.secondToFirst[1] * ofGuest},
            intoHost.linear.rowwise().norm() * chord.chordDeviation[0],
            Mat3::Identity(),
            0};
        TestCounts counts;
        if (wide::proveClear(
                corridor, [] { return false; }, counts, kMostEffort))
            return Walk::Continue;
        if (const std::optional<MeshImpact> impact =
                firstImpact(*host.mesh, a.motionOf(inA), *guest.mesh, b.motionOf(inB), tolerance, limit))
            first = limit = impact->time;
        return limit == 0 ? Walk::Stop : Walk::Continue;
    };
    const PieceScreen screen(a.body(), b.body(), chord.secondToFirst, Vec3::Constant(chord.chordDeviation[0]));
    if (screen.isUsable()) {
        screen.forEachReaching(sweep);
    } else {
        walkSweptPieces(a, b, tolerance, limit, [&](const PiecePair& pieces) { sweep(pieces.a, pieces.b); });
    }
    return first;
}

} // namespace osgcollide::core
