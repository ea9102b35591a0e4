#include "core/body/BodyPair.h"

namespace osgcollide::core {

double conditionNumber(const Affine& map) {
    // In three dimensions, the product of the Frobenius norms is at least k + 1 / k + 1, for the condition number k.
    return map.isShift() ? 1 : std::sqrt(map.linear.squaredNorm() * map.linear.inverse().squaredNorm()) - 1;
}

BodyPair::BodyPair(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB, const Affine* frameToWorld)
    : _a(&a), _b(&b) {
    // What the poses share is applied last, so that it cannot round the pieces' relative poses.
    Affine shared = poseA;
    if (poseA != poseB) {
        shared = Affine::shift(lexicallyBefore(poseA.translation, poseB.translation) ? poseA.translation
                                                                                     : poseB.translation);
        _poseA = poseA.shifted(-shared.translation);
        _poseB = poseB.shifted(-shared.translation);
    }
    if (frameToWorld) shared = *frameToWorld * shared;
    _turned = !shared.isShift();
    _frame = shared.withoutTranslation();
    _origin = shared.translation;
}

MeshPair BodyPair::meshes(const PiecePair& pieces) const {
    const Piece& a = _a->pieces()[pieces.a];
    const Piece& b = _b->pieces()[pieces.b];
    return {*a.mesh, _a->isPlain() ? _poseA : _poseA * a.local, *b.mesh, _b->isPlain() ? _poseB : _poseB * b.local,
            _turned ? &_frame : nullptr};
}

double BodyPair::condition() const {
    return conditionNumber(_poseA) * conditionNumber(_poseB) * conditionNumber(_frame);
}

BodyPair BodyPair::withBMovedBy(const Vec3& worldOffset) const {
    BodyPair moved = *this;
    moved._poseB.translation += _frame.linear.inverse() * worldOffset;
    return moved;
}

BodyPair BodyPair::withBMappedBy(const Affine& map) const {
    BodyPair mapped = *this;
    mapped._poseB = _poseB * map;
    return mapped;
}

BodyPair BodyPair::withBodies(const Body& a, const Body& b) const {
    BodyPair other = *this;
    other._a = &a;
    other._b = &b;
    return other;
}

BodyPair BodyPair::swapped() const {
    BodyPair other = withBodies(*_b, *_a);
    std::swap(other._poseA, other._poseB);
    return other;
}

Walk BodyPair::walkPieces(const double& limit, FunctionRef<Walk(const PiecePair&)> visit) const {
    if (isOfSinglePieces()) return visit({0, 0});
    if (_a->pieces().empty() || _b->pieces().empty()) return Walk::Continue;

    const BoxMap intoA(bToA(), _b->bounds());
    const BoxMap intoB(aToB(), _a->bounds());
    const auto walk = [&](const auto& bound) {
        return _a->tree().walkPairs(_b->tree(), bound, limit, [&](std::uint32_t a, std::uint32_t b) {
            return visit({a, b});
        });
    };
    if (limit == 0) {
        return walk([&](const CentredBox& boxA, const CentredBox& boxB) {
            return gapsBetween(boxA, intoA(boxB)).max(gapsBetween(intoB(boxA), boxB)).maxCoeff() > 0 ? kInfinity : 0;
        });
    }

    const CentredBox::Lanes weightsA = CentredBox::lanesOf(lengthWeights(aToNear().linear));
    const CentredBox::Lanes weightsB = CentredBox::lanesOf(lengthWeights(bToNear().linear));
    return walk([&](const CentredBox& boxA, const CentredBox& boxB) {
        return std::sqrt(std::max((gapsBetween(boxA, intoA(boxB)).max(0) * weightsA).square().sum(),
                                  (gapsBetween(intoB(boxA), boxB).max(0) * weightsB).square().sum()));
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
