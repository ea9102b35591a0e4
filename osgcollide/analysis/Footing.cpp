#include "osgcollide/analysis/Footing.h"

#include "core/impact/Rolling.h"
#include "core/traffic/Obstacles.h"
#include "osgcollide/world/PairFilter.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::analysis {
namespace {

void addSupportsIn(const World& world, ObjectId object, ObjectId carrier, core::Supports& supports) {
    if (!world.isPresent(object) || !world.isPresent(carrier)) return;
    core::addSupports(colliderOf(world, object), colliderOf(world, carrier), optionsOf(world).contactTolerance,
                      supports);
}

} // namespace

std::pair<ObjectId, ObjectId> smallerFirst(const World& world, const ObjectPair& pair) {
    const bool swapped = world.bounds(pair.b).radius2() < world.bounds(pair.a).radius2();
    return swapped ? std::pair(pair.b, pair.a) : std::pair(pair.a, pair.b);
}

std::optional<double> clearanceOf(const World& world, ObjectId object, ObjectId other, const core::Supports& supports,
                                  bool otherCarries, double limit) {
    constexpr std::uint32_t kLargeMesh = 20'000;
    const core::Collider own = colliderOf(world, object);
    const core::Collider beside = colliderOf(world, other);
    if (std::ranges::any_of(beside.body().pieces(),
                            [](const core::Piece& piece) { return piece.mesh->size() > kLargeMesh; }))
        limit = std::min(limit, 10 * own.size());
    const core::Obstacles obstacles{own.rules, beside.rules, supports, otherCarries,
                                    core::BodyApproach(own, beside, optionsOf(world).contactTolerance).allowance()};
    const std::optional<core::BodyNearest> nearest =
        obstacles.nearest({own.body(), own.moving.motion().at(0), beside.body(), beside.moving.motion().at(0)}, limit);
    return nearest ? std::optional(nearest->distance) : std::nullopt;
}

bool Footing::mayRest(const World& world, const ObjectPair& pair) const {
    if (!_isVehicle[pair.a.index] && !_isVehicle[pair.b.index]) return true;
    const auto [vehicle, other] = _isVehicle[pair.a.index] ? std::pair(pair.a, pair.b) : std::pair(pair.b, pair.a);
    if (_isVehicle[other.index]) return false;
    core::Supports supports;
    addSupportsIn(world, vehicle, other, supports);
    return std::ranges::any_of(supports,
                               [](const core::HalfSpace& plane) { return plane.normal.z() >= core::kAlikeCosine; });
}

Footing::Footing(const World& world, const std::function<bool(ObjectId)>& varies, std::vector<bool> isVehicle)
    : _isVehicle(std::move(isVehicle)), _resting(world.touchingPairs()) {
    // On a slope, rounding may leave a gap under an object that stands on another.
    for (const ObjectId object : world.objects()) {
        _wasStatic.push_back(world.options(object).isStatic);
        if (!varies(object) || !world.isPresent(object)) continue;
        for (const ObjectId other : world.objectsWithin(object, optionsOf(world).contactTolerance)) {
            if (!mayCollide(world.options(object), world.options(other))) continue;
            core::Supports supports;
            addSupportsIn(world, object, other, supports);
            if (!supports.empty()) _resting.push_back({std::min(object, other), std::max(object, other)});
        }
    }
    std::erase_if(_resting, [&](const ObjectPair& pair) { return !mayRest(world, pair); });
    std::sort(_resting.begin(), _resting.end());
    _resting.erase(std::unique(_resting.begin(), _resting.end()), _resting.end());

    for (const ObjectPair& pair : _resting) {
        if (!varies(pair.a) && !varies(pair.b)) continue;
        const auto [object, carrier] = smallerFirst(world, pair);
        addSupportsIn(world, object, carrier, _atStart[object.index]);
    }
}

void Footing::noteIgnored(const ObjectPair& pair) {
    _ignored[pair.a].insert(pair.b);
    _ignored[pair.b].insert(pair.a);
}

core::Supports Footing::supportsOf(const World& world, ObjectId object, ObjectId except) const {
    std::set<ObjectId> touching;
    for (const ObjectPair& pair : world.touchingPairs()) {
        if (pair.a == object || pair.b == object) touching.insert(pair.a == object ? pair.b : pair.a);
    }
    if (const auto ignored = _ignored.find(object); ignored != _ignored.end()) {
        for (const ObjectId other : ignored->second) {
            if (world.intersects(object, other)) touching.insert(other);
        }
    }
    core::Supports supports;
    for (const ObjectId other : touching) {
        const ObjectPair pair{std::min(object, other), std::max(object, other)};
        if (other != except && !_isVehicle[other.index] &&
            (smallerFirst(world, pair).first == object || _wasStatic[other.index]))
            addSupportsIn(world, object, other, supports);
    }
    const auto atStart = _atStart.find(object.index);
    return supports.empty() && atStart != _atStart.end() ? atStart->second : supports;
}

bool Footing::isMoreFooting(const World& world, const ContactEvent& begin) const {
    if (begin.inside || !world.isPresent(begin.a.object) || !world.isPresent(begin.b.object)) return false;
    const auto comesOnto = [&](ObjectId object, ObjectId other) {
        if (_isVehicle[other.index]) return false;
        core::Supports supports = supportsOf(world, object, other);
        if (supports.empty() && _isVehicle[object.index])
            supports.push_back({core::Vec3::UnitZ(), world.bounds(object).zMin()});
        const core::Collider carrier = colliderOf(world, other);
        if (supports.empty() && !carrier.rules->hasGround()) return false;
        // A touch with a closing speed has been judged as an impact or none. One without was placed there.
        return begin.closingSpeed > 0 || !clearanceOf(world, object, other, supports, true, 0);
    };
    return comesOnto(begin.a.object, begin.b.object) || comesOnto(begin.b.object, begin.a.object);
}

} // namespace osgcollide::analysis
