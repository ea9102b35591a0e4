#include "osgcollide/world/ManifoldStage.h"

#include "core/support/Workers.h"
#include "osgcollide/Error.h"
#include "osgcollide/internal/Access.h"

namespace osgcollide {
namespace {

/// A SurfaceRef takes longer to make than a resting pair takes to measure, so it is kept while it is right.
void name(SurfaceRef& surface, const Object& object, const core::Feature& feature, bool mayBeStale) {
    if (mayBeStale || surface.object != object.id || surface.instance != feature.piece ||
        surface.triangle != raw(feature.triangle))
        surface = object.surface(feature);
}

} // namespace

const std::vector<Manifold>& PairManifolds::clear() {
    _found.restart();
    _manifolds.clear();
    return _manifolds;
}

const std::vector<Manifold>& PairManifolds::update(const ObjectTable& objects, const Object& a, const Object& b,
                                                   const core::BodyPair& bodies, double margin) {
    if (std::exchange(_objects, {a.id, b.id}) != ObjectPair{a.id, b.id}) _found.restart();
    const std::array revisions{a.rulesRevision, b.rulesRevision};
    if (std::exchange(_rulesRevisions, revisions) != revisions) _found.expire();

    const auto wanted = [&](const core::Parts& parts) { return a.rules[parts.first].admits(b.rules[parts.second]); };
    const Object& visitor = a.options.isStatic ? b : a;
    const auto testSeam = [&](const core::SceneryTouch& touch, double reach) {
        return core::isAtSeam(objects.scene(), {visitor.options.mask, visitor.id.index}, touch, reach);
    };
    const core::FunctionRef<bool(const core::SceneryTouch&, double)> isAtSeam(testSeam);
    const bool searched = _found.update(
        bodies, {margin, wanted, {a.options.isStatic ? &isAtSeam : nullptr, b.options.isStatic ? &isAtSeam : nullptr}});

    _manifolds.resize(_found.manifolds().size());
    for (std::size_t face = 0; face < _manifolds.size(); ++face) {
        const core::Manifold& found = _found.manifolds()[face];
        Manifold& manifold = _manifolds[face];
        manifold.a = a.id;
        manifold.b = b.id;
        manifold.normal = toOsg(found.normal);
        const std::size_t named = std::exchange(manifold.pointCount, found.count);
        for (std::size_t index = 0; index < found.count; ++index) {
            const core::ManifoldPoint& from = found.storage[index];
            ManifoldPoint& point = manifold.points[index];
            point.pointA = toOsg(from.places[0]);
            point.pointB = toOsg(from.places[1]);
            point.separation = from.separation;
            point.id = from.id;
            name(point.a, a, from.features.a, searched || index >= named);
            name(point.b, b, from.features.b, searched || index >= named);
        }
    }
    return _manifolds;
}

void ManifoldStage::find(const ObjectTable& objects) {
    const core::Scene& scene = objects.scene();
    for (const std::uint32_t index : objects.withManifolds()) {
        if (!scene[index].present) continue;
        const Object& own = objects[index];
        const double margin = own.options.manifoldMargin.value_or(0);
        scene.forEachInBox(core::grown(scene[index].bounds, margin), [&](core::BodyId other) {
            if (other == index || !own.isTestedAgainst(objects[other])) return;
            Entry& entry = _entries[{std::min(own.id, objects[other].id), std::max(own.id, objects[other].id)}];
            entry.margin = std::exchange(entry.isNear, true) ? std::max(entry.margin, margin) : margin;
        });
    }
    std::erase_if(_entries, [](const Entries::value_type& entry) { return !entry.second.isNear; });
    _listed.clear();
    for (Entries::value_type& entry : _entries) {
        entry.second.isNear = false;
        _listed.push_back(&entry);
    }

    constexpr std::size_t kGrain = 16;
    core::Workers::current().forEach(_listed.size(), kGrain, [&](std::size_t position) {
        const std::uint32_t a = _listed[position]->first.a.index;
        const std::uint32_t b = _listed[position]->first.b.index;
        Entry& entry = _listed[position]->second;
        entry.pair.update(objects, objects[a], objects[b], core::bodiesOf(scene[a], scene[b]), entry.margin);
    });

    // Assigning in place spares the counts of references, where the surfaces are the same as before.
    std::size_t count = 0;
    for (const Entries::value_type* entry : _listed) count += entry->second.pair.manifolds().size();
    _manifolds.resize(count);
    auto next = _manifolds.begin();
    for (const Entries::value_type* entry : _listed) next = std::ranges::copy(entry->second.pair.manifolds(), next).out;
}

} // namespace osgcollide
