#pragma once

#include "osgcollide/Plan.h"
#include "osgcollide/product/MotionValidator.h"

namespace osgcollide::planning {

using core::Affine;
using core::Box;
using core::Vec3;

using MoverId = std::uint32_t;

/// What the planner moves as one, or leaves where it is: a part, the assembly that is asked for, or an assembly that is
/// declared as a slide or a hinge.
struct Mover {
    ComponentId component;
    std::vector<ComponentId> parts;
    Mobility mobility;
    Box bounds;

    bool is(Mobility::Kind kind) const { return mobility.kind == kind; }
    double size() const { return bounds.sizes().norm(); }
};

/// A mover that is present.
struct Placed {
    MoverId id;
    Box bounds;
    std::optional<Affine> opened = {}; ///< Its offset, if it has been moved out of the way.
};

/// All that is present at some step, by rising id.
using Stage = std::vector<Placed>;

/// A product and what is asked of it. It is safe from several threads.
class Problem {
public:
    /// Throws for options that cannot be planned for.
    Problem(const Access::ProductState& product, const PlanOptions& options);

    const Access::ProductState& product() const { return _product; }
    const PlanOptions& options() const { return _options; }
    const std::vector<ComponentId>& without() const { return _without; }
    const std::vector<Mover>& movers() const { return _movers; }
    const Mover& operator[](MoverId mover) const { return _movers[mover]; }
    MoverId largestOf(std::span<const MoverId> movers) const {
        return std::ranges::max(movers, {}, [&](MoverId mover) { return _movers[mover].size(); });
    }
    /// Nothing if the whole product is to come apart.
    const std::optional<MoverId>& target() const { return _target; }
    /// Nothing if the mover is to go out.
    std::optional<Affine> goalOf(MoverId mover) const { return mover == _target ? _goal : std::nullopt; }

    /// The offsets at which a part rests: its seat, and its goal if it has one.
    std::vector<Affine> restsOf(ComponentId part) const;
    /// The distance that the two must keep, or nothing if the contact rule judges them.
    std::optional<double> gapOf(const MovingPair& pair) const;

private:
    void addMovers(ComponentId component, const std::vector<bool>& absent, std::optional<ComponentId> target);
    std::optional<double> measureGap(const MovingPair& pair) const;

    const Access::ProductState& _product;
    const PlanOptions& _options;
    std::vector<ComponentId> _without;
    std::vector<Mover> _movers;
    std::optional<MoverId> _target;
    std::optional<Affine> _goal;
    mutable std::mutex _mutex;
    mutable std::map<MovingPair, std::optional<double>> _gaps;
};

} // namespace osgcollide::planning
