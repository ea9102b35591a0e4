#include "osgcollide/world/PartRules.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/PartOptions.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {

std::optional<core::GroundRule> groundRuleOf(const std::optional<GroundOptions>& ground) {
    if (!ground) return std::nullopt;
    // A face of exactly the greatest slope carries, whatever the rounding of its vertices.
    constexpr double kSlopeRounding = 1e-4;
    return core::GroundRule{core::Vec3(ground->up.x(), ground->up.y(), ground->up.z()).stableNormalized(),
                            std::cos(osg::DegreesToRadians(ground->maxSlope) + kSlopeRounding)};
}

const PartInfos& partInfosOf(const GraphBinding* binding, const Mesh& mesh) {
    static const PartInfos none;
    if (binding) return binding->subgraph.parts();
    return Access::data(mesh).sources ? Access::data(mesh).sources->parts : none;
}

void checkPartOptions(const ObjectOptions& options, const PartInfos* parts) {
    checkGround(options.ground);
    if (options.manifoldMargin) checkedSize(*options.manifoldMargin, "the manifold margin");
    for (const PartOptions& entry : options.parts) {
        checkGround(entry.ground);
        if (entry.name.empty()) throw Error("an entry of the object's parts has no name");
        const auto isNamed = [&](const auto& part) { return namesPart(entry.name, part->name, part->path); };
        if (parts && std::none_of(parts->begin(), parts->end(), isNamed))
            throw Error("the object has no part called '" + entry.name + "'");
    }
}

core::PartRules partRulesOf(const ObjectOptions& options, const PartInfos& parts) {
    core::PartRules rules{{options.group, options.mask, groundRuleOf(options.ground)}};
    if (options.parts.empty()) return rules;
    for (const auto& part : parts) {
        core::PartRule& rule = rules.byPart.emplace_back(rules.common);
        for (const PartOptions& entry : options.parts) {
            if (!namesPart(entry.name, part->name, part->path)) continue;
            rule = {entry.group.value_or(rule.group), entry.mask.value_or(rule.mask),
                    entry.ground ? groundRuleOf(entry.ground) : rule.ground};
        }
    }
    return rules;
}

} // namespace osgcollide
