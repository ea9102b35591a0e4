#pragma once

#include "osgcollide/world/Object.h"

namespace osgcollide {

const PartInfos& partInfosOf(const GraphBinding* binding, const Mesh& mesh);

/// Throws for a bad value, and for an entry that names none of the parts. `parts` is null if more may come.
void checkPartOptions(const ObjectOptions& options, const PartInfos* parts);

std::optional<core::GroundRule> groundRuleOf(const std::optional<GroundOptions>& ground);
core::PartRules partRulesOf(const ObjectOptions& options, const PartInfos& parts);

} // namespace osgcollide
