#include "osgcollide/planning/Problem.h"

#include "core/queries/BodyQueries.h"
#include "osgcollide/internal/Checks.h"

namespace osgcollide::planning {

Problem::Problem(const Access::ProductState& product, const PlanOptions& options)
    : _product(product), _options(options) {
    checkedSize(options.tolerance, "the tolerance");
    checkedSize(options.clearance, "the clearance");
    const Breakdown& breakdown = product.breakdown();
    std::vector<bool> absent(breakdown.components().size());
    for (const std::string& name : options.without) {
        for (const ComponentId part : product.partsOf(_without.emplace_back(breakdown.find(name)), true))
            absent[part] = true;
    }
    if (options.part.empty()) {
        if (options.goal || options.alone) throw Error("a goal pose, or moving alone, needs one part to plan for");
        addMovers(0, absent, {});
        if (_movers.empty()) throw Error("all the parts are left out");
        return;
    }

    const ComponentId target = breakdown.find(options.part);
    const std::string name = std::string("'") + options.part + "'";
    addMovers(0, absent, target);
    if (!_target) throw Error(name + " has no parts to move: they are left out or ignored");
    if (breakdown[target].attributes.motion.value_or(Mobility()).kind == Mobility::Kind::Fixed)
        throw Error(name + " is declared as fixed, so it cannot be moved");
    if (_movers[*_target].is(Mobility::Kind::Fixed)) throw Error(name + " is not in its seat; put it back first");
    if (options.goal) _goal = checkedOffset(*options.goal);
}

void Problem::addMovers(ComponentId component, const std::vector<bool>& absent, std::optional<ComponentId> target) {
    const Component& own = _product.breakdown()[component];
    const Mobility::Kind given = own.given.motion.value_or(Mobility()).kind;
    const bool holdsTarget = target && _product.breakdown().isIn(*target, component);
    const bool isJoint = component != 0 && (given == Mobility::Kind::Slide || given == Mobility::Kind::Hinge);
    const bool isWhole = component == target || (isJoint && !holdsTarget);

    Mover mover{component, {}, own.attributes.motion.value_or(Mobility()), {}};
    if (isWhole) mover.parts = _product.partsOf(component, true);
    if (!isWhole && _product[component].object) mover.parts = {component};
    std::erase_if(mover.parts, [&](ComponentId part) { return absent[part]; });
    for (const ComponentId part : mover.parts) {
        mover.bounds.extend(_product.bodyOf(part).bounds);
        if (_product[part].offset != Affine()) mover.mobility.kind = Mobility::Kind::Fixed;
    }
    // A piece of a door does not swing without the rest of it.
    if (!isWhole && !own.given.motion && mover.is(Mobility::Kind::Hinge)) mover.mobility.kind = Mobility::Kind::Fixed;

    if (!mover.parts.empty()) {
        if (component == target) _target = static_cast<MoverId>(_movers.size());
        _movers.push_back(std::move(mover));
    }
    if (isWhole) return;
    for (const ComponentId member : own.members) addMovers(member, absent, target);
}

std::vector<Affine> Problem::restsOf(ComponentId part) const {
    if (_goal && std::ranges::binary_search(_movers[*_target].parts, part)) return {Affine(), *_goal};
    return {Affine()};
}

std::optional<double> Problem::gapOf(const MovingPair& pair) const {
    if (_options.clearance == 0 && _options.tolerance > 0) return std::nullopt;
    {
        const std::scoped_lock lock(_mutex);
        if (const auto known = _gaps.find(pair); known != _gaps.end()) return known->second;
    }
    const std::optional<double> gap = measureGap(pair);
    const std::scoped_lock lock(_mutex);
    return _gaps[pair] = gap;
}

std::optional<double> Problem::measureGap(const MovingPair& pair) const {
    // A part that slides along its neighbour must not be stopped by the rounding of their distance.
    constexpr double kKeptOfGap = 0.999;
    const core::PlacedBody& other = _product.bodyOf(pair.other);
    const double seatGap = _product.survey().restOf(pair.by, pair.other, _options.tolerance).seatGap;
    double gap = _options.clearance;
    for (const Affine& rest : restsOf(pair.by)) {
        core::BodyWitness unused;
        const std::optional<core::BodyNearest> nearest = core::nearestPoints(
            {*_product.bodyOf(pair.by).body, rest * _product[pair.by].home, *other.body, other.pose},
            std::max(gap / kKeptOfGap, 2 * seatGap), unused);
        if (nearest && nearest->distance <= seatGap) return std::nullopt;
        if (nearest) gap = std::min(gap, kKeptOfGap * nearest->distance);
    }
    return gap;
}

} // namespace osgcollide::planning
