#include "osgcollide/analysis/Partners.h"

#include "osgcollide/world/PairFilter.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::analysis {

Partners::Partners(const World& world, std::span<const std::uint32_t> varied,
                   std::function<std::vector<ObjectId>()> candidates)
    : _world(&world), _objects(world.objects()), _varies(_objects.size()), _candidates(std::move(candidates)) {
    // A walk would pass all the scenery that is no partner, on its way to a few that are far off.
    constexpr std::size_t kMostListed = 16;
    for (const std::uint32_t own : varied) _varies[own] = true;
    for (const std::uint32_t own : varied.size() <= kMostListed ? varied : varied.first(0)) {
        std::vector<std::uint32_t> partners;
        for (std::uint32_t other = 0; other < _objects.size() && partners.size() <= kMostListed; ++other) {
            if (isPartner(own, other)) partners.push_back(other);
        }
        if (partners.size() <= kMostListed) _fewPartners[own] = std::move(partners);
    }
}

/// A pair of two varied objects is that of the lower.
bool Partners::isPartner(std::uint32_t own, std::uint32_t other) const {
    return (other > own || !_varies[other]) &&
           mayCollide(_world->options(_objects[own]), _world->options(_objects[other]));
}

void Partners::visitWithin(const double& limit, core::FunctionRef<void(const Pair&)> visit) const {
    const core::Scene& scene = sceneOf(*_world);
    for (const ObjectId candidate : _candidates()) {
        const std::uint32_t own = candidate.index;
        if (!_varies[own] || !scene.isPresent(own)) continue;
        const auto gapTo = [&bounds = scene[own].bounds](const core::Box& box) {
            double squared = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const double gap = std::max(bounds.min()[axis] - box.max()[axis], box.min()[axis] - bounds.max()[axis]);
                squared += gap > 0 ? gap * gap : 0;
            }
            return std::sqrt(squared);
        };
        const auto offer = [&](core::BodyId other) {
            if (const double gap = gapTo(scene[other].bounds); gap <= limit)
                visit({gap, std::min(own, other), std::max(own, other)});
            return core::Walk::Continue;
        };
        const auto listed = _fewPartners.find(own);
        if (listed == _fewPartners.end()) {
            scene.walk(
                gapTo, limit, [&](core::BodyId other) { return isPartner(own, other); }, offer);
            continue;
        }
        for (const std::uint32_t other : listed->second) {
            if (scene.isPresent(other)) offer(other);
        }
    }
}

Partners::Nearness Partners::nearest() const {
    const core::Scene& scene = sceneOf(*_world);
    Nearness least{core::kInfinity, core::kInfinity};
    visitWithin(least.first, [&](const Pair& pair) {
        least = std::min(least, {pair.gap, (scene[pair.a].bounds.center() - scene[pair.b].bounds.center()).norm()});
    });
    return least;
}

/// Until there is a limit, it takes the pairs in rings, each out to twice the next gap.
void Partners::visitInOrder(const double& limit, core::FunctionRef<void(const Pair&)> visit) const {
    std::vector<Pair> ring;
    for (double inner = -1; inner < limit;) {
        double outer = limit;
        if (limit == core::kInfinity) {
            visitWithin(outer, [&](const Pair& pair) { outer = pair.gap > inner ? pair.gap : outer; });
            outer *= 2;
        }
        ring.clear();
        visitWithin(outer, [&](const Pair& pair) {
            if (pair.gap > inner) ring.push_back(pair);
        });
        std::ranges::sort(ring, {}, [](const Pair& pair) { return std::tuple(pair.gap, pair.a, pair.b); });
        for (const Pair& pair : ring) {
            if (pair.gap < limit) visit(pair);
        }
        inner = outer;
    }
}

} // namespace osgcollide::analysis
