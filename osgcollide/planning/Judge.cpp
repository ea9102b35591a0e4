#include "osgcollide/planning/Judge.h"

#include "core/contact/Allowance.h"
#include "core/queries/Impacts.h"
#include "core/queries/SweptDistance.h"

namespace osgcollide::planning {
namespace {

std::vector<ComponentId> partsOfAll(const Problem& problem, std::span<const MoverId> movers) {
    std::vector<ComponentId> parts;
    for (const MoverId mover : movers)
        parts.insert(parts.end(), problem[mover].parts.begin(), problem[mover].parts.end());
    std::ranges::sort(parts);
    return parts;
}

/// The same move, relative to a mover that has been opened.
Stroke seenFrom(const Stroke& stroke, const Placed& other) {
    if (!other.opened) return stroke;
    const Affine back = other.opened->inverse();
    core::Motion motion = stroke.offset;
    motion.position = back(motion.position);
    motion.velocity = back.direction(motion.velocity);
    motion.rotation = back.linear * motion.rotation;
    motion.spin = back.direction(motion.spin);
    return {motion, back * stroke.end};
}

/// When a box that moves straight overlaps another. The result may be empty.
core::Interval windowOf(const Box& moving, const Vec3& velocity, const Box& still) {
    core::Interval window{0, 1};
    for (int axis = 0; axis < 3; ++axis) {
        const double low = still.min()[axis] - moving.max()[axis];
        const double high = still.max()[axis] - moving.min()[axis];
        if (velocity[axis] == 0) {
            if (low > 0 || high < 0) return {1, 0};
            continue;
        }
        window.min = std::max(window.min, (velocity[axis] > 0 ? low : high) / velocity[axis]);
        window.max = std::min(window.max, (velocity[axis] > 0 ? high : low) / velocity[axis]);
    }
    return window;
}

} // namespace

Judge::Judge(const Problem& problem, std::vector<MoverId> movers)
    : _problem(problem), _movers(std::move(movers)),
      _validator(problem.product(), partsOfAll(problem, _movers), {problem.options().tolerance, problem.without()}) {
    std::ranges::sort(_movers);
}

double Judge::allowance() const {
    return core::nominalAllowance(_validator.tolerance(), size(), core::kInfinity) +
           2 * _problem.product().survey().mostRounding();
}

double Judge::margin() const {
    return _problem.options().clearance + 4 * _problem.product().survey().mostRounding();
}

core::Walk Judge::walkPairs(const Placed& other, core::FunctionRef<Box(const Box&)> reach,
                            core::FunctionRef<core::Walk(const MovingPair&)> visit) const {
    for (const ComponentId by : _validator.parts()) {
        const Box space = core::grown(reach(_validator.boundsOf(by)), margin());
        for (const ComponentId part : _problem[other.id].parts) {
            if (core::overlap(space, _problem.product().bodyOf(part).bounds) && visit({part, by}) == core::Walk::Stop)
                return core::Walk::Stop;
        }
    }
    return core::Walk::Continue;
}

std::vector<const Placed*> Judge::within(const Box& box, const Stage& stage) const {
    const Box space = core::grown(box, margin());
    std::vector<const Placed*> found;
    for (const Placed& other : stage) {
        if (core::overlap(space, other.bounds) && !moves(other.id)) found.push_back(&other);
    }
    return found;
}

bool Judge::interferes(const Affine& offset, const Placed& other) const {
    const Affine relative = other.opened ? core::relativePose(offset, *other.opened) : offset;
    const auto test = [&](const MovingPair& pair) {
        const std::optional<double> gap = _problem.gapOf(pair);
        core::BodyWitness unused;
        const bool hit = gap ? core::bodiesWithin(_validator.bodiesAt(pair, relative), *gap, unused)
                             : _validator.interferesAt(pair, relative);
        return hit ? core::Walk::Stop : core::Walk::Continue;
    };
    return walkPairs(
               other, [&](const Box& box) { return relative(box); }, test) == core::Walk::Stop;
}

bool Judge::isFree(const Affine& offset, const Stage& stage) const {
    return std::ranges::none_of(within(offset(bounds()), stage),
                                [&](const Placed* other) { return interferes(offset, *other); });
}

bool Judge::interferesSomewhere(const Stroke& stroke, const Placed& other) const {
    const Box space = core::grown(other.bounds, margin());
    core::Interval window{0, 1};
    if (stroke.offset.spin.isZero(0)) window = windowOf(stroke.at(0)(bounds()), stroke.offset.velocity, space);
    if (window.min >= window.max || !core::overlap(stroke.sweptBounds(bounds()), space)) return false;

    // A part that is seated is mostly stopped at once, and then the first pose tells.
    const double length = window.max - window.min;
    const double soon = std::min(6 * allowance() / (stroke.reachOf(bounds()) * length), 1.0 / 32);
    const std::array shares{soon, 0.0625, 0.25, 0.5, 0.125, 0.75, 0.375, 0.625, 0.875};
    return std::ranges::any_of(shares,
                               [&](double share) { return interferes(stroke.at(window.min + share * length), other); });
}

std::optional<double> Judge::firstBlock(const Stroke& stroke, const Placed& other) const {
    const Stroke relative = seenFrom(stroke, other);
    std::optional<double> first;
    const auto sweep = [&](const MovingPair& pair) {
        const std::optional<double> gap = _problem.gapOf(pair);
        const double limit = first.value_or(1);
        const double rounding = _problem.product().survey().roundingOf(pair.by, pair.other);
        const auto keep = [&](const auto& found) { first = found ? found->time : first; };
        if (gap) {
            const auto [moving, still] = _validator.bodiesAlong(pair, relative);
            if (*gap > rounding) {
                keep(core::firstWithin(moving, still, *gap, {0, limit}));
            } else {
                keep(core::timeOfImpact(moving, still, rounding, limit));
            }
        } else {
            keep(_validator.firstInterference(pair, relative, {0, limit}));
        }
        return first == 0 ? core::Walk::Stop : core::Walk::Continue;
    };
    walkPairs(
        other, [&](const Box& box) { return relative.sweptBounds(box); }, sweep);
    return first;
}

bool Judge::isFree(const Stroke& stroke, const Stage& stage) const {
    return std::ranges::none_of(within(stroke.sweptBounds(bounds()), stage),
                                [&](const Placed* other) { return firstBlock(stroke, *other).has_value(); });
}

std::vector<MoverId> Judge::blockersOf(std::span<const Stroke> strokes, const Stage& stage) const {
    std::vector<std::pair<const Stroke*, const Placed*>> sweeps;
    for (const Stroke& stroke : strokes) {
        for (const Placed* other : within(stroke.sweptBounds(bounds()), stage)) sweeps.emplace_back(&stroke, other);
    }
    std::vector<std::atomic<bool>> blocks(stage.size());
    core::Workers::current().forEach(sweeps.size(), 1, [&](std::size_t index) {
        const auto [stroke, other] = sweeps[index];
        std::atomic<bool>& known = blocks[other - stage.data()];
        if (!known && firstBlock(*stroke, *other)) known = true;
    });
    std::vector<MoverId> blockers;
    for (std::size_t index = 0; index < stage.size(); ++index) {
        if (blocks[index]) blockers.push_back(stage[index].id);
    }
    return blockers;
}

std::vector<Stroke> Judge::strokesOf(std::span<const Move> moves) const {
    return Stroke::chain({}, moves, bounds().center());
}

std::vector<RestInterference> Judge::interferences(const Stage& stage) const {
    std::vector<RestInterference> found;
    const auto list = [&](const MovingPair& pair) {
        if (const std::optional<core::RestOverlap>& overlap = _validator.restOf(pair).overlap)
            found.push_back({pair.other, pair.by, overlap->depth()});
        return core::Walk::Continue;
    };
    for (const Placed* other : within(bounds(), stage))
        walkPairs(
            *other, [](const Box& box) { return box; }, list);
    std::ranges::stable_sort(found, std::greater(), &RestInterference::depth);
    return found;
}

double exitTravel(const Box& box, const Vec3& direction, const Box& bounds) {
    constexpr double kSpareOfSize = 0.1;
    const auto travelAcross = [&](const Vec3& normal) {
        const double halves = normal.cwiseAbs().dot(box.sizes() + bounds.sizes()) / 2;
        return (normal.dot(bounds.center() - box.center()) + halves + kSpareOfSize * box.sizes().norm()) /
               normal.dot(direction);
    };
    double travel = travelAcross(direction);
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] != 0)
            travel = std::min(travel, travelAcross(std::copysign(1.0, direction[axis]) * Vec3::Unit(axis)));
    }
    if (travel <= 0) return 0;
    // Three digits are easier to read, and to edit, than seventeen.
    const double scale = std::pow(10, std::abs(std::floor(std::log10(travel)) - 2));
    return travel < 100 ? std::ceil(travel * scale) / scale : std::ceil(travel / scale) * scale;
}

} // namespace osgcollide::planning
