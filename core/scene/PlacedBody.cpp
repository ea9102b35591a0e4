#include "core/scene/PlacedBody.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace osgcollide::core {
namespace {

std::span<const Affine> chainOf(const PlacedBody& placed) {
    return placed.chain.size() == 1 ? std::span(&placed.pose, 1) : placed.chain;
}

} // namespace

Affine productOfChain(std::span<const Affine> chain) {
    return chain.empty() ? Affine()
                         : std::accumulate(chain.begin() + 1, chain.end(), chain.front(), std::multiplies<>());
}

MovingBody PlacedBody::moving() const {
    if (!changed || hasJumped()) return standing();
    return {*body, settledPose, pose, settledLocals};
}

BodyPair bodiesOf(const PlacedBody& a, const PlacedBody& b) {
    const std::span<const Affine> ofA = chainOf(a);
    const std::span<const Affine> ofB = chainOf(b);
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(ofA, ofB).in1 - ofA.begin());
    if (shared == 0 || a.pose == b.pose) return {*a.body, a.pose, *b.body, b.pose};
    const Affine ancestor = productOfChain(ofA.first(shared));
    return {*a.body, productOfChain(ofA.subspan(shared)), *b.body, productOfChain(ofB.subspan(shared)), &ancestor};
}

} // namespace osgcollide::core
