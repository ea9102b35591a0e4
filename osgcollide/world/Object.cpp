#include "osgcollide/world/Object.h"

#include "osgcollide/mesh/MeshData.h"

#include <numeric>

namespace osgcollide {
namespace {

core::Affine composed(std::span<const core::Affine> chain) {
    return chain.empty() ? core::Affine()
                         : std::accumulate(chain.begin() + 1, chain.end(), chain.front(), std::multiplies<>());
}

} // namespace

bool Object::isTestedAgainst(const Object& other) const {
    return (options.group & other.options.mask) != 0 && (other.options.group & options.mask) != 0 &&
           !(options.isStatic && other.options.isStatic) &&
           !std::binary_search(ignored.begin(), ignored.end(), other.id);
}

core::MovingBody Object::moving(bool timePassed) const {
    if (!timePassed || !changed || hasJumped()) return {*body, pose, pose};
    return {*body, settledPose, pose, follower ? follower->subgraph.settledLocals() : std::span<const core::Affine>()};
}

Part Object::part(std::uint32_t index) const {
    return follower ? Access::part(follower->subgraph.parts()[index]) : Access::data(mesh).part(index);
}

SurfaceRef Object::surface(const core::Feature& feature) const {
    SurfaceRef surface{id, options.attribute, part(feature.part), {}, raw(feature.triangle), feature.piece};
    if (feature.piece == core::kNoIndex) return surface;
    if (follower) {
        surface.drawable = follower->subgraph.surfaceOf(feature.piece).drawable();
    } else if (Access::data(mesh).sources) {
        surface.drawable = Access::data(mesh).rangeOf(raw(feature.triangle)).drawable;
    }
    return surface;
}

std::string Object::label() const {
    return options.name.empty() ? "object " + std::to_string(id.index) : "object '" + options.name + "'";
}

core::BodyPair bodiesOf(const Object& a, const Object& b) {
    if (a.follower && b.follower && a.pose != b.pose) {
        const std::span<const core::Affine> chainA = a.follower->ancestry.chain();
        const std::span<const core::Affine> chainB = b.follower->ancestry.chain();
        const auto shared = static_cast<std::size_t>(
            std::mismatch(chainA.begin(), chainA.end(), chainB.begin(), chainB.end()).first - chainA.begin());
        if (shared > 0) {
            const core::Affine ancestor = composed(chainA.first(shared));
            return {*a.body, composed(chainA.subspan(shared)), *b.body, composed(chainB.subspan(shared)), &ancestor};
        }
    }
    return {*a.body, a.pose, *b.body, b.pose};
}

} // namespace osgcollide
