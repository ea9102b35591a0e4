#include "osgcollide/product/PairWatch.h"

namespace osgcollide {

core::Affine PairWatch::relative(const core::Affine& offset) const {
    return core::relativePose(offset, _product[_other].offset);
}

core::BodyPair PairWatch::bodiesAt(const core::Affine& offset) const {
    return {*_product.bodyOf(_by).body, offset * _product[_by].home, *_product.bodyOf(_other).body,
            _product.bodyOf(_other).pose};
}

std::array<core::MovingBody, 2> PairWatch::bodiesAlong(const Stretch& stretch) const {
    const core::Affine otherPose = _product.bodyOf(_other).pose;
    return {{{*_product.bodyOf(_by).body, stretch.offset.carrying(_product[_by].home)},
             {*_product.bodyOf(_other).body, otherPose, otherPose}}};
}

bool PairWatch::isWithin(const core::Affine& offset, double distance) {
    return core::bodiesWithin(bodiesAt(offset), distance, _witness);
}

void PairWatch::findSeat(const core::Affine& offset) {
    const double touching = SweepOptions().tolerance;
    if (isWithin(_product[_other].offset, touching)) {
        _seat = std::make_unique<Seat>(*_product.bodyOf(_by).body, _product[_by].home, *_product.bodyOf(_other).body,
                                       _product[_other].home, _limits.tolerance, _limits.returnReach);
        _standing.seated = isWithin(offset, _limits.tolerance);
    }
}

/// It looks a few stretches ahead, and by a different number for each pair, so that they do not all look at once.
bool PairWatch::staysBeyond(const Stretch& stretch, double distance) {
    if (_gapUntil - stretch.odometer - stretch.length > distance) return true;
    const double gap = distance + stretch.length * (2 + (_by + _other) % 4);
    if (isWithin(stretch.start, gap)) return false;
    _gapUntil = stretch.odometer + gap;
    return true;
}

std::optional<PairWatch::Contact> PairWatch::firstContact(const Stretch& stretch, double until) {
    const core::Affine& placed = _product[_other].offset;
    if (_standing.struck && (_through || !stretch.solid)) return std::nullopt;
    if (_standing.seated) {
        const auto breach = _seat->firstBreach(relative(stretch.start), relative(stretch.end), until);
        if (!breach) return std::nullopt;
        // A panel that lay flush with an open skin, and no longer meets it, has not gone into it on either side.
        if (!breach->ofSolid && !isWithin(stretch.offset.at(breach->time), _limits.tolerance / 4)) return std::nullopt;
        const core::Vec3 point = placed(breach->point);
        const core::Vec3 normal = placed.direction(breach->normal);
        return Contact{breach->time, stretch.offset.velocityAt(breach->time, point).dot(normal), point, normal, false};
    }
    if (_seat) _seat->wander(relative(stretch.start));
    if (!_standing.struck && staysBeyond(stretch, _standing.near ? 0 : _limits.clearance)) return std::nullopt;

    const auto [moving, still] = bodiesAlong(stretch);
    const std::optional<core::BodyImpact> impact = core::timeOfImpact(moving, still, SweepOptions().tolerance, until);
    if (!impact) return std::nullopt;
    const bool reseats = _seat && _seat->isReturning(relative(stretch.offset.at(impact->time)));
    return Contact{impact->time, impact->closingSpeed, impact->point, impact->normal, reseats, impact};
}

void PairWatch::refine(const Stretch& stretch, Contact& contact) const {
    if (!contact.touch) return;
    const auto [moving, still] = bodiesAlong(stretch);
    const core::BodyImpact impact = core::withContactNormal(moving, still, *contact.touch);
    contact.normal = impact.normal;
    contact.closingSpeed = impact.closingSpeed;
}

void PairWatch::meet(const Contact& contact, const core::Affine& offset, bool solid) {
    if (contact.reseats) {
        _standing = {.seated = true};
        return;
    }
    if (_standing.seated) {
        const core::Affine undo = _product[_other].offset.inverse();
        _seat->press(undo(contact.point), undo.direction(contact.normal), relative(offset));
    } else {
        _standing.near = _limits.clearance > 0;
    }
    _through = !solid || (!_standing.seated && contact.time == 0 && !_standing.struck && isWithin(offset, 0));
    _standing.struck = true;
}

Standing PairWatch::standingAt(const core::Affine& offset) {
    if (_standing.seated || _standing.struck) {
        const auto isInside = [&] {
            return core::enclosesWhole(bodiesAt(offset), true) || core::enclosesWhole(bodiesAt(offset), false);
        };
        const bool touching = isWithin(offset, _limits.tolerance) || ((_standing.seated || _through) && isInside());
        if (!touching) return {.near = _limits.clearance > 0};
        return _standing.seated && _standing.struck && _seat->isEased(relative(offset)) ? Standing{.seated = true}
                                                                                        : _standing;
    }
    return {.near = _limits.clearance > 0 && isWithin(offset, _standing.near ? _limits.clearAgain : _limits.clearance)};
}

std::vector<PairWatch::Change> PairWatch::follow(const Stretch& stretch, double until) {
    std::vector<Change> changes;
    if (_standing == Standing() && _gapUntil - stretch.odometer - stretch.length > _limits.clearance) return changes;

    // A hand is told of a change as soon as it has happened, and a checked path gets the very place.
    const double precision = stretch.solid ? core::kInfinity : _limits.tolerance / 1000;
    const core::Affine end = until == 1 ? stretch.end : stretch.offset.at(until);
    for (double time = 0; changes.size() < 3 && standingAt(end) != _standing;) {
        double after = standingAt(stretch.offset.at(time)) != _standing ? time : until;
        while (after - time > std::max(precision / stretch.length, 1e-12)) {
            const double middle = (time + after) / 2;
            (standingAt(stretch.offset.at(middle)) == _standing ? time : after) = middle;
        }
        time = after;

        const core::Affine offset = stretch.offset.at(time);
        if (_standing.seated) _seat->pass(relative(offset));
        const Standing before = std::exchange(_standing, standingAt(offset));
        _through = _through && _standing.struck;
        changes.push_back({time, before, _standing,
                           core::nearestPoints(bodiesAt(offset), core::kInfinity, _witness).value().points.onB});
    }
    if (_standing.seated && !_standing.struck) _seat->pass(relative(end));
    return changes;
}

} // namespace osgcollide
