#pragma once

#include "osgcollide/Plan.h"
#include "osgcollide/procedures/Replay.h"
#include "osgcollide/product/MotionValidator.h"

namespace osgcollide::procedures {

/// Puts a product's parts where a procedure has them, and back again when it ends.
class Shop {
public:
    /// The procedure must outlive it.
    explicit Shop(const Procedure& procedure);
    ~Shop();
    Shop(const Shop&) = delete;
    Shop& operator=(const Shop&) = delete;

    const Procedure& procedure() const { return _start.procedure(); }
    const Access::ProductState& product() const { return _start.product(); }
    /// Before the first step.
    const Replay& start() const { return _start; }

    void arrange(const Presence& present);
    void place(std::span<const ComponentId> parts, const Affine& offset);
    /// The parts that are not present, in rising order.
    const std::vector<ComponentId>& absent() const { return _absent; }

    /// For parts that are present, among the others that are.
    MotionValidator validatorFor(std::vector<ComponentId> parts) const;
    /// Asks the planner, among the parts that are present. Component 0 takes everything apart.
    PlanResult plan(ComponentId component, bool alone, core::FunctionRef<void(double seconds)> onProgress) const;

private:
    Replay _start;
    Access::ProductState& _state;
    std::vector<ComponentId> _absent;
};

/// The part, or the assembly above it from which it has its slide or its hinge.
ComponentId jointHolderOf(const Breakdown& parts, ComponentId part);
/// To each end of a slide or a hinge, the longer first. An end that is not limited is `length` or a quarter turn away.
std::vector<Move> jointMovesOf(const Mobility& mobility, double length);

} // namespace osgcollide::procedures
