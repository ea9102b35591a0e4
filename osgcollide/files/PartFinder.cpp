#include "osgcollide/files/PartFinder.h"

#include "osgcollide/Error.h"

#include <algorithm>

namespace osgcollide {

PartFinder::PartFinder(const Breakdown& breakdown) : _breakdown(breakdown) {
    for (const Component& component : breakdown.components()) _names.add(component.name);
}

ComponentId PartFinder::one(const XmlElement& element, const std::string& attribute) const {
    const std::string name = element.required(attribute);
    try {
        return _breakdown.find(name);
    } catch (const Error& error) {
        element.fail(error.what());
    }
}

std::vector<ComponentId> PartFinder::all(const XmlElement& element, const std::string& attribute) const {
    const std::vector<ComponentId> named = _names.matching(element.required(attribute));
    return named.empty() ? std::vector{one(element, attribute)} : named;
}

std::vector<ComponentId> PartFinder::partsIn(std::vector<ComponentId> components) const {
    for (std::size_t next = 0; next < components.size(); ++next)
        std::ranges::copy(_breakdown[components[next]].members, std::back_inserter(components));
    std::erase_if(components, [&](ComponentId component) { return !_breakdown[component].isPart; });
    std::ranges::sort(components);
    components.erase(std::unique(components.begin(), components.end()), components.end());
    return components;
}

std::string findableName(const Breakdown& breakdown, ComponentId component) {
    const Component& one = breakdown[component];
    if (one.path.empty()) return one.object;
    return one.object == breakdown[0].object ? one.path : one.object + '/' + one.path;
}

} // namespace osgcollide
