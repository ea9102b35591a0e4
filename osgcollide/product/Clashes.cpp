#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/ProductState.h"

namespace osgcollide {
namespace {

/// How many pairs of parts are worth a thread.
constexpr std::size_t kClashGrain = 4;

std::optional<Clash> clashOf(const Object& a, const Object& b, double clearance) {
    const core::BodyPair bodies = bodiesOf(a, b);
    core::BodyWitness witness;
    std::optional<core::BodyNearest> nearest = core::nearestPoints(bodies, clearance, witness);
    Clash::Type type = nearest && nearest->distance == 0 ? Clash::Type::Touch : Clash::Type::Near;
    if (type == Clash::Type::Near && (core::holdsWhole(bodies, true) || core::holdsWhole(bodies, false))) {
        type = Clash::Type::Inside;
        if (!nearest) nearest = core::nearestPoints(bodies, core::kInfinity, witness);
    }
    if (!nearest) return std::nullopt;
    return Clash{type,
                 a.options.attribute,
                 b.options.attribute,
                 nearest->distance,
                 toOsg(nearest->points.onA),
                 toOsg(nearest->points.onB)};
}

} // namespace

std::vector<Clash> Product::clashes(double clearance) const {
    checkedSize(clearance, "the clearance");
    const Access::WorldState& world = _state->worldState();

    // The parts were added in their order.
    std::vector<core::IdPair> pairs;
    for (const Object& own : world.objects.all()) {
        const core::Box reach = core::grown(own.bounds, clearance);
        world.objects.broadPhase().octree().forEachOverlapping(reach, [&](const core::LooseOctree::Entry& other) {
            if (other.id > own.id.index && core::overlap(reach, world.objects[other.id].bounds))
                pairs.push_back({own.id.index, other.id});
        });
    }
    std::sort(pairs.begin(), pairs.end());

    std::vector<std::optional<Clash>> found(pairs.size());
    world.workers.forEach(pairs.size(), kClashGrain, [&](std::size_t index) {
        found[index] = clashOf(world.objects[pairs[index].a], world.objects[pairs[index].b], clearance);
    });

    std::vector<Clash> clashes;
    for (const std::optional<Clash>& clash : found) {
        if (clash) clashes.push_back(*clash);
    }
    return clashes;
}

} // namespace osgcollide
