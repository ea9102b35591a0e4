#include "osgcollide/procedures/Shop.h"

#include "osgcollide/files/PartFinder.h"
#include "osgcollide/planning/Planner.h"

namespace osgcollide::procedures {

Shop::Shop(const Procedure& procedure) : _start(procedure), _state(Access::state(*procedure.product)) {
    arrange(_start.present());
}

Shop::~Shop() {
    arrange(_start.present());
}

void Shop::arrange(const Presence& present) {
    _absent.clear();
    for (const ComponentId part : product().partsOf(0, true)) {
        const auto here = present.find(part);
        if (here == present.end()) _absent.push_back(part);
        if (here != present.end() || _start.present().contains(part))
            place({&part, 1}, here != present.end() ? here->second : _start.present().at(part));
    }
}

/// A part carries those that it holds, so these are then put where they were.
void Shop::place(std::span<const ComponentId> parts, const Affine& offset) {
    for (const ComponentId part : parts) {
        if (_state[part].offset == offset) continue;
        Presence wanted;
        for (const ComponentId member : _state.partsOf(part, true)) wanted[member] = _state[member].offset;
        wanted[part] = offset;
        for (const auto& [one, at] : wanted) {
            const Affine carried = one == 0 ? Affine() : _state[_state.breakdown()[one].assembly].offset;
            _state.move(one, at == carried ? std::nullopt : std::optional(at));
        }
    }
}

MotionValidator Shop::validatorFor(std::vector<ComponentId> parts) const {
    return {product(), std::move(parts), {procedure().tolerance}, _absent};
}

PlanResult Shop::plan(ComponentId component, bool alone, core::FunctionRef<void(double seconds)> onProgress) const {
    const Breakdown& parts = product().breakdown();
    PlanOptions options{component == 0 ? "" : findableName(parts, component), alone};
    for (const ComponentId part : _absent) options.without.push_back(findableName(parts, part));
    options.tolerance = procedure().tolerance;
    options.clearance = procedure().clearance;
    return planning::plan(product(), options, onProgress);
}

ComponentId jointHolderOf(const Breakdown& parts, ComponentId part) {
    const Mobility::Kind kind = parts[part].attributes.motion.value_or(Mobility()).kind;
    while ((kind == Mobility::Kind::Slide || kind == Mobility::Kind::Hinge) && !parts[part].given.motion)
        part = parts[part].assembly;
    return part;
}

std::vector<Move> jointMovesOf(const Mobility& mobility, double length) {
    const bool isHinge = mobility.kind == Mobility::Kind::Hinge;
    std::vector<Move> moves;
    if (!isHinge && mobility.kind != Mobility::Kind::Slide) return moves;
    std::array ends{mobility.max, mobility.min};
    if (-ends[1] > ends[0]) std::swap(ends[0], ends[1]);
    for (double end : ends) {
        if (std::isinf(end)) end = std::copysign(isHinge ? 90 : length, end);
        if (end != 0)
            moves.push_back(isHinge ? Move{{}, end, mobility.axis, mobility.pivot} : Move{mobility.axis * end});
    }
    return moves;
}

} // namespace osgcollide::procedures
