#pragma once

#include "core/body/BodyPair.h"
#include "core/body/MovingBody.h"

#include <span>

namespace osgcollide::core {

/// A body's index in a Scene. The scene's owner chooses it, and keeps it small.
using BodyId = std::uint32_t;

/// What a scene's owner says of a body. The body and the spans stay the owner's, and must last until it says more.
struct Placement {
    const Body* body = nullptr;
    Affine pose = {};
    /// The transforms whose product is the pose, outermost first, if the owner knows them. See bodiesOf. A
    /// single transform is the pose itself, so the owner need not keep it up as the body moves.
    std::span<const Affine> chain = {};
    /// The pieces' local poses when the scene was last settled. It is empty if none has moved since.
    std::span<const Affine> settledLocals = {};
    std::uint32_t group = ~0U; ///< The bits by which a BodyFilter selects it.
    bool isStatic = false;     ///< A hint that it seldom moves.
    bool shown = true;
};

/// A body as a Scene holds it.
struct PlacedBody : Placement {
    bool present = false; ///< It is shown and has triangles.
    bool changed = false; ///< Since the scene was last settled.
    bool jumped = false;  ///< It did not travel from `settledPose`: it was absent, or was teleported.
    Box bounds;           ///< Its AABB in the scene, which is empty while it is absent.
    Affine settledPose;   ///< Its pose when the scene was last settled, if it has changed since.

    /// A mirror that comes or goes is a jump too, since no motion leads from the one pose to the other.
    bool hasJumped() const { return jumped || (changed && !Motion::joinable(settledPose, pose)); }
    /// Its motion since the scene was last settled. It stands still if it has jumped.
    MovingBody moving() const;
    MovingBody standing() const { return {*body, pose, pose}; }
    Affine piecePose(std::uint32_t piece) const { return pose * body->pieces()[piece].local; }
};

/// The transforms are listed outermost first.
Affine productOfChain(std::span<const Affine> chain);

/// Two present bodies, ready for a query.
///
/// The transforms that their chains share are left out of their relative pose, and applied to the results. Rounding
/// in a common ancestor then cannot move one against the other, so flush parts stay exactly flush as it turns.
BodyPair bodiesOf(const PlacedBody& a, const PlacedBody& b);

} // namespace osgcollide::core
