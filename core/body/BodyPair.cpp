#include "core/body/BodyPair.h"

namespace osgcollide::core {
namespace {

double squaredGap(const Box& a, const Box& b, const Vec3& weights) {
    return (a.min() - b.max()).cwiseMax(b.min() - a.max()).cwiseMax(0.0).cwiseProduct(weights).squaredNorm();
}

} // namespace

BodyPair::BodyPair(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB, const Affine& frameToWorld)
    : _a(&a), _b(&b) {
    // What the poses share is applied last, so that it cannot round the pieces' relative poses.
    Affine shared = poseA;
    if (poseA != poseB) {
        shared = Affine::shift(lexicallyBefore(poseA.translation, poseB.translation) ? poseA.translation
                                                                                     : poseB.translation);
        _poseA = poseA.shifted(-shared.translation);
        _poseB = poseB.shifted(-shared.translation);
    }
    shared = frameToWorld * shared;
    _frame = shared.withoutTranslation();
    _origin = shared.translation;
}

MeshPair BodyPair::meshes(const PiecePair& pieces) const {
    const Piece& a = _a->pieces()[pieces.a];
    const Piece& b = _b->pieces()[pieces.b];
    return {*a.mesh, _poseA * a.local, *b.mesh, _poseB * b.local, &_frame};
}

BodyPair BodyPair::withBMovedBy(const Vec3& worldOffset) const {
    BodyPair moved = *this;
    moved._poseB.translation += _frame.linear.inverse() * worldOffset;
    return moved;
}

Walk BodyPair::walkPieces(const double& limit, FunctionRef<Walk(const PiecePair&)> visit) const {
    if (_a->pieces().size() == 1 && _b->pieces().size() == 1) return visit({0, 0});
    const Affine bToA = relativePose(_poseB, _poseA);
    const Affine aToB = relativePose(_poseA, _poseB);
    const Vec3 weightsA = limit > 0 ? lengthWeights(aToNear().linear) : Vec3::Ones();
    const Vec3 weightsB = limit > 0 ? lengthWeights(bToNear().linear) : Vec3::Ones();
    const auto bound = [&](const Box& boxA, const Box& boxB) {
        const double inA = squaredGap(boxA, bToA(boxB), weightsA);
        if (inA > limit * limit) return kInfinity;
        return std::sqrt(std::max(inA, squaredGap(aToB(boxA), boxB, weightsB)));
    };
    return _a->tree().walkPairs(_b->tree(), bound, limit, [&](std::uint32_t a, std::uint32_t b) {
        return visit({a, b});
    });
}

std::vector<PiecePair> BodyPair::piecesInOrder() const {
    std::vector<PiecePair> candidates;
    walkPieces(0, [&](const PiecePair& pieces) {
        candidates.push_back(pieces);
        return Walk::Continue;
    });
    std::sort(candidates.begin(), candidates.end(),
              [&](const PiecePair& p, const PiecePair& q) { return features(p, {}) < features(q, {}); });
    return candidates;
}

} // namespace osgcollide::core
