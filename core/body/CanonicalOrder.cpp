#include "core/body/CanonicalOrder.h"

#include <compare>

namespace osgcollide::core {
namespace {

template <class Value>
std::weak_ordering lexicalOrder(const Value& a, const Value& b) {
    if (a == b) return std::weak_ordering::equivalent;
    return lexicallyBefore(a, b) ? std::weak_ordering::less : std::weak_ordering::greater;
}

std::weak_ordering meshOrder(const TriangleMesh& a, const TriangleMesh& b) {
    if (&a == &b) return std::weak_ordering::equivalent;
    if (a.idLimit() != b.idLimit()) return a.idLimit() <=> b.idLimit();
    std::weak_ordering order = lexicalOrder(a.origin(), b.origin());
    for (std::uint32_t id = 0; id < a.idLimit() && std::is_eq(order); ++id) {
        const LeafOrderIndex inA = a.indexOf(TriangleId{id});
        const LeafOrderIndex inB = b.indexOf(TriangleId{id});
        order = (inA == kNoLeafOrderIndex) <=> (inB == kNoLeafOrderIndex);
        for (int corner = 0; corner < 3 && inA != kNoLeafOrderIndex && std::is_eq(order); ++corner)
            order = lexicalOrder(a.triangleAt(inA)[corner], b.triangleAt(inB)[corner]);
    }
    return order;
}

/// It may read every triangle, so it is asked last.
std::weak_ordering contentOrder(const Body& a, const Body& b) {
    std::weak_ordering order = a.pieces().size() <=> b.pieces().size();
    for (std::size_t index = 0; index < a.pieces().size() && std::is_eq(order); ++index) {
        const Piece& ofA = a.pieces()[index];
        const Piece& ofB = b.pieces()[index];
        order = ofA.part <=> ofB.part;
        if (std::is_eq(order)) order = lexicalOrder(ofA.local, ofB.local);
        if (std::is_eq(order)) order = meshOrder(*ofA.mesh, *ofB.mesh);
    }
    return order;
}

double squaredDiagonal(const Body& body, const Mat3& linear) {
    return body.pieces().empty() ? 0 : (linear * body.bounds().sizes().asDiagonal()).squaredNorm();
}

std::weak_ordering motionOrder(const Motion& a, const Motion& b) {
    const std::weak_ordering order = lexicalOrder(a.at(0), b.at(0));
    return std::is_eq(order) ? lexicalOrder(a.at(1), b.at(1)) : order;
}

} // namespace

bool isInCanonicalOrder(const BodyPair& pair) {
    const Affine poseA = pair.aToNear();
    const Affine poseB = pair.bToNear();
    const double excess = squaredDiagonal(pair.a(), poseA.linear) - squaredDiagonal(pair.b(), poseB.linear);
    if (excess != 0) return excess > 0;
    return poseA != poseB ? lexicallyBefore(poseA, poseB) : std::is_lteq(contentOrder(pair.a(), pair.b()));
}

bool isInCanonicalOrder(const MovingBody& a, const MovingBody& b) {
    const double excess =
        squaredDiagonal(a.body(), a.motion().shape.linear) - squaredDiagonal(b.body(), b.motion().shape.linear);
    if (excess != 0) return excess > 0;
    std::weak_ordering order = motionOrder(a.motion(), b.motion());
    if (std::is_eq(order)) order = contentOrder(a.body(), b.body());
    for (std::uint32_t piece = 0; piece < a.body().pieces().size() && std::is_eq(order); ++piece)
        order = motionOrder(a.motionOf(piece), b.motionOf(piece));
    return std::is_lteq(order);
}

} // namespace osgcollide::core
