#include "osgcollide/analysis/Partners.h"

#include "osgcollide/world/PairFilter.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::analysis {

Partners::Partners(const World& world, std::span<const std::uint32_t> varied) {
    const std::vector<ObjectId> objects = world.objects();
    for (const std::uint32_t own : varied) {
        OfVaried& entry = _varied.emplace_back(OfVaried{own, std::vector<bool>(objects.size()), {}});
        for (const ObjectId other : objects) {
            const bool isListed = other.index <= own && std::binary_search(varied.begin(), varied.end(), other.index);
            if (isListed || !mayCollide(world.options(objects[own]), world.options(other))) continue;
            entry.isPartner[other.index] = true;
            entry.partners.push_back(other.index);
        }
    }
}

void Partners::visitWithin(const World& world, const double& limit, core::FunctionRef<void(const Pair&)> visit) const {
    // A walk would pass all the scenery that is no partner, on its way to a few that are far off.
    constexpr std::size_t kMostListed = 16;
    const core::Scene& scene = sceneOf(world);
    for (const OfVaried& own : _varied) {
        if (!scene.isPresent(own.object)) continue;
        const auto gapTo = [&bounds = scene[own.object].bounds](const core::Box& box) {
            double squared = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const double gap = std::max(bounds.min()[axis] - box.max()[axis], box.min()[axis] - bounds.max()[axis]);
                squared += gap > 0 ? gap * gap : 0;
            }
            return std::sqrt(squared);
        };
        const auto offer = [&](core::BodyId other) {
            if (const double gap = gapTo(scene[other].bounds); gap <= limit)
                visit({gap, std::min(own.object, other), std::max(own.object, other)});
            return core::Walk::Continue;
        };
        if (own.partners.size() > kMostListed) {
            scene.walk(
                gapTo, limit, [&](core::BodyId other) -> bool { return own.isPartner[other]; }, offer);
            continue;
        }
        for (const std::uint32_t other : own.partners) {
            if (scene.isPresent(other)) offer(other);
        }
    }
}

Partners::Nearness Partners::nearest(const World& world) const {
    const core::Scene& scene = sceneOf(world);
    Nearness least{core::kInfinity, core::kInfinity};
    visitWithin(world, least.first, [&](const Pair& pair) {
        least = std::min(least, {pair.gap, (scene[pair.a].bounds.center() - scene[pair.b].bounds.center()).norm()});
    });
    return least;
}

/// Until there is a limit, it takes the pairs in rings, each out to twice the next gap.
void Partners::visitInOrder(const World& world, const double& limit, core::FunctionRef<void(const Pair&)> visit) const {
    std::vector<Pair> ring;
    for (double inner = -1; inner < limit;) {
        double outer = limit;
        if (limit == core::kInfinity) {
            visitWithin(world, outer, [&](const Pair& pair) { outer = pair.gap > inner ? pair.gap : outer; });
            outer *= 2;
        }
        ring.clear();
        visitWithin(world, outer, [&](const Pair& pair) {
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
