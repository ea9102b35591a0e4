#include "osgcollide/product/RemovalTracker.h"

#include "osgcollide/Error.h"
#include "osgcollide/internal/Checks.h"

namespace osgcollide {
namespace {

/// A part that comes back this near to where it left its seat is reseated, as a share of the component's size.
constexpr double kReturnReach = 1.0 / 50;
/// A pushed part stops this far short of what it strikes, as a share of the tolerance.
constexpr double kStandOff = 0.25;

std::vector<ComponentId> movingPartsOf(const Access::ProductState& product, ComponentId component) {
    std::vector<ComponentId> parts = product.partsOf(component, false);
    if (parts.empty())
        throw Error("'" + product.breakdown()[component].name + "' has no parts to move: they are ignored or detached");
    return parts;
}

} // namespace

RemovalTracker::RemovalTracker(const Access::ProductState& product, ComponentId component,
                               const RemovalOptions& options)
    : _validator(product, movingPartsOf(product, component), {options.tolerance, options.without}),
      _alarms(product.breakdown(), options), _offset(product[component].offset) {
    const double clearance = checkedSize(options.clearance, "the clearance");
    const double hysteresis =
        checkedSize(options.hysteresis.value_or(std::max(clearance / 10, options.tolerance)), "the hysteresis");
    // The sweep that finds a part near may stop a hair short of the clearance, which must not count as clear again.
    constexpr double kLeastHysteresis = 1e-5;
    _gaps = {clearance, clearance + std::max(hysteresis, kLeastHysteresis * clearance),
             std::max(kReturnReach * _validator.bounds().sizes().norm(), 4 * options.tolerance)};
    for (const MovingPair& pair : _validator.seats()) {
        if (trackerOf(pair).state().seated) _alarms.seat(pair.by, pair.other);
    }
}

PairTracker& RemovalTracker::trackerOf(const MovingPair& pair) {
    return _trackers.try_emplace(pair, _validator, _gaps, pair, _offset).first->second;
}

/// Those that the stroke may bring near, and those that are not clear. Each has a tracker.
std::vector<MovingPair> RemovalTracker::pairsAlong(const Stroke& stroke) {
    std::vector<MovingPair> pairs = _validator.pairsAlong(stroke, _gaps.clearance + _validator.tolerance() +
                                                                      4 * _validator.product().survey().mostRounding());
    for (const MovingPair& pair : pairs) trackerOf(pair);
    for (const auto& [pair, tracker] : _trackers) {
        if (tracker.isActive()) pairs.push_back(pair);
    }
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

void RemovalTracker::tell(const MovingPair& pair, const PairTracker::Change& change, double travel,
                          const core::Affine& offset) {
    _alarms.change(change.before, change.after, {{}, pair.other, pair.by, travel, toOsg(change.point), toOsg(offset)});
}

/// Without an `until`, it goes through what it strikes to the stroke's end.
void RemovalTracker::follow(const Stroke& stroke, std::optional<double> until, std::span<const MovingPair> pairs) {
    std::vector<std::vector<PairTracker::Change>> ofPairs(pairs.size());
    _validator.product().workers().forEach(pairs.size(), 1, [&](std::size_t index) {
        PairTracker& tracker = _trackers.at(pairs[index]);
        ofPairs[index] = until ? tracker.advance(stroke, *until) : tracker.passThrough(stroke);
    });

    std::vector<std::pair<MovingPair, PairTracker::Change>> changes;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        for (const PairTracker::Change& change : ofPairs[index]) changes.emplace_back(pairs[index], change);
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const auto& a, const auto& b) { return a.second.time < b.second.time; });
    for (const auto& [pair, change] : changes)
        tell(pair, change, _travel + stroke.travelOf(middle(), change.time), stroke.at(change.time));
    _travel += stroke.travelOf(middle(), until.value_or(1));
    _offset = stroke.at(until.value_or(1));
}

void RemovalTracker::passThrough(const Stroke& stroke) {
    follow(stroke, std::nullopt, pairsAlong(stroke));
}

std::optional<core::Vec3> RemovalTracker::push(const Stroke& stroke) {
    const std::vector<MovingPair> pairs = pairsAlong(stroke);
    // What has been struck is tried first: it is likely to be met again at once, which leaves little to the others.
    std::vector<MovingPair> solid = pairs;
    std::stable_partition(solid.begin(), solid.end(),
                          [&](const MovingPair& pair) { return trackerOf(pair).state().struck; });
    while (true) {
        std::erase_if(solid, [&](const MovingPair& pair) { return trackerOf(pair).isThrough(); });
        const std::optional<MotionValidator::Block> block = _validator.firstBlock(stroke, solid);
        if (!block) {
            follow(stroke, 1, pairs);
            return std::nullopt;
        }

        const core::Interference& at = block->interference;
        const bool through = at.time == 0 && _validator.interferesAt(block->pair, _offset);
        const core::Vec3 velocity = stroke.offset.velocityAt(at.touchTime, at.point);
        const double closing = std::max(velocity.dot(at.normal), stroke.reachOf(_validator.bounds()) / 8);
        if (const double stop = at.touchTime - kStandOff * _validator.tolerance() / closing; stop > 0)
            follow(stroke, stop, pairs);
        tell(block->pair, trackerOf(block->pair).strike(0, at, _offset, through), _travel, _offset);
        _pressed.insert(block->pair);
        if (!through) return at.normal.isZero() ? velocity.normalized() : at.normal;
    }
}

void RemovalTracker::ease() {
    for (auto& [pair, tracker] : _trackers) {
        if (_pressed.contains(pair)) continue;
        if (const std::optional<PairTracker::Change> change = tracker.ease()) tell(pair, *change, _travel, _offset);
    }
    _pressed.clear();
}

std::vector<Stroke> strokesOf(const RemovalTracker& tracker, std::span<const osg::Matrixd> offsets,
                              std::span<const Move> moves) {
    std::vector<Stroke> strokes;
    const auto reached = [&] { return strokes.empty() ? tracker.offset() : strokes.back().end; };
    for (const osg::Matrixd& offset : offsets)
        strokes.push_back(Stroke::between(reached(), checkedOffset(offset), core::Vec3::Zero()));
    for (const Stroke& stroke : Stroke::chain(reached(), moves, tracker.middle())) strokes.push_back(stroke);
    return strokes;
}

} // namespace osgcollide
