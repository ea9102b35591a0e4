#include "core/scene/PlacedBody.h"

#include <functional>
#include <numeric>

namespace osgcollide::core {
namespace {

Affine productOfChain(std::span<const Affine> chain) {
    return chain.empty() ? Affine()
                         : std::accumulate(chain.begin() + 1, chain.end(), chain.front(), std::multiplies<>());
}

} // namespace

MovingBody PlacedBody::moving() const {
    if (!changed || hasJumped()) return standing();
    return {*body, settledPose, pose, settledLocals};
}

BodyPair bodiesOf(const PlacedBody& a, const PlacedBody& b) {
    const auto shared = static_cast<std::size_t>(
        std::mismatch(a.chain.begin(), a.chain.end(), b.chain.begin(), b.chain.end()).first - a.chain.begin());
    if (shared == 0 || a.pose == b.pose) return {*a.body, a.pose, *b.body, b.pose};
    const Affine ancestor = productOfChain(a.chain.first(shared));
    return {*a.body, productOfChain(a.chain.subspan(shared)), *b.body, productOfChain(b.chain.subspan(shared)),
            &ancestor};
}

} // namespace osgcollide::core
