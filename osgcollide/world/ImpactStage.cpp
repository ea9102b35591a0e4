#include "osgcollide/world/ImpactStage.h"

#include "core/impact/Blows.h"
#include "core/impact/BodyApproach.h"
#include "core/support/Workers.h"
#include "osgcollide/internal/Access.h"

namespace osgcollide {
namespace {

core::Collider movingCollider(const ObjectTable& objects, core::BodyId body) {
    return {objects.scene()[body].moving(), &objects[body].rules};
}

/// Whether a pair that the exact test finds apart has come to rest against each other all the same.
bool missByRounding(const core::PlacedBody& a, const core::PlacedBody& b) {
    core::BodyWitness witness;
    return core::bodiesWithin(core::bodiesOf(a, b), core::roundingBetween(*a.body, a.pose, *b.body, b.pose), witness);
}

} // namespace

void ImpactStage::offer(const ObjectTable& objects, const core::IdPair& pair, bool touched) {
    if (!objects.scene()[pair.a].hasJumped() && !objects.scene()[pair.b].hasJumped()) _pairs.push_back({pair, touched});
}

void ImpactStage::examine(const ObjectTable& objects, Pair& pair, double tolerance) const {
    const core::BodyId a = pair.objects.a;
    const core::BodyId b = pair.objects.b;
    if (!pair.touched && !missByRounding(objects.scene()[a], objects.scene()[b])) return;

    const std::array colliders{movingCollider(objects, a), movingCollider(objects, b)};
    const auto neighbours = [&](bool ofA) {
        std::vector<core::Collider> found;
        const core::Collider& own = colliders[ofA ? 0 : 1];
        objects.scene().forEachInBox(core::grown(own.moving.sweptBounds(), tolerance), [&](core::BodyId other) {
            if (other != a && other != b) found.push_back(movingCollider(objects, other));
        });
        return found;
    };
    std::vector<core::Vec3> normalsBefore;
    for (auto [late, end] = _lateNormals.equal_range({objects[a].id, objects[b].id}); late != end; ++late)
        normalsBefore.push_back(late->second);
    pair.blows = core::blowsBetween(colliders[0], colliders[1], {tolerance, neighbours, normalsBefore});
}

void ImpactStage::find(const ObjectTable& objects, const StepSpan& span, double tolerance) {
    constexpr std::size_t kGrain = 4;
    core::Workers::current().forEach(_pairs.size(), kGrain,
                                     [&](std::size_t index) { examine(objects, _pairs[index], tolerance); });
    _impacts.clear();
    _lateNormals.clear();
    const double duration = span.end - span.start;
    for (const Pair& pair : _pairs) {
        const Object& a = objects[pair.objects.a];
        const Object& b = objects[pair.objects.b];
        for (const core::BodyImpact& blow : pair.blows) {
            _impacts.push_back({std::min(span.start + blow.time * duration, span.end),
                                {a.surface(blow.features.a), a.options.name},
                                {b.surface(blow.features.b), b.options.name},
                                toOsg(blow.point),
                                toOsg(blow.normal),
                                blow.closingSpeed / duration});
            if (blow.time >= core::kLateInStep) _lateNormals.emplace(ObjectPair{a.id, b.id}, blow.normal);
        }
    }
    std::stable_sort(_impacts.begin(), _impacts.end(), [](const ImpactEvent& left, const ImpactEvent& right) {
        return std::tie(left.time, left.a.object, left.b.object) < std::tie(right.time, right.a.object, right.b.object);
    });
}

} // namespace osgcollide
