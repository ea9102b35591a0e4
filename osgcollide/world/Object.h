#pragma once

#include "core/impact/Collider.h"
#include "nodevisitors/Ancestry.h"
#include "nodevisitors/Subgraph.h"
#include "osgcollide/WorldTypes.h"

namespace osgcollide {

/// What ties an object to the scene graph: the path above its node, and the body that is made from the nodes below.
struct GraphBinding {
    graph::Ancestry ancestry;
    graph::Subgraph subgraph;
    bool isPolled = false; ///< The subgraph has nodes that cannot be watched, and is read in every step.
    /// Of the looping paths above and below, when it last moved in a world that sweeps.
    std::optional<std::array<double, 2>> laps = {};
};

using PartInfos = std::vector<std::shared_ptr<const graph::PartInfo>>;

/// What a world knows of an object besides its placed body, which the world's core::Scene holds under `id.index`.
struct Object {
    ObjectId id; ///< It is kept after a removal, so that the next object with this index gets a later generation.
    bool alive = false;
    std::unique_ptr<GraphBinding> binding; ///< Null if placed by hand.
    std::vector<ObjectId> ignored;         ///< Sorted.
    Mesh mesh;                             ///< If placed by hand.
    ObjectOptions options;
    core::PartRules rules; ///< What the options mean for each part.
    std::uint32_t rulesRevision = 0;
    PartInfos ruledParts; ///< That `rules` was made for.

    bool isTestedAgainst(const Object& other) const;

    /// After its parts may have changed, or with `anew`, its options.
    void updateRules(bool anew);

    Part part(std::uint32_t index) const;
    SurfaceRef surface(const core::Feature& feature) const;

    /// For messages.
    std::string label() const;
};

} // namespace osgcollide
