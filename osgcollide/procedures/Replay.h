#pragma once

#include "osgcollide/Error.h"
#include "osgcollide/Procedure.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/product/Stroke.h"

namespace osgcollide::procedures {

using core::Affine;
using core::Box;
using core::Vec3;

/// The parts that are present, each with its offset.
using Presence = std::map<ComponentId, Affine>;

/// Goes through a procedure's steps, and keeps track of where the parts are. It moves nothing.
class Replay {
public:
    /// It starts with the parts where the product has them. Throws if the procedure has no product. That may gain steps
    /// while this lives.
    explicit Replay(const Procedure& procedure);

    const Procedure& procedure() const { return *_procedure; }
    const Access::ProductState& product() const { return Access::state(*_procedure->product); }
    const Presence& present() const { return _present; }
    /// Whether the part has been opened and not closed.
    bool isOpen(ComponentId part) const { return _opened.contains(part); }

    /// Makes those parts present that a step finds, which works on this earlier step's group or else on the product.
    void turnTo(const std::optional<std::size_t>& from);
    /// Turns to the step, and gives its moves in the direction in which it goes. Parts that it refits are present from
    /// now. Throws if its parts are not where it needs them.
    std::vector<Stroke> begin(const ProcedureStep& step);
    void end(const ProcedureStep& step, std::span<const Stroke> strokes);
    void pass(const ProcedureStep& step) { end(step, begin(step)); }

    /// As assembled.
    Box boundsOf(std::span<const ComponentId> parts) const;

private:
    using Bench = std::optional<std::size_t>;

    void requirePlaceOf(ComponentId part, ProcedureStep::Action action) const;

    const Procedure* _procedure;
    Bench _from;
    Presence _present;
    std::map<Bench, Presence> _setAside;
    std::set<ComponentId> _opened;
    std::map<ComponentId, std::vector<Bench>> _takenFrom; ///< The latest is last.
};

/// Its label, or else its path.
std::string nameOf(const Breakdown& parts, ComponentId component);

/// A fastener that is in its seat, and holds one of the moving parts without moving with them.
std::optional<ComponentId> fastenerOn(const Replay& replay, std::span<const ComponentId> moving);

/// For each earlier step, whether that one must be done before this.
std::vector<bool> prerequisitesOf(const Procedure& procedure, std::size_t step);

} // namespace osgcollide::procedures
