#include "osgcollide/product/Watch.h"

#include "osgcollide/internal/Checks.h"

namespace osgcollide {
namespace {

// Contacts are swept. The gaps between parts are only looked at this often, as shares of the component's size.
constexpr double kLongestLook = 1.0 / 100;
constexpr double kShortestLook = 1.0 / 2000;
constexpr double kReturnReach = 1.0 / 50;

} // namespace

Watch::Watch(const Access::ProductState& product, ComponentId component, const RemovalOptions& options)
    : _product(product), _parts(product.partsOf(component, false)), _alarms(product.breakdown(), options),
      _offset(product[component].offset) {
    if (_parts.empty())
        throw Error("'" + product.breakdown()[component].name + "' has no parts to move: they are ignored or detached");
    for (const ComponentId part : _parts) _bounds.extend(product[part].home(product.bodyOf(part).body->bounds()));

    const double clearance = checkedSize(options.clearance, "the clearance");
    const double tolerance = checkedSize(options.tolerance, "the tolerance");
    if (tolerance < 1e-5) throw Error("the tolerance must be at least 1e-5");
    const double hysteresis =
        checkedSize(options.hysteresis.value_or(std::max(clearance / 10, tolerance)), "the hysteresis");
    _limits = {clearance, clearance + hysteresis, tolerance,
               std::max(kReturnReach * _bounds.sizes().norm(), 4 * tolerance)};
    findSeats();
}

PairWatch& Watch::pairOf(ComponentId by, ComponentId other) {
    return _pairs.try_emplace({other, by}, _product, _limits, by, other).first->second;
}

void Watch::findSeats() {
    std::vector<PairWatch*> candidates;
    _product.forEachPartAssembledIn(core::grown(_bounds, 2 * _limits.tolerance), [&](ComponentId other) {
        const core::Box home =
            core::grown(_product[other].home(_product.bodyOf(other).body->bounds()), _limits.tolerance);
        if (std::binary_search(_parts.begin(), _parts.end(), other)) return;
        for (const ComponentId part : _parts) {
            if (core::overlap(home, _product[part].home(_product.bodyOf(part).body->bounds())))
                candidates.push_back(&pairOf(part, other));
        }
    });
    _product.workers().forEach(candidates.size(), 1, [&](std::size_t index) { candidates[index]->findSeat(_offset); });
    for (const PairWatch* pair : candidates) {
        if (pair->standing().seated) _alarms.seat(pair->by(), pair->other());
    }
}

void Watch::forgetGaps() {
    for (auto& [parts, pair] : _pairs) pair.forgetGap();
}

/// Those that the stretch may bring near, and those that are not clear; by the other part, then by the moving one.
std::vector<PairWatch*> Watch::pairsAlong(const Stretch& stretch) {
    std::vector<PairWatch*> pairs;
    for (auto& [parts, pair] : _pairs) {
        if (pair.standing() != Standing()) pairs.push_back(&pair);
    }

    const double reach = _limits.clearance + _limits.tolerance;
    const double bend = stretch.offset.chordDeviationOf(_bounds);
    const core::Box whole = core::grown(stretch.offset.sweptBounds(_bounds), reach);
    std::vector<ComponentId> others;
    _product.forEachPartIn(whole, [&](ComponentId other) {
        if (!std::binary_search(_parts.begin(), _parts.end(), other)) others.push_back(other);
    });
    for (std::size_t index = 0; index < _parts.size() && !others.empty(); ++index) {
        const ComponentId part = _parts[index];
        const core::Box own = _product.bodyOf(part).body->bounds();
        const core::Box way = core::grown(
            (stretch.start * _product[part].home)(own).merged((stretch.end * _product[part].home)(own)), reach + bend);
        for (const ComponentId other : others) {
            if (!core::overlap(way, _product.bodyOf(other).bounds)) continue;
            PairWatch& pair = pairOf(part, other);
            if (pair.standing() == Standing()) pairs.push_back(&pair);
        }
    }
    std::sort(pairs.begin(), pairs.end(), [](const PairWatch* a, const PairWatch* b) {
        return std::pair(a->other(), a->by()) < std::pair(b->other(), b->by());
    });
    return pairs;
}

bool Watch::isTooLong(const Stretch& stretch, std::span<PairWatch* const> pairs) const {
    const double size = std::max(_bounds.sizes().norm(), _limits.tolerance);
    if (pairs.empty() ||
        stretch.length <= std::max(kShortestLook * size, 0x1p-40 * core::largestMagnitude(_offset.translation)))
        return false;

    const auto any = [&](bool Standing::*flag) {
        return std::any_of(pairs.begin(), pairs.end(), [&](const PairWatch* pair) { return pair->standing().*flag; });
    };
    if (any(&Standing::seated) && stretch.offset.chordDeviationOf(_bounds) > _limits.tolerance / 8) return true;
    if (_limits.clearance > 0 && stretch.length > _limits.clearance) return true;
    return stretch.length > (any(&Standing::seated) || any(&Standing::struck) ? kLongestLook : 1) * size;
}

double Watch::travelAlong(const Stretch& stretch, double until) const {
    const int chords = 1 + static_cast<int>(stretch.offset.spin.norm() * until / 0.002);
    double travel = 0;
    core::Vec3 last = stretch.offset.at(0)(core::Vec3(_bounds.center()));
    for (int chord = 1; chord <= chords; ++chord) {
        const core::Vec3 next = stretch.offset.at(until * chord / chords)(core::Vec3(_bounds.center()));
        travel += (next - std::exchange(last, next)).norm();
    }
    return travel;
}

/// What has been struck is tried first: it is likely to be met again at once, which leaves little to the others.
std::pair<PairWatch*, PairWatch::Contact> Watch::firstContact(const Stretch& stretch,
                                                              std::span<PairWatch* const> pairs) {
    PairWatch* met = nullptr;
    PairWatch::Contact first{.time = 1};
    for (const bool struck : {true, false}) {
        for (PairWatch* pair : pairs) {
            if (pair->standing().struck != struck) continue;
            const std::optional<PairWatch::Contact> contact = pair->firstContact(stretch, first.time);
            if (!contact || (met && first.time <= contact->time)) continue;
            met = pair;
            first = *contact;
        }
    }
    if (met) met->refine(stretch, first);
    return {met, first};
}

void Watch::advance(const Stretch& stretch, double until, std::span<PairWatch* const> pairs) {
    std::vector<std::pair<const PairWatch*, PairWatch::Change>> changes;
    for (PairWatch* pair : pairs) {
        for (const PairWatch::Change& change : pair->follow(stretch, until)) changes.emplace_back(pair, change);
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const auto& a, const auto& b) { return a.second.time < b.second.time; });
    for (const auto& [pair, change] : changes) {
        _alarms.change(change.before, change.after,
                       {{},
                        pair->other(),
                        pair->by(),
                        _travel + travelAlong(stretch, change.time),
                        toOsg(change.point),
                        toOsg(stretch.offset.at(change.time))});
    }

