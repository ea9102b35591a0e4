#include "osgcollide/planning/Replay.h"

namespace osgcollide::planning {
namespace {

const Access::ProductState& stateOf(const Procedure& procedure) {
    if (!procedure.product) throw Error("the procedure has no product");
    return Access::state(*procedure.product);
}

} // namespace

Replay::Replay(const Procedure& procedure) : _procedure(procedure), _product(stateOf(procedure)) {
    for (const ComponentId part : _product.partsOf(0, true)) _present[part] = _product[part].offset;
    for (const ComponentId component : procedure.without) {
        for (const ComponentId part : _product.partsOf(component, true)) _present.erase(part);
    }
}

void Replay::turnTo(const std::optional<std::size_t>& from) {
    if (from == _from) return;
    if (from >= _procedure.steps.size()) throw Error("a step takes apart the group of a step that there is not");
    _setAside[std::exchange(_from, from)] = std::exchange(_present, {});
    if (_setAside.contains(from)) {
        _present = std::move(_setAside[from]);
    } else {
        for (const ComponentId part : _procedure.steps[from.value()].parts) _present[part] = {};
    }
}

std::vector<Stroke> Replay::begin(const ProcedureStep& step) {
    turnTo(step.from);
    if (step.parts.empty() || step.moves.empty()) throw Error("a step needs a part and a move");
    for (const ComponentId part : step.parts) {
        if (!_present.contains(part))
            throw Error(std::string("'") + _product.breakdown()[part].name + "' is not there to be moved");
    }
    return Stroke::chain(_present[step.parts.front()], step.moves, boundsOf(step.parts).center());
}

void Replay::end(const ProcedureStep& step, std::span<const Stroke> strokes) {
    for (const ComponentId part : step.parts) {
        _present[part] = strokes.back().end;
        if (!step.opens) _present.erase(part);
    }
}

core::Box Replay::boundsOf(std::span<const ComponentId> parts) const {
    core::Box bounds;
    for (const ComponentId part : parts) bounds.extend(_product[part].home(_product.bodyOf(part).body->bounds()));
    return bounds;
}

} // namespace osgcollide::planning
