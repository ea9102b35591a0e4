#include "core/contact/Intrusion.h"
#include "core/contact/Severity.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/ProductState.h"

namespace osgcollide {
namespace {

/// How many pairs of parts are worth a thread.
constexpr std::size_t kClashGrain = 4;

std::optional<Clash> clashOf(const Access::ProductState& product, ComponentId a, ComponentId b, double clearance) {
    const core::BodyPair bodies = product.bodiesOf(a, b);
    core::BodyWitness witness;
    std::optional<core::BodyNearest> nearest =
        core::nearestPoints(bodies, std::max(clearance, product.survey().roundingOf(a, b)), witness);
    Clash::Type type = nearest && nearest->distance == 0 ? Clash::Type::Touch : Clash::Type::Near;
    if (type == Clash::Type::Near && (core::enclosesWhole(bodies, true) || core::enclosesWhole(bodies, false))) {
        type = Clash::Type::Inside;
        if (!nearest) nearest = core::nearestPoints(bodies, core::kInfinity, witness);
    }
    if (!nearest) return std::nullopt;
    return Clash{type, a, b, nearest->distance, toOsg(nearest->points.onA), toOsg(nearest->points.onB)};
}

void checkPairOfParts(const Product& product, ComponentId a, ComponentId b) {
    for (const ComponentId component : {a, b}) {
        if (!product.object(component))
            throw Error("'" + product.breakdown()[component].name + "' is no part: it has no triangles of its own");
    }
    if (a == b) throw Error("'" + product.breakdown()[a].name + "' is given as both parts of a pair");
}

} // namespace

std::vector<std::pair<ComponentId, ComponentId>> Product::clashCandidates(double clearance) const {
    const std::vector<core::IdPair> pairs = _state->scene().pairsWithin(
        std::max(checkedSize(clearance, "the clearance"), 2 * _state->survey().mostRounding()));
    std::vector<std::pair<ComponentId, ComponentId>> parts;
    parts.reserve(pairs.size());
    for (const auto& [a, b] : pairs) parts.emplace_back(_state->partOf(a), _state->partOf(b));
    return parts;
}

std::optional<Clash> Product::clash(ComponentId a, ComponentId b, double clearance) const {
    checkPairOfParts(*this, a, b);
    return clashOf(*_state, std::min(a, b), std::max(a, b), checkedSize(clearance, "the clearance"));
}

ClashAssessment Product::assess(const Clash& clash, double tolerance) const {
    checkedSize(tolerance, "the tolerance");
    checkPairOfParts(*this, clash.a, clash.b);
    const ContactSurvey& survey = _state->survey();
    const bool touching = clash.distance <= survey.roundingOf(clash.a, clash.b);
    if (!touching && clash.type == Clash::Type::Near) return {};

    const core::ForBoth<ComponentId> parts{clash.a, clash.b};
    const core::ShapePair shapes(survey.shapeOf(clash.a), survey.shapeOf(clash.b), tolerance);
    const core::ForBoth<core::Affine> poses{(*_state)[clash.a].offset * survey.shapeHome(clash.a),
                                            (*_state)[clash.b].offset * survey.shapeHome(clash.b)};
    const auto isInSolid = [&](std::size_t which, const core::Body& body, const core::Affine& pose) {
        const core::PlacedBody& outer = _state->bodyOf(parts[which]);
        return core::enclosesWhole({*outer.body, outer.pose, body, pose}, true);
    };
    const core::Verdict verdict = core::verdictOn(shapes, poses, isInSolid);
    if (verdict.kind == core::Verdict::Kind::Duplicate) return {Severity::Duplicate, verdict.depth, verdict.allowance};
    if (!touching) {
        const std::size_t outer = core::enclosesWhole(_state->bodiesOf(clash.a, clash.b), true) ? 0 : 1;
        return {Severity::Interference, std::max(clash.distance, core::buriedDepth(shapes, poses, outer)), 0};
    }
    return {verdict.kind == core::Verdict::Kind::Contact ? Severity::Contact : Severity::Interference, verdict.depth,
            verdict.allowance};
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
