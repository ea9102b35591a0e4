#include "osgcollide/world/RestingRule.h"

#include "core/impact/Rolling.h"
#include "core/traffic/PosedBox.h"

namespace osgcollide {
namespace {

core::Collider standingCollider(const ObjectTable& objects, core::BodyId body) {
    return {objects.scene()[body].standing(), &objects[body].rules};
}

double diagonalOf(const ObjectTable& objects, core::BodyId body) {
    const core::PlacedBody& placed = objects.scene()[body];
    return (placed.pose.linear * placed.body->bounds().sizes().asDiagonal()).norm();
}

/// Whether `carrier` is static, or so many times as large.
bool mayCarry(const ObjectTable& objects, core::BodyId carrier, core::BodyId body, double times) {
    const ObjectOptions& options = objects[carrier].options;
    if (objects[body].options.isStatic || (options.solid && !options.isStatic)) return false;
    return options.isStatic || diagonalOf(objects, carrier) > times * diagonalOf(objects, body);
}

/// A vehicle on uneven ground is a little above it in some frames, and is no nearer to the road's edges for that.
core::Supports supportsJustAbove(const ObjectTable& objects, core::BodyId body, core::BodyId ground) {
    constexpr double kShareOfSize = 0.02;
    const core::Scene& scene = objects.scene();
    core::BodyWitness witness;
    if (!core::bodiesWithin(core::bodiesOf(scene[body], scene[ground]), kShareOfSize * diagonalOf(objects, body),
                            witness))
        return {};
    const core::PartRules& rules = objects[ground].rules;
    const auto marked =
        std::ranges::find_if(rules.byPart, [](const core::PartRule& rule) { return rule.ground.has_value(); });
    const core::Vec3 up = (marked == rules.byPart.end() ? rules.common : *marked).ground.value().up;
    const core::PosedBox box(scene[body].body->bounds(), scene[body].pose);
    return {{up, up.dot(box.centre) - box.reachAlong(up)}};
}

} // namespace

RestingRule::Footing RestingRule::footingOf(const ObjectTable& objects, core::BodyId body, double tolerance,
                                            bool isAtStart) const {
    constexpr double kFarLarger = 3;
    const core::Scene& scene = objects.scene();
    std::vector<core::BodyId> near;
    scene.forEachInBox(core::grown(scene[body].bounds, tolerance), [&](core::BodyId other) {
        if (other != body && mayCarry(objects, other, body, isAtStart ? kFarLarger : 1)) near.push_back(other);
    });
    std::sort(near.begin(), near.end());

    const auto atStart = _atStart.find(objects[body].id);
    const core::PosedBox box(scene[body].body->bounds(), scene[body].pose);
    const auto isNoSupport = [&](const core::HalfSpace& plane) {
        const auto isAlike = [&](const core::HalfSpace& known) {
            return known.normal.dot(plane.normal) >= core::kAlikeCosine;
        };
        const bool isFromBelow = isAtStart || plane.normal.z() >= core::kAlikeCosine ||
                                 (atStart != _atStart.end() && std::ranges::any_of(atStart->second, isAlike));
        // What reaches far through a plane has run into it, or hangs over its edge.
        return !isFromBelow || plane.normal.dot(box.centre) - plane.offset < 0.8 * box.reachAlong(plane.normal);
    };
    Footing footing;
    for (const core::BodyId other : near) {
        if (core::BodyWitness witness;
            !core::bodiesWithin(core::bodiesOf(scene[body], scene[other]), tolerance, witness))
            continue;
        core::Supports supports;
        core::addSupports(standingCollider(objects, body), standingCollider(objects, other), tolerance, supports);
        std::erase_if(supports, isNoSupport);
        if (!supports.empty()) footing.carriers.push_back(other);
        footing.supports.insert(footing.supports.end(), supports.begin(), supports.end());
    }
    return footing;
}

void RestingRule::noteStart(const ObjectTable& objects, double tolerance) {
    for (const Object& object : objects.all()) {
        if (!object.alive || object.options.isStatic || !objects.scene().isPresent(object.id.index)) continue;
        Footing footing = footingOf(objects, object.id.index, tolerance, true);
        // What stands on a floor is not carried by the wall that it leans against.
        const auto isFloor = [](const core::HalfSpace& plane) { return plane.normal.z() >= core::kAlikeCosine; };
        if (!footing.supports.empty() && std::ranges::none_of(footing.supports, isFloor))
            _atStart[object.id] = std::move(footing.supports);
    }
    _hasStarted = true;
}

RestingRule::View RestingRule::viewOf(const ObjectTable& objects, const core::IdPair& pair, double tolerance) {
    const auto rankOf = [&](core::BodyId body) {
        return std::tuple(objects[body].rules.hasGround(), objects[body].options.isStatic, diagonalOf(objects, body));
    };
    const bool isSwapped = rankOf(pair.b) < rankOf(pair.a);
    const core::BodyId body = isSwapped ? pair.b : pair.a;
    const core::BodyId other = isSwapped ? pair.a : pair.b;
    View view{body, other, {&objects[body].rules, &objects[other].rules, {}, false, tolerance}};
    if (!mayCarry(objects, other, body, 1)) return view;
    auto known = _footings.find(body);
    if (known == _footings.end()) known = _footings.emplace(body, footingOf(objects, body, tolerance)).first;
    view.obstacles.supports = known->second.supports;
    view.obstacles.otherCarries = std::ranges::count(known->second.carriers, other) > 0;
    if (view.obstacles.supports.empty() && objects[other].rules.hasGround())
        view.obstacles.supports = supportsJustAbove(objects, body, other);
    return view;
}

} // namespace osgcollide
