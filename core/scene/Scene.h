#pragma once

#include "core/broadphase/BroadPhase.h"
#include "core/scene/PlacedBody.h"
#include "core/scene/RayIndex.h"

#include <optional>

namespace osgcollide::core {

/// Placed bodies under one broad phase. It knows nothing of where poses come from: its owner pushes them in.
///
/// Every change reaches the broad phase at once, so a query always sees the present poses. The scene also remembers
/// where each changed body was when it was last settled, which gives the motions of a step. Const functions are safe
/// from several threads while no other is running. The precise queries are in SceneQueries.h.
class Scene {
public:
    /// Adds the body, or says anew all that is known of it.
    void set(BodyId id, const Placement& placement);
    void move(BodyId id, const Affine& pose);
    /// Moves many bodies, no two the same, on all threads. `poseOf` gets a position in `ids`. It gives the 16 numbers
    /// of a 4 by 4 matrix, column by column, which are read at once; or null, to leave the body where it is. A pose
    /// that is the body's already is no change.
    void moveAll(std::span<const BodyId> ids, FunctionRef<const double*(std::size_t)> poseOf);
    /// For a chain that has been read again and gives the same pose. It does not count as a change.
    void setChain(BodyId id, std::span<const Affine> chain) { _bodies[id].chain = chain; }
    /// Makes the body's move up to the next `settle` a jump.
    void teleport(BodyId id);
    void remove(BodyId id);

    const PlacedBody& operator[](BodyId id) const { return _bodies[id]; }
    /// It may be asked of any id.
    bool isPresent(BodyId id) const { return id < _bodies.size() && _bodies[id].present; }

    /// It grows whenever a body is added, removed, moved or reshaped.
    std::uint64_t revision() const { return _revision; }
    /// Every body's id is less than this.
    BodyId idLimit() const { return static_cast<BodyId>(_bodies.size()); }

    /// The bodies that have changed since the last `settle`. Some may have been removed since.
    std::span<const BodyId> changed() const { return _changed; }
    /// The pairs whose AABBs overlap and of which either has changed since the last call, each once, the lower id
    /// first. With a `sweepMargin`, a body that has travelled counts with all that it has swept, and that margin.
    void findChangedPairs(std::optional<double> sweepMargin, std::vector<IdPair>& pairs);
    /// Makes the present state the start of the next step.
    void settle();

    /// All pairs whose AABBs are within `margin` on every axis, and a few that miss by a float's rounding. They are
    /// sorted, and have the lower id first.
    std::vector<IdPair> pairsWithin(double margin) const;

    /// Calls `visit` with the id of each present body whose AABB overlaps the box, in no fixed order.
    template <class Visit>
    void forEachInBox(const Box& box, const Visit& visit) const {
        octree().forEachOverlapping(box, [&](const LooseOctree::Entry& entry) {
            if (overlap(box, _bodies[entry.id].bounds)) visit(entry.id);
        });
    }

    /// Calls `visit` with the id of each present body that is `wanted`, roughly nearest first. `bound` gives the least
    /// cost of anything in a box, or infinity. A box that costs more than `limit` is passed over, and the visitor may
    /// lower `limit`.
    template <class Bound, class Wanted, class Visit>
    Walk walk(const Bound& bound, const double& limit, const Wanted& wanted, const Visit& visit) const {
        return octree().walk(bound, limit, [&](const LooseOctree::Entry& entry) {
            if (!wanted(entry.id)) return Walk::Continue;
            const double least = bound(_bodies[entry.id].bounds);
            return least > limit || least == kInfinity ? Walk::Continue : visit(entry.id);
        });
    }

    /// Null until the `worth` of the calls since the last change adds up to the number of ids. See SceneRays.
    const RayIndex* rayIndexAfter(std::size_t worth) const {
        return _rayIndex.getAfter(revision(), _bodies.size(), worth, [&](RayIndex& index) { index.refresh(_bodies); });
    }

    /// The occupied cells of the broad phase, for drawing.
    std::vector<Box> cells() const { return octree().occupiedCells(); }

private:
    const LooseOctree& octree() const { return _broadPhase.octree(); }
    void beginChange(BodyId id);
    void update(BodyId id);

    /// What the threads of `moveAll` leave to be done for a body.
    struct Outcome {
        bool moved = false;
        bool isFirstChange = false;
        bool isStatic = false;
        BroadPhase::Slide slide = BroadPhase::Slide::Refused;
    };
    Outcome slide(BodyId id, const double* matrix);

    std::vector<PlacedBody> _bodies;
    std::vector<Outcome> _outcomes;
    std::vector<BodyId> _changed;
    std::vector<BroadPhase::Sweep> _sweeps; ///< Kept, so that a steady step allocates nothing.
    Refreshed<RayIndex> _rayIndex;
    BroadPhase _broadPhase;
    std::uint64_t _revision = 0;
};

} // namespace osgcollide::core
