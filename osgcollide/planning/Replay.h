#pragma once

#include "osgcollide/Plan.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/product/Stroke.h"

namespace osgcollide::planning {

/// Goes through a procedure's steps, and keeps track of where the parts are.
class Replay {
public:
    /// Throws if the procedure has no product. It may gain steps while this lives.
    explicit Replay(const Procedure& procedure);

    const Access::ProductState& product() const { return _product; }
    /// The parts that are present, each with its offset.
    const std::map<ComponentId, core::Affine>& present() const { return _present; }

    /// Makes those parts present that a step finds, which takes apart this earlier step's group or else the product.
    void turnTo(const std::optional<std::size_t>& from);
    /// Turns to the step, and gives its moves. Throws if one of its parts is not present.
    std::vector<Stroke> begin(const ProcedureStep& step);
    void end(const ProcedureStep& step, std::span<const Stroke> strokes);

    /// As assembled.
    core::Box boundsOf(std::span<const ComponentId> parts) const;

private:
    const Procedure& _procedure;
    const Access::ProductState& _product;
    std::optional<std::size_t> _from;
    std::map<ComponentId, core::Affine> _present;
    std::map<std::optional<std::size_t>, std::map<ComponentId, core::Affine>> _setAside;
};

} // namespace osgcollide::planning
