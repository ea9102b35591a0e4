#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/ProductState.h"

namespace osgcollide {
namespace {

/// How many pairs of parts are worth a thread.
constexpr std::size_t kClashGrain = 4;

std::optional<Clash> clashOf(const Access::ProductState& product, ComponentId a, ComponentId b, double clearance) {
    const core::BodyPair bodies = product.bodiesOf(a, b);
    core::BodyWitness witness;
    std::optional<core::BodyNearest> nearest = core::nearestPoints(bodies, clearance, witness);
    Clash::Type type = nearest && nearest->distance == 0 ? Clash::Type::Touch : Clash::Type::Near;
    if (type == Clash::Type::Near && (core::enclosesWhole(bodies, true) || core::enclosesWhole(bodies, false))) {
        type = Clash::Type::Inside;
        if (!nearest) nearest = core::nearestPoints(bodies, core::kInfinity, witness);
    }
    if (!nearest) return std::nullopt;
    return Clash{type, a, b, nearest->distance, toOsg(nearest->points.onA), toOsg(nearest->points.onB)};
}

} // namespace

std::vector<std::pair<ComponentId, ComponentId>> Product::clashCandidates(double clearance) const {
    const std::vector<core::IdPair> pairs = _state->scene().pairsWithin(checkedSize(clearance, "the clearance"));
    std::vector<std::pair<ComponentId, ComponentId>> parts;
    parts.reserve(pairs.size());
    for (const auto& [a, b] : pairs) parts.emplace_back(_state->partOf(a), _state->partOf(b));
    return parts;
}

std::optional<Clash> Product::clash(ComponentId a, ComponentId b, double clearance) const {
    for (const ComponentId component : {a, b}) {
        if (!object(component))
            throw Error("'" + breakdown()[component].name + "' is no part: it has no triangles of its own");
    }
    if (a == b) throw Error("'" + breakdown()[a].name + "' is given as both parts of a pair");
    return clashOf(*_state, std::min(a, b), std::max(a, b), checkedSize(clearance, "the clearance"));
}

std::vector<Clash> Product::clashes(double clearance) const {
    const std::vector<std::pair<ComponentId, ComponentId>> pairs = clashCandidates(clearance);
    std::vector<std::optional<Clash>> found(pairs.size());
    _state->workers().forEach(pairs.size(), kClashGrain, [&](std::size_t index) {
        found[index] = clash(pairs[index].first, pairs[index].second, clearance);
    });
    std::vector<Clash> clashes;
    for (const std::optional<Clash>& one : found) {
        if (one) clashes.push_back(*one);
    }
    return clashes;
}

} // namespace osgcollide
