#include "osgcollide/product/MotionValidator.h"

#include "core/contact/InterferenceSweep.h"
#include "core/queries/BodyQueries.h"
#include "core/queries/ConvexHull.h"
#include "core/queries/Impacts.h"
#include "osgcollide/Error.h"
#include "osgcollide/internal/Checks.h"

namespace osgcollide {

MotionValidator::MotionValidator(const Access::ProductState& product, std::vector<ComponentId> parts,
                                 const MotionOptions& options, std::vector<ComponentId> absent)
    : _product(product), _parts(std::move(parts)), _absent(std::move(absent)),
      _tolerance(checkedSize(options.tolerance, "the tolerance")) {
    for (const ComponentId part : _parts) _bounds.extend(boundsOf(part));
    for (const ComponentId component : options.without) {
        for (const ComponentId part : product.partsOf(component, true)) {
            if (std::binary_search(_parts.begin(), _parts.end(), part))
                throw Error("'" + product.breakdown()[part].name + "' is both moved and left out");
            _absent.push_back(part);
        }
    }
    std::sort(_absent.begin(), _absent.end());
}

bool MotionValidator::isPresent(ComponentId component) const {
    return _product[component].object && _product.bodyOf(component).present &&
           !std::binary_search(_parts.begin(), _parts.end(), component) &&
           !std::binary_search(_absent.begin(), _absent.end(), component);
}

std::vector<MovingPair> MotionValidator::pairsAlong(const Stroke& stroke, double margin) const {
    std::vector<MovingPair> pairs;
    for (const ComponentId by : _parts) {
        _product.forEachPartIn(core::grown(stroke.sweptBounds(boundsOf(by)), margin), [&](ComponentId other) {
            if (isPresent(other)) pairs.push_back({other, by});
        });
    }
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

std::vector<MovingPair> MotionValidator::seats() const {
    std::vector<MovingPair> pairs;
    for (const ComponentId by : _parts) {
        const double margin = _tolerance + 2 * _product.survey().mostRounding();
        _product.forEachPartAssembledIn(core::grown(boundsOf(by), margin), [&](ComponentId other) {
            if (isPresent(other)) pairs.push_back({other, by});
        });
    }
    std::sort(pairs.begin(), pairs.end());
    _product.workers().forEach(pairs.size(), 1, [&](std::size_t index) { restOf(pairs[index]); });
    std::erase_if(pairs, [&](const MovingPair& pair) { return !restOf(pair).seated; });
    return pairs;
}

std::optional<MovingPair> MotionValidator::seatAt(const core::Affine& offset) const {
    for (const MovingPair& pair : pairsAlong(Stroke::shift(offset, core::Vec3::Zero()), _tolerance)) {
        core::BodyWitness unused;
        if (restOf(pair).seated && core::bodiesWithin(bodiesAt(pair, offset), restOf(pair).seatGap, unused))
            return pair;
    }
    return std::nullopt;
}

core::BodyPair MotionValidator::bodiesAt(const MovingPair& pair, const core::Affine& offset) const {
    const core::PlacedBody& other = _product.bodyOf(pair.other);
    return {*_product.bodyOf(pair.by).body, offset * _product[pair.by].home, *other.body, other.pose};
}

core::ForBoth<core::MovingBody> MotionValidator::bodiesAlong(const MovingPair& pair, const Stroke& stroke) const {
    return {{{*_product.bodyOf(pair.by).body, stroke.offset.carrying(_product[pair.by].home)},
             _product.bodyOf(pair.other).standing()}};
}

core::ShapePair MotionValidator::shapesOf(const MovingPair& pair) const {
    return {_product.survey().shapeOf(std::min(pair.by, pair.other)),
            _product.survey().shapeOf(std::max(pair.by, pair.other)), _tolerance};
}

core::ForBoth<core::Motion> MotionValidator::shapeMotions(const MovingPair& pair, const core::Motion& offset) const {
    const core::Affine otherPose = _product[pair.other].offset * _product.survey().shapeHome(pair.other);
    const core::Motion moving = offset.carrying(_product.survey().shapeHome(pair.by));
    const core::Motion still = core::Motion::between(otherPose, otherPose);
    return pair.by < pair.other ? core::ForBoth<core::Motion>{moving, still}
                                : core::ForBoth<core::Motion>{still, moving};
}

const core::RestOverlap* MotionValidator::overlapOf(const MovingPair& pair) const {
    const std::optional<core::RestOverlap>& overlap = restOf(pair).overlap;
    return overlap ? &*overlap : nullptr;
}

bool MotionValidator::interferesAt(const MovingPair& pair, const core::Affine& offset) const {
    core::BodyWitness unused;
    if (!core::bodiesMeet(bodiesAt(pair, offset), unused)) return false;
    const auto [a, b] = shapeMotions(pair, core::Motion::between(offset, offset));
    return core::interferesAt(shapesOf(pair), {a.at(0), b.at(0)}, overlapOf(pair));
}

std::optional<core::Interference> MotionValidator::firstInterference(const MovingPair& pair, const Stroke& stroke,
                                                                     const core::Interval& span) const {
    const double rest = 1 - span.min;
    const double limit = rest > 0 ? (span.max - span.min) / rest : 0;
    const Stroke remainder{stroke.offset.after(span.min), stroke.end};

    // Most pairs never touch, and need no shapes.
    if (!restOf(pair).seated) {
        const auto [moving, still] = bodiesAlong(pair, remainder);
        if (!core::timeOfImpact(moving, still, _product.survey().roundingOf(pair.by, pair.other), limit))
            return std::nullopt;
    }

    const std::optional<core::Interference> found =
        core::firstInterference(shapesOf(pair), shapeMotions(pair, remainder.offset), overlapOf(pair), limit);
    if (!found) return std::nullopt;
    return core::Interference{span.min + found->time * rest, span.min + found->touchTime * rest, found->point,
                              pair.by < pair.other ? found->normal : core::Vec3(-found->normal)};
}

std::optional<MotionValidator::Block> MotionValidator::firstBlock(const Stroke& stroke,
                                                                  std::span<const MovingPair> pairs) const {
    std::optional<Block> first;
    for (const MovingPair& pair : pairs) {
        const auto found = firstInterference(pair, stroke, {0, first ? first->interference.time : 1});
        if (found && (!first || found->time < first->interference.time)) first = {pair, *found};
    }
    return first;
}

bool MotionValidator::isOut(const core::Affine& offset) const {
    std::vector<core::PosedBody> moving;
    std::vector<core::PosedBody> present;
    for (const ComponentId part : _product.partsOf(0, true)) {
        const core::PlacedBody& placed = _product.bodyOf(part);
        if (std::binary_search(_parts.begin(), _parts.end(), part))
            moving.push_back({placed.body, offset * _product[part].home});
        if (isPresent(part)) present.push_back({placed.body, placed.pose});
    }
    return core::isClearOfHull(moving, present);
}

std::vector<RestInterference> MotionValidator::interferences() const {
    std::vector<RestInterference> found;
    for (const MovingPair& pair : seats()) {
        if (const std::optional<core::RestOverlap>& overlap = restOf(pair).overlap)
            found.push_back({pair.other, pair.by, overlap->depth()});
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const RestInterference& a, const RestInterference& b) { return a.depth > b.depth; });
    return found;
}

} // namespace osgcollide
