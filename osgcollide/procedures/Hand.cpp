#include "osgcollide/procedures/Hand.h"

#include "nodevisitors/Convert.h"
#include "osgcollide/planning/Axes.h"
#include "osgcollide/planning/Judge.h"
#include "osgcollide/procedures/Fastener.h"

#include <numeric>

namespace osgcollide::procedures {
namespace {

/// Parts that have moved less than this are still in their seat.
constexpr double kSeatOfSize = 0.03;

Vec3 towardRay(const Vec3& point, const Vec3& origin, const Vec3& direction) {
    return origin - point - (origin - point).dot(direction) * direction;
}

} // namespace

Hand::Hand(Shop& shop, ProcedureStep step, const std::vector<Stroke>& way)
    : _shop(shop), _step(std::move(step)), _validator(shop.validatorFor(_step.parts)),
      _size(_validator.bounds().sizes().norm()), _offset(shop.product()[_step.parts.front()].offset) {
    const Access::ProductState& product = shop.product();
    const Mobility mobility = product.breakdown()[_step.component].attributes.motion.value_or(Mobility());
    _isFree = _step.action == ProcedureStep::Action::Remove && mobility.kind == Mobility::Kind::Free;
    if (!way.empty()) _guides.push_back({_step.moves, way});
    for (const Move& move : way.empty() ? jointMovesOf(mobility, 2 * _size) : std::vector<Move>()) addGuide(move);
    if (!_isFree) return;

    std::vector<Vec3> axes{axisAndMiddleOf(product, _step.parts).first};
    const ComponentId part = _step.parts.front();
    for (const Vec3& axis : planning::slidingAxesOf(product.survey().shapeOf(part)))
        axes.push_back(product.survey().shapeHome(part).direction(axis).normalized());
    axes.emplace_back(Vec3::UnitZ());
    for (auto axis = axes.begin(); axis != axes.end(); ++axis) {
        if (std::any_of(axes.begin(), axis, [&](const Vec3& other) { return std::abs(other.dot(*axis)) > 1 - 1e-9; }))
            continue;
        for (const Vec3& along : {*axis, Vec3(-*axis)})
            addGuide({graph::toOsg(
                Vec3(std::max(_size, planning::exitTravel(_validator.bounds(), along, product[0].bounds)) * along))});
    }
}

void Hand::addGuide(const Move& move) {
    _guides.push_back({{move}, {Stroke::of(_offset, move, _validator.bounds().center())}});
}

void Hand::take(const Vec3& grip) {
    _grip = grip;
    _rails.clear();
    for (const Guide& guide : _guides) _rails.emplace_back(guide.strokes, _validator.bounds().center(), grip);
}

std::optional<MotionValidator::Block> Hand::blockOn(const Stroke& stroke) const {
    return _validator.firstBlock(stroke, _validator.pairsAlong(stroke, 0));
}

/// What the parts have come along is free, so only going on is swept.
std::optional<MovingPair> Hand::sweep(const Rail& rail, double& place, double goal) const {
    for (place = std::min(place, goal); place < goal;) {
        const double whole = std::floor(place);
        const Stroke& stroke = rail.strokes()[static_cast<std::size_t>(whole)];
        const core::Interval span{place - whole, std::min(goal - whole, 1.0)};
        std::optional<MovingPair> blocked;
        double reached = span.max;
        for (const MovingPair& pair : _validator.pairsAlong({stroke.offset.after(span.min), stroke.end}, 0)) {
            const auto found = _validator.firstInterference(pair, stroke, {span.min, reached});
            if (!found) continue;
            blocked = pair;
            reached = std::max(span.min, found->touchTime);
        }
        place = blocked || reached == 1 ? whole + reached : goal;
        if (blocked) return blocked;
    }
    return std::nullopt;
}

/// The step's own way is preferred to a rail that fits the pointer only a little better. A rail is tried a short way
/// before it is taken, so that a bolt goes along its hole however the pointer is pulled.
std::optional<MovingPair> Hand::leaveSeat(const Vec3& origin, const Vec3& direction) {
    const Vec3 pull = towardRay(_grip, origin, direction);
    std::vector<std::pair<double, std::size_t>> fits;
    for (std::size_t rail = 0; rail < _rails.size(); ++rail) {
        const double miss = _rails[rail].nearestTo(origin, direction, 0).miss;
        const bool isOwn = rail == 0 && !_step.moves.empty();
        if (miss < 0.99 * pull.norm()) fits.emplace_back(miss - (isOwn ? pull.norm() / 2 : 0), rail);
    }
    std::ranges::sort(fits);
    for (const auto& [misfit, rail] : fits) {
        double place = 0;
        Guide& guide = _guides[rail];
        const bool isOwn = rail == 0 && !_step.moves.empty();
        guide.isStuck = guide.isStuck || (!isOwn && sweep(_rails[rail], place, _rails[rail].placeAfter(_size / 4)));
        if (guide.isStuck) continue;
        _rail = rail;
        _place = 0;
        return sweep(_rails[rail], _place, _rails[rail].nearestTo(origin, direction, 0).place);
    }
    _place = 0;
    return std::nullopt;
}

std::optional<MovingPair> Hand::slideToward(const Vec3& origin, const Vec3& direction) {
    constexpr int kMostSlides = 3;
    constexpr double kLean = 1e-3;
    Vec3 wanted = towardRay(_offset(_grip), origin, direction);
    std::optional<MovingPair> pressed;
    for (int slide = 0; slide < kMostSlides && wanted.norm() > _size / 1000; ++slide) {
        const std::optional<MotionValidator::Block> block = blockOn(Stroke::shift(_offset, wanted));
        const Vec3 made = wanted * (block ? block->interference.touchTime : 1);
        _offset = _offset.shifted(made);
        _trail.push_back(made);
        if (!block) break;
        const Vec3& normal = block->interference.normal;
        wanted -= made;
        if (!pressed && wanted.dot(normal) > kSeatOfSize * _size) pressed = block->pair;
        wanted -= (wanted.dot(normal) + kLean * wanted.norm()) * normal;
    }
    return pressed;
}

std::optional<MovingPair> Hand::drag(const Vec3& origin, const Vec3& direction) {
    if (_rails.empty()) return std::nullopt;
    std::optional<MovingPair> pressed;
    if (_trail.empty()) {
        const Rail::Nearest nearest = _rails[_rail].nearestTo(origin, direction, _place);
        const double travel = _rails[_rail].travelAt(_place);
        if (!_step.returns() && travel < kSeatOfSize * _size) {
            pressed = leaveSeat(origin, direction);
        } else if (_isFree && nearest.miss > _size + travel / 2 && nearest.place < _rails[_rail].end() &&
                   !touchesSeat()) {
            _wasDoneOnRail = mayLetGo();
            _trail.emplace_back(Vec3::Zero());
        } else {
            pressed = sweep(_rails[_rail], _place, nearest.place);
        }
        _offset = _rails[_rail].at(_place);
    }
    if (!_trail.empty()) pressed = slideToward(origin, direction);
    _shop.place(_step.parts, _offset);
    return pressed && !_validator.restOf(*pressed).seated ? pressed : std::nullopt;
}

bool Hand::mayLetGo() const {
    if (_rails.empty() || (_place == 0 && _trail.empty())) return false;
    const bool removes = _step.action == ProcedureStep::Action::Remove;
    const Rail& rail = _rails[_rail];
    const double length = rail.travelAt(rail.end());
    const double travel = rail.travelAt(_place);
    double place = _place;
    if (!removes)
        return length - travel <= std::min((_step.returns() ? 0.25 : 0.4) * length, _size) &&
               !sweep(rail, place, rail.end());
    if (!_trail.empty()) {
        const Stroke toEnd = Stroke::between(_offset, rail.at(rail.end()), _validator.bounds().center());
        return !touchesSeat() && (_wasDoneOnRail || _validator.isOut(_offset) || !blockOn(toEnd));
    }
    const double lastLegStart = rail.travelAt(rail.end() - 1);
    return travel >= lastLegStart + std::min(0.8 * (length - lastLegStart), _size / 2) &&
           (_place == rail.end() || !touchesSeat()) && !sweep(rail, place, rail.end());
}

/// From each corner of the trail, it goes straight to the last that it can.
std::vector<Move> Hand::moves() const {
    std::vector<Move> moves;
    if (_place == 0) return moves;
    const Move& guide = _guides[_rail].moves.front();
    moves.push_back({guide.by * _place, guide.turn * _place, guide.axis, guide.about});
    Affine offset = _rails[_rail].at(_place);
    for (auto first = _trail.begin(); first != _trail.end();) {
        auto last = _trail.end();
        const auto shiftTo = [&](auto end) { return std::accumulate(first, end, Vec3(Vec3::Zero())); };
        while (last - first > 1 && blockOn(Stroke::shift(offset, shiftTo(last)))) last -= 1 + (last - first) / 8;
        const Vec3 shift = shiftTo(last);
        if (!shift.isZero(0)) moves.push_back({graph::toOsg(shift)});
        offset = offset.shifted(shift);
        first = last;
    }
    return moves;
}

} // namespace osgcollide::procedures
