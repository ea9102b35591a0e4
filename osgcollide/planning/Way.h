#pragma once

#include "osgcollide/planning/BlockingGraph.h"
#include "osgcollide/planning/Search.h"

namespace osgcollide::planning {

/// How some movers may go, if nothing is in their way.
struct Way {
    std::vector<MoverId> movers; ///< In rising order.
    std::vector<Move> moves;
    bool opens = false;
    std::optional<DirectionId> direction = {}; ///< Of a straight pull.
};

/// A way that has been checked in its place in a plan.
struct Step {
    Way way;
    std::vector<Affine> offsets;
    std::optional<std::size_t> from = {}; ///< As in ProcedureStep.
};

/// A product, or a group that has been taken out of it, before anything is taken from it.
struct Bench {
    const Problem& problem;
    BlockingGraph& graph;
    Heartbeat heartbeat;
    Stage start;
    /// Holds all the movers, also when they are opened. Every way ends outside it, so that it is a way in any order.
    Box bounds;

    /// The bench for a group that has been taken out.
    Bench of(std::span<const MoverId> group) const;

    /// None for a mover that has a goal.
    std::span<const DirectionId> directionsOf(MoverId mover) const;
    Way pullOf(std::vector<MoverId> movers, DirectionId direction) const;
    /// The ways that need no search: straight to the mover's goal, or to each end of its slide or hinge.
    std::vector<Way> declaredWaysOf(MoverId mover) const;
};

/// With all these movers in their seats.
Stage stageOf(const Problem& problem, std::span<const MoverId> movers);
Box boundsOf(const Problem& problem, const Stage& stage);
/// Null if the mover is gone.
const Placed* find(const Stage& stage, MoverId mover);
/// Takes the step's movers away, or leaves them opened.
void carryOut(const Step& step, Stage& stage);

} // namespace osgcollide::planning
