#include "core/queries/SweptCertificate.h"

#include "core/kernels/MarginWalk.h"

namespace osgcollide::core {
namespace {

Affine affineOf(const PoseMatrix& pose) {
    return {pose.leftCols<3>(), pose.col(3)};
}

/// A margin in a body's coordinates and a pose between two bodies, as the meshes of two of their pieces see them.
class CorridorOfPieces {
public:
    CorridorOfPieces(const Piece& host, const Piece& guest)
        : _fromHost(host.mesh->vertexPose(host.local)),
          _fromGuest(guest.mesh->vertexPose(guest.local)), _meshes{host.mesh.get(), guest.mesh.get()} {}

    MeshCorridor operator()(const Corridor& corridor, const Vec3& radii) const {
        const auto between = [&](const PoseMatrix& pose) {
            return relativePose(affineOf(pose) * _fromGuest, _fromHost);
        };
        const bool hasRadii = radii.x() > 0;
        return {_meshes,
                {between(corridor.start), between(corridor.start + corridor.way)},
                _fromHost.isShift() ? corridor.margin : Vec3(_fromHost.linear.inverse().cwiseAbs() * corridor.margin),
                hasRadii ? Mat3(radii.cwiseInverse().asDiagonal() * _fromHost.linear) : _fromHost.linear,
                hasRadii ? 1.0 : 0.0};
    }

private:
    Affine _fromHost;
    Affine _fromGuest;
    std::array<const TriangleMesh*, 2> _meshes;
};

} // namespace

void BodyStamp::take(const Body& body) {
    if (matches(body)) return;
    _pieces.clear();
    _extent = 0;
    _condition = 1;
    for (const Piece& piece : body.pieces()) {
        const TriangleMesh& mesh = *piece.mesh;
        _pieces.push_back({&mesh, piece.mesh, mesh.editCount(), piece.local});
        const Vec3 terms = farthestCorner(mesh.tree().bounds.cast<double>()) + mesh.origin().cwiseAbs();
        _extent = std::max(_extent, (piece.local.linear.cwiseAbs() * terms + piece.local.translation.cwiseAbs()).sum());
        _condition = std::max(_condition, conditionNumber(piece.local));
    }
}

bool BodyStamp::matches(const Body& body) const {
    return std::ranges::equal(_pieces, body.pieces(), [](const PieceStamp& stamp, const Piece& piece) {
        return stamp.mesh == piece.mesh.get() && !stamp.life.expired() && stamp.editCount == piece.mesh->editCount() &&
               stamp.local == piece.local;
    });
}

void SweptCertificate::bind(const BodyPair& pair) {
    _stamps[0].take(pair.a());
    _stamps[1].take(pair.b());
    _proved = false;
    _hostIsA = (pair.aToNear().linear * pair.a().bounds().sizes().asDiagonal()).squaredNorm() >=
               (pair.bToNear().linear * pair.b().bounds().sizes().asDiagonal()).squaredNorm();
    Box bounds;
    for (const Piece& piece : (_hostIsA ? pair.b() : pair.a()).pieces())
        bounds.extend(piece.local(piece.mesh->bounds()));
    _guestCentre = bounds.center();
    _guestHalf = bounds.sizes() / 2;
}

PoseMatrix SweptCertificate::poseOf(const BodyPair& pair) const {
    const Affine pose = _hostIsA ? pair.bToA() : pair.aToB();
    PoseMatrix matrix;
    matrix.leftCols<3>() = pose.linear;
    matrix.col(3) = pose.translation;
    return matrix;
}

PoseMatrix SweptCertificate::onBounds(const PoseMatrix& change) const {
    PoseMatrix effect;
    effect.leftCols<3>() = change.leftCols<3>() * _guestHalf.asDiagonal();
    effect.col(3) = change.leftCols<3>() * _guestCentre + change.col(3);
    return effect;
}

double SweptCertificate::shareOf(const PoseMatrix& change, const PoseMatrix& way) const {
    const PoseMatrix along = onBounds(way);
    return onBounds(change).cwiseProduct(along).sum() / (along.squaredNorm() + kDoubleUnderflow);
}

Vec3 SweptCertificate::deviationOf(const PoseMatrix& pose) const {
    const PoseMatrix change = pose - _corridor.start;
    return reachOf(change - std::clamp(shareOf(change, _corridor.way), 0.0, 1.0) * _corridor.way);
}

/// The exact tests compose the same poses in another order, and may invert either body's. An inverse by cofactors errs
/// by a few u times the square of the condition number, and that number enters once more when the error is carried into
/// the host's coordinates. All else, here and in `prove`, is a short chain of sums and products of `_magnitude`'s
/// terms.
double SweptCertificate::roundingOf(const BodyPair& pair) const {
    const double condition = pair.condition() * _stamps[0].condition() * _stamps[1].condition();
    return kComposedPoseRounding * condition * condition * condition * _magnitude;
}

Vec3 SweptCertificate::weightsOf(const BodyPair& pair) const {
    return lengthWeights((_hostIsA ? pair.aToNear() : pair.bToNear()).linear);
}

/// A blend of the next corridor is no farther from the blends of this one than the farther of its two ends is.
bool SweptCertificate::narrowTo(Corridor next) {
    const Vec3 room = _corridor.margin - deviationOf(next.start).cwiseMax(deviationOf(next.start + next.way));
    if (!(room.array() >= 0).all()) return false;
    next.margin = next.margin.cwiseMin(room);
    _corridor = next;
    return true;
}

bool SweptCertificate::prove(const BodyPair& pair, double distance, const Corridor& corridor,
                             FunctionRef<std::optional<Corridor>()> shorter, TestCounts& counts, std::uint64_t budget) {
    constexpr double kRadiusHeadroom = 1 + 1e-5; // for later poses, whose scale differs if they were rounded to float
    const Body& host = _hostIsA ? pair.a() : pair.b();
    const Body& guest = _hostIsA ? pair.b() : pair.a();
    const PoseMatrix terms = corridor.start.cwiseAbs() + corridor.way.cwiseAbs();
    _proved = false;
    _corridor = corridor;
    _radii = distance == 0 ? Vec3(Vec3::Zero()) : Vec3(kRadiusHeadroom * distance * weightsOf(pair).cwiseInverse());
    _radii = _radii.cwiseMax(distance == 0 ? 0 : kTinyLength);
    _magnitude = terms.leftCols<3>().maxCoeff() * 3 * _stamps[_hostIsA ? 1 : 0].extent() + terms.col(3).sum() +
                 _stamps[_hostIsA ? 0 : 1].extent() + corridor.margin.sum() + _radii.sum();
    if (!(_magnitude + terms.sum() < kLargestPoseEntry)) return false;
    const Vec3 leastMargin = Vec3::Constant(4 * roundingOf(pair));
    _corridor.margin += leastMargin;

    const auto provePieces = [&](std::uint32_t inHost, std::uint32_t inGuest) {
        const CorridorOfPieces ofPieces(host.pieces()[inHost], guest.pieces()[inGuest]);
        MeshCorridor meshes = ofPieces(_corridor, _radii);
        const auto shorten = [&] {
            std::optional<Corridor> next = shorter();
            if (!next || !narrowTo({next->start, next->way, next->margin + leastMargin})) return false;
            meshes = ofPieces(_corridor, _radii);
            return true;
        };
        return wide::proveClear(meshes, shorten, counts, budget) ? Walk::Continue : Walk::Stop;
    };
    if (pair.isOfSinglePieces()) return _proved = provePieces(0, 0) == Walk::Continue;

    const BoxMap atStart(affineOf(corridor.start), guest.bounds());
    const BoxMap atEnd(affineOf(corridor.start + corridor.way), guest.bounds());
    const CentredBox::Lanes reach = CentredBox::lanesOf(_corridor.margin + _radii);
    const auto bound = [&](const CentredBox& ofHost, const CentredBox& ofGuest) {
        constexpr std::uint64_t kBoxTestsInDouble = 8; // take as long as this does
        counts.boxes += kBoxTestsInDouble;
        const CentredBox start = atStart(ofGuest);
        const CentredBox end = atEnd(ofGuest);
        const CentredBox swept{(start.centre + end.centre) / 2,
                               (end.centre - start.centre).abs() / 2 + start.half.max(end.half) + reach};
        return gapsBetween(ofHost, swept).maxCoeff() > 0 ? kInfinity : 0;
    };
    return _proved = host.tree().walkPairs(guest.tree(), bound, 0, provePieces) == Walk::Continue;
}

bool SweptCertificate::covers(const BodyPair& pair, const PoseMatrix& pose, double distance) const {
    return _proved && (deviationOf(pose).array() + roundingOf(pair) <= _corridor.margin.array()).all() &&
           (distance == 0 || (distance <= (_radii.array() * weightsOf(pair).array())).all());
}

} // namespace osgcollide::core
