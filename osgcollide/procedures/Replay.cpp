#include "osgcollide/procedures/Replay.h"

#include "osgcollide/files/PartFinder.h"

namespace osgcollide::procedures {

using Action = ProcedureStep::Action;

Replay::Replay(const Procedure& procedure) : _procedure(&procedure) {
    if (!procedure.product) throw Error("the procedure has no product");
    for (const ComponentId part : product().partsOf(0, true)) _present[part] = product()[part].offset;
    for (const ComponentId component : procedure.without) {
        for (const ComponentId part : product().partsOf(component, true)) _present.erase(part);
    }
}

void Replay::turnTo(const std::optional<std::size_t>& from) {
    if (from == _from) return;
    if (from >= _procedure->steps.size()) throw Error("a step takes apart the group of a step that there is not");
    _setAside[std::exchange(_from, from)] = std::exchange(_present, {});
    if (_setAside.contains(from)) {
        _present = std::move(_setAside[from]);
    } else {
        for (const ComponentId part : _procedure->steps[from.value()].parts) _present[part] = {};
    }
}

void Replay::requirePlaceOf(ComponentId part, Action action) const {
    const auto refuse = [&](const char* cause) {
        throw Error(std::string("'") + product().breakdown()[part].name + "' " + cause);
    };
    const auto taken = _takenFrom.find(part);
    const std::vector<Bench> benches = taken == _takenFrom.end() ? std::vector<Bench>() : taken->second;
    if (action == Action::Refit) {
        if (_present.contains(part) || benches.empty()) refuse("has not been removed, so it cannot be refitted");
        if (benches.back() != _from) refuse("must first be refitted to the group that it was taken from");
        return;
    }
    if (!_present.contains(part)) refuse("is not there to be moved");
    if (action == Action::Close && !isOpen(part)) refuse("has not been opened, so it cannot be closed");
    if (action != Action::Close && isOpen(part)) refuse("is open, and a step must start from its seat");
}

std::vector<Stroke> Replay::begin(const ProcedureStep& step) {
    turnTo(step.from);
    if (step.parts.empty()) throw Error("a step needs a part");
    for (const ComponentId part : step.parts) requirePlaceOf(part, step.action);
    const Vec3 middle = boundsOf(step.parts).center();
    std::vector<Move> moves = step.moves.empty() ? std::vector<Move>(1) : step.moves;
    if (!step.returns()) return Stroke::chain(_present[step.parts.front()], moves, middle);

    const Affine far = Stroke::chain({}, moves, middle).back().end;
    std::ranges::reverse(moves);
    for (Move& move : moves)
        move = {-move.by, -move.turn, move.axis, move.about ? std::optional(*move.about + move.by) : std::nullopt};
    std::vector<Stroke> strokes = Stroke::chain(far, moves, middle);
    strokes.back().end = {};
    for (const ComponentId part : step.parts) _present[part] = far;
    return strokes;
}

void Replay::end(const ProcedureStep& step, std::span<const Stroke> strokes) {
    for (const ComponentId part : step.parts) {
        _present[part] = strokes.back().end;
        if (step.action == Action::Open) _opened.insert(part);
        if (step.action == Action::Close) _opened.erase(part);
        if (step.action == Action::Refit) _takenFrom[part].pop_back();
        if (step.action != Action::Remove) continue;
        _present.erase(part);
        _takenFrom[part].push_back(_from);
    }
}

Box Replay::boundsOf(std::span<const ComponentId> parts) const {
    Box bounds;
    for (const ComponentId part : parts) bounds.extend(product()[part].home(product().bodyOf(part).body->bounds()));
    return bounds;
}

std::string nameOf(const Breakdown& parts, ComponentId component) {
    return parts[component].given.label.empty() ? findableName(parts, component) : parts[component].given.label;
}

std::optional<ComponentId> fastenerOn(const Replay& replay, std::span<const ComponentId> moving) {
    const auto moves = [&](ComponentId part) { return std::ranges::binary_search(moving, part); };
    for (const Fastening& fastening : replay.procedure().fastenings) {
        if (std::ranges::none_of(fastening.held, moves)) continue;
        for (const ComponentId fastener : fastening.fasteners) {
            if (!moves(fastener) && replay.present().contains(fastener) && !replay.isOpen(fastener)) return fastener;
        }
    }
    return std::nullopt;
}

/// Besides those that it lists, a step needs the earlier ones that move its parts, or a fastener of theirs or what
/// they fasten.
std::vector<bool> prerequisitesOf(const Procedure& procedure, std::size_t step) {
    std::vector<bool> needed(step + 1);
    std::set<ComponentId> bound;
    needed[step] = true;
    for (std::size_t index = step + 1; index-- > 0;) {
        const ProcedureStep& one = procedure.steps.at(index);
        if (!needed[index] && std::ranges::none_of(one.parts, [&](ComponentId part) { return bound.contains(part); }))
            continue;
        needed[index] = true;
        for (const std::size_t earlier : one.after) {
            if (earlier >= index)
                throw Error("step " + std::to_string(index + 1) + " is to follow a step that is not before it");
            needed[earlier] = true;
        }
        bound.insert(one.parts.begin(), one.parts.end());
        const auto moves = [&](ComponentId part) { return std::ranges::binary_search(one.parts, part); };
        for (const Fastening& fastening : procedure.fastenings) {
            if (std::ranges::any_of(fastening.held, moves))
                bound.insert(fastening.fasteners.begin(), fastening.fasteners.end());
            if (std::ranges::any_of(fastening.fasteners, moves))
                bound.insert(fastening.held.begin(), fastening.held.end());
        }
    }
    needed.pop_back();
    return needed;
}

} // namespace osgcollide::procedures
