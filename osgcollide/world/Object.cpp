#include "osgcollide/world/Object.h"

#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/world/PairFilter.h"
#include "osgcollide/world/PartRules.h"

namespace osgcollide {

bool Object::isTestedAgainst(const Object& other) const {
    return mayCollide(options, other.options) && !std::binary_search(ignored.begin(), ignored.end(), other.id);
}

void Object::updateRules(bool anew) {
    if (!anew && (options.parts.empty() || ruledParts == partInfosOf(binding.get(), mesh))) return;
    ruledParts = options.parts.empty() ? PartInfos() : partInfosOf(binding.get(), mesh);
    rules = partRulesOf(options, ruledParts);
    ++rulesRevision;
}

Part Object::part(std::uint32_t index) const {
    return binding ? Access::part(binding->subgraph.parts()[index]) : Access::data(mesh).part(index);
}

SurfaceRef Object::surface(const core::Feature& feature) const {
    SurfaceRef surface{id, options.attribute, part(feature.part), {}, raw(feature.triangle), feature.piece};
    if (feature.piece == core::kNoIndex) return surface;
    if (binding) {
        surface.drawable = binding->subgraph.bvhOf(feature.piece).drawable();
    } else if (Access::data(mesh).sources) {
        surface.drawable = Access::data(mesh).rangeOf(raw(feature.triangle)).drawable;
    }
    return surface;
}

std::string Object::label() const {
    return options.name.empty() ? "object " + std::to_string(id.index) : "object '" + options.name + "'";
}

} // namespace osgcollide