    _travel += travelAlong(stretch, until);
    _odometer += until * stretch.length;
    _offset = until == 1 ? stretch.end : stretch.offset.at(until);
}

std::optional<core::Vec3> Watch::move(const core::Affine& to, const core::Vec3& pivot, bool solid) {
    while (true) {
        const core::Motion motion =
            core::Motion::between(_offset * core::Affine::shift(pivot), to * core::Affine::shift(pivot))
                .carrying(core::Affine::shift(-pivot));
        const Stretch stretch{motion,    _offset,
                              to,        motion.velocity.norm() + motion.spin.norm() * motion.radiusOf(_bounds),
                              _odometer, solid};
        const std::vector<PairWatch*> pairs = pairsAlong(stretch);
        if (isTooLong(stretch, pairs)) {
            if (auto blocked = move(motion.at(0.5), pivot, solid)) return blocked;
            continue;
        }

        const auto [met, first] = firstContact(stretch, pairs);
        if (!met) {
            advance(stretch, 1, pairs);
            return std::nullopt;
        }

        const bool blocks = solid && !first.reseats;
        const double skin = _limits.tolerance / 4;
        const double shortBy = blocks ? skin / std::max({first.closingSpeed, stretch.length / 8, 1e-300}) : 0;
        if (first.time > shortBy) advance(stretch, first.time - shortBy, pairs);

        const Standing before = met->standing();
        met->meet(first, _offset, solid);
        _alarms.change(before, met->standing(),
                       {{}, met->other(), met->by(), _travel, toOsg(first.point), toOsg(_offset)});
        if (blocks) return first.normal;
    }
}

} // namespace osgcollide
