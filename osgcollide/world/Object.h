#pragma once

#include "core/body/BodyPair.h"
#include "core/body/MovingBody.h"
#include "nodevisitors/Ancestry.h"
#include "nodevisitors/Subgraph.h"
#include "osgcollide/internal/Access.h"

namespace osgcollide {

/// What ties an object to the scene graph.
struct Follower {
    graph::Ancestry ancestry;
    graph::Subgraph subgraph;
};

struct Object {
    ObjectId id; ///< Its generation outlives it, for the next object in its place.
    bool alive = false;
    bool present = false;
    bool changed = false; ///< Since the last step.
    bool jumped = false;  ///< Since the last step: it did not travel from `settledPose`.
    const core::Body* body = nullptr;
    std::unique_ptr<Follower> follower; ///< Null if placed by hand.
    core::Affine pose;
    core::Affine settledPose;      ///< At the last step.
    core::Box bounds;              ///< In the world; empty while it is absent.
    std::vector<ObjectId> ignored; ///< Sorted.
    Mesh mesh;                     ///< If placed by hand.
    ObjectOptions options;

    bool isWatched() const { return follower && !options.isStatic; }
    /// A mirror that comes or goes is a jump too.
    bool hasJumped() const { return jumped || (changed && !core::Motion::joinable(settledPose, pose)); }
    bool passes(const QueryFilter& filter) const { return (options.group & filter.mask) != 0 && id != filter.exclude; }
    bool isTestedAgainst(const Object& other) const;

    /// Its way since the last step; standing still if it has jumped, or if not `timePassed`.
    core::MovingBody moving(bool timePassed) const;

    Part part(std::uint32_t index) const;
    SurfaceRef surface(const core::Feature& feature) const;
    core::Affine piecePose(std::uint32_t piece) const { return pose * body->pieces()[piece].local; }

    /// For messages.
    std::string label() const;
};

/// Objects in the graph are composed from their nearest common ancestor, so that flush ones stay flush as it turns.
core::BodyPair bodiesOf(const Object& a, const Object& b);

} // namespace osgcollide
